//! The one error of every reader: a file, a place in it and a cause.
//!
//! Readers report a bare [`Fault`]. Each caller on the way out puts its own place in front.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Why a file, or a part of one, could not be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", file.display())]
#[non_exhaustive]
pub struct ImportError {
    /// The path as it was asked for, or the name given to some bytes.
    pub file: PathBuf,
    /// The place in the file, where there is one, and what is wrong there.
    pub cause: String,
}

impl ImportError {
    /// An error for a reader in another crate.
    pub fn new(file: &Path, cause: impl Display) -> Self {
        Fault::new(cause.to_string()).in_file(file)
    }
}

/// A cause that does not know its file yet.
#[derive(Debug)]
pub(crate) struct Fault {
    pub cause: String,
    /// Such a fault is never passed over with a warning.
    pub is_over_limit: bool,
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::new(error.to_string().trim_end().to_owned())
    }
}

impl Fault {
    pub fn new(cause: String) -> Self {
        Self { cause, is_over_limit: false }
    }

    pub fn in_file(self, file: &Path) -> ImportError {
        ImportError { file: file.to_owned(), cause: self.cause }
    }
}

/// Says where a failure happened.
pub(crate) trait Place<T> {
    fn at(self, place: impl Display) -> Result<T, Fault>;
    fn in_file(self, file: &Path) -> Result<T, ImportError>;
}

impl<T, E: Into<Fault>> Place<T> for Result<T, E> {
    fn at(self, place: impl Display) -> Result<T, Fault> {
        let fault = self.map_err(Into::<Fault>::into);
        fault.map_err(|fault| Fault { cause: format!("{place}: {}", fault.cause), ..fault })
    }

    fn in_file(self, file: &Path) -> Result<T, ImportError> {
        self.map_err(|error| error.into().in_file(file))
    }
}

/// Formats a [`Fault`].
macro_rules! fault {
    ($($message:tt)*) => { $crate::error::Fault::new(format!($($message)*)) };
}

/// Returns a [`Fault`] unless a condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err($crate::error::fault!($($message)*));
        }
    };
}

pub(crate) use {ensure, fault};
