//! Makes tuples. Under the stable ABI each item costs two calls into Python, unless one call packs all.

#![allow(unsafe_code, reason = "PyO3 has no safe way to that call")]

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

const MOST_PACKED: usize = 16;

/// The tuple of the items at these places.
pub fn tuple_of<'py>(
    py: Python<'py>,
    items: &[Py<PyAny>],
    places: &[usize],
) -> PyResult<Bound<'py, PyAny>> {
    if places.len() > MOST_PACKED {
        return PyTuple::new(py, places.iter().map(|&place| &items[place])).map(Bound::into_any);
    }
    let mut pointers = [std::ptr::null_mut::<ffi::PyObject>(); MOST_PACKED];
    for (pointer, &place) in pointers.iter_mut().zip(places) {
        *pointer = items[place].as_ptr();
    }
    let [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = pointers;
    let length = places.len() as ffi::Py_ssize_t;
    // SAFETY: `py` holds the interpreter. The call reads only the first `length` pointers, which `items`
    // keeps alive, and takes references of its own. It returns a new reference, or null with an exception.
    unsafe {
        let tuple = ffi::PyTuple_Pack(length, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p);
        Bound::from_owned_ptr_or_err(py, tuple)
    }
}
