//! The input of a search, as the page's fields and its link hold it.

use std::fmt::Display;

use serde_json::{Map, Value};

use super::phrases::listed;

/// The text of each field, by its key in a link. One that is missing is empty.
#[derive(Debug, Clone, Default)]
pub struct Input(pub(crate) Map<String, Value>);

/// Why the text of a field can't be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {message}")]
pub struct FieldError {
    /// The field's key.
    pub field: &'static str,
    /// What is wrong with its text.
    pub message: String,
}

impl Input {
    /// The same with this text in a field.
    #[must_use]
    pub fn with(mut self, field: &str, text: impl Display) -> Self {
        self.0.insert(field.into(), text.to_string().into());
        self
    }

    /// What `read` makes of a field's text.
    pub(crate) fn read<'a, T, E: Display>(
        &'a self,
        field: &'static str,
        read: impl FnOnce(&'a str) -> Result<T, E>,
    ) -> Result<T, FieldError> {
        let text = self.0.get(field).and_then(Value::as_str);
        read(text.unwrap_or_default()).map_err(|cause| FieldError::new(field, cause))
    }

    pub(crate) fn number(&self, field: &'static str) -> Result<Option<usize>, FieldError> {
        self.read(field, |text| match text.trim() {
            "" => Ok(None),
            // Whoever asks for the number has a limit, and names it.
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(Some(digits.parse().unwrap_or(usize::MAX)))
            }
            _ => Err("expected a whole number"),
        })
    }

    /// The value of the option that the field names, unless it is empty.
    pub(crate) fn option<T: Copy>(
        &self,
        field: &'static str,
        options: &[(&str, T)],
    ) -> Result<Option<T>, FieldError> {
        self.read(field, |text| {
            let is_named = |(name, _): &&(&str, T)| name.eq_ignore_ascii_case(text.trim());
            let names = options.iter().map(|(name, _)| name);
            match options.iter().find(is_named) {
                None if !text.is_empty() => Err(format!("expected {}", listed(names, "or"))),
                found => Ok(found.map(|&(_, value)| value)),
            }
        })
    }

    pub(crate) fn is_on(&self, field: &'static str, name: &str) -> Result<bool, FieldError> {
        Ok(self.option(field, &[(name, ())])?.is_some())
    }
}

impl FieldError {
    pub(crate) fn new(field: &'static str, cause: impl Display) -> Self {
        let message = cause.to_string();
        Self { field, message }
    }
}
