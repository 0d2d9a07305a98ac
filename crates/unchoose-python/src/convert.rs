//! The library's errors and big numbers as Python's.

use std::fmt::Display;

use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};
use unchoose::combinatorics::BigUint;
use unchoose::{Square, Stop, queens, words};

pub fn bad_value(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// An error that a solver may end with.
pub trait Failure: Display + Sized + Send + 'static {
    fn stop(&self) -> Option<Stop>;

    fn raised(self) -> PyErr {
        match self.stop() {
            Some(Stop::Time) => PyTimeoutError::new_err(self.to_string()),
            _ => bad_value(self),
        }
    }
}

impl Failure for Stop {
    fn stop(&self) -> Option<Stop> {
        Some(*self)
    }
}

impl Failure for queens::Error {
    fn stop(&self) -> Option<Stop> {
        match self {
            Self::Stopped(stop) => Some(*stop),
            _ => None,
        }
    }
}

impl Failure for words::Error {
    fn stop(&self) -> Option<Stop> {
        match self {
            Self::Stopped(stop) => Some(*stop),
            _ => None,
        }
    }
}

pub fn to_int<'py>(py: Python<'py>, number: &BigUint) -> PyResult<Bound<'py, PyAny>> {
    let bytes = PyBytes::new(py, &number.to_bytes_le());
    (py.get_type::<PyInt>()).call_method1("from_bytes", (bytes, "little"))
}

pub fn from_int(number: &Bound<PyInt>) -> PyResult<BigUint> {
    let bits: usize = number.call_method0("bit_length")?.extract()?;
    let bytes = number.call_method1("to_bytes", (bits.div_ceil(8), "little"))?;
    Ok(BigUint::from_bytes_le(bytes.extract()?))
}

pub fn pairs(squares: impl IntoIterator<Item = Square>) -> Vec<(usize, usize)> {
    let pair = |Square { row, column }| (row, column);
    squares.into_iter().map(pair).collect()
}
