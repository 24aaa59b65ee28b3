use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use crate::Error;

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
/// Gives the bytes of a file that a set needs.
pub(super) type Read<'r> = dyn FnMut(&Path) -> Result<Vec<u8>, String> + 'r;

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

    /// The same for a failure in a file that this value names.
    pub(crate) fn blame_in<U>(&self, file: &Path, result: Result<U, Error>) -> Checked<U> {
        self.blame(result.map_err(|error| error.in_file(file)))
    }

    /// Reads and decodes a file that this value names.
    pub(crate) fn open<U>(
        &self,
        file: &Path,
        read: &mut Read,
        decode: impl FnOnce(&[u8]) -> Result<U, Error>,
    ) -> Checked<U> {
        self.blame_in(file, decode(&self.blame(read(file))?))
    }
}
