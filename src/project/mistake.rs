use std::fmt::Display;
use std::ops::Range;

/// Something wrong at one place in a project file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Mistake {
    /// The bytes of the text that it is about.
    pub span: Range<usize>,
    /// What is wrong, and the remedy.
    pub message: String,
}

pub(super) type Checked<T> = Result<T, Mistake>;

/// A value of a project file, which knows where it was written.
#[derive(Debug, Clone)]
pub(super) struct At<T> {
    pub value: T,
    pub span: Range<usize>,
}

impl<T> At<T> {
    /// Another value that was written in the same place.
    pub(crate) fn with<U>(&self, value: U) -> At<U> {
        At { value, span: self.span.clone() }
    }

    pub(crate) fn mistake(&self, message: impl Display) -> Mistake {
        Mistake { span: self.span.clone(), message: format!("{message:#}") }
    }

    /// Puts the blame for a failure on this value.
    pub(crate) fn blame<U>(&self, result: Result<U, impl Display>) -> Checked<U> {
        result.map_err(|error| self.mistake(error))
    }
}
