//! An animation.

use std::io;
use std::path::PathBuf;

use pyo3::prelude::*;
use unchoose::animation;

#[pyclass(frozen, module = "unchoose._native")]
pub struct Page(pub animation::Page);

#[pymethods]
impl Page {
    #[staticmethod]
    fn watched(py: Python, run: &str, is_cut: bool) -> Self {
        Self(py.detach(|| animation::Page::watched(run, is_cut)))
    }

    fn is_cut(&self) -> bool {
        self.0.is_cut()
    }

    fn html(&self) -> String {
        self.0.html()
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        let named = |error: io::Error| match error.raw_os_error() {
            Some(_) => io::Error::new(error.kind(), format!("{}: {error}", path.display())),
            None => error,
        };
        Ok(self.0.save(&path).map_err(named)?)
    }
}
