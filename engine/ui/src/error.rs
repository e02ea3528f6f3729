//! Why a script was refused.

/// A script that could not be loaded. It names the file, the place in it, and what would be right.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UiError(pub(crate) String);

impl UiError {
    pub(crate) fn new(place: &str, problem: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {problem}"))
    }
}
