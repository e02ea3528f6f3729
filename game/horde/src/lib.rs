//! Horde: top-down survival against ten thousand zombies.
#![forbid(unsafe_code)]
