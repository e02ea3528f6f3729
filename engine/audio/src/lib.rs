//! Linefill's mixer: sounds, buses and voices.
#![forbid(unsafe_code)]
