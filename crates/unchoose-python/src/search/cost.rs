//! A number of Python's that the engine can copy and compare.

use std::cmp::Ordering;
use std::fmt;

use pyo3::prelude::*;

use crate::convert::bad_value;

#[derive(Clone, Copy)]
pub enum Cost {
    Whole(i128),
    Float(f64),
}

impl Cost {
    pub fn of(number: &Bound<PyAny>) -> PyResult<Self> {
        if let Ok(whole) = number.extract() {
            return Ok(Self::Whole(whole));
        }
        match number.extract::<f64>()? {
            float if float.is_nan() => Err(bad_value("a cost or a bound is NaN")),
            float => Ok(Self::Float(float)),
        }
    }

    fn as_float(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Float(float) => float,
        }
    }
}

impl PartialEq for Cost {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Whole(one), Self::Whole(other)) => one.partial_cmp(other),
            _ => self.as_float().partial_cmp(&other.as_float()),
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(out),
            Self::Float(float) => float.fmt(out),
        }
    }
}
