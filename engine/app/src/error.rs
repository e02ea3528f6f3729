//! What can stop an app, each in one line for its user.

use std::fmt;

use linefill_import::ImportError;

/// Why an app could not start or finish.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] ImportError),
    /// A menu's script is wrong.
    #[error("{0}")]
    Menu(String),
    /// A material's or post pass's WGSL is wrong.
    #[error("{0}")]
    Shader(String),
    /// The operating system refused the worker threads.
    #[error("cannot start the worker threads: {0}; ask for fewer with --threads")]
    Threads(String),
    /// A window was asked for, and there is nowhere to open one.
    #[error("there is no display to open a window on ({0}); add --headless to draw offscreen")]
    NoDisplay(String),
    /// The window or the renderer failed.
    #[error("{0}")]
    Render(String),
    /// The rules asked for a level that could not be read.
    #[error("{0}")]
    Switch(String),
    /// A match could not be served or joined, or its connection has ended.
    #[error("{0}")]
    Network(String),
    /// A tick cannot be timed over and over.
    #[error("{0}")]
    Bench(String),
    /// A replay differs from the trace that it was run against.
    #[error("{0}")]
    Difference(String),
    /// The Vulkan validation layer had something to say.
    #[error("the validation layer gave {count} messages; the first: {first}")]
    #[non_exhaustive]
    Validation {
        /// How many messages.
        count: usize,
        /// The first of them.
        first: String,
    },
}

impl Error {
    /// The message, without the name of a file that it starts with.
    pub fn into_cause(self) -> String {
        match self {
            Self::File(error) => error.cause,
            other => other.to_string(),
        }
    }
}

/// The message, since that is what `main` prints when it returns an error.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
