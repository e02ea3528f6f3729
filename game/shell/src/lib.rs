//! The screens, settings and saves that all of Linefill's games share.
#![forbid(unsafe_code)]
