//! Shaft: a precision platformer that falls for ever.
#![forbid(unsafe_code)]
