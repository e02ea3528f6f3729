//! Lines for standard error, which may be a closed pipe or a file on a full disk.

/// As `eprintln!`, but a line that cannot be written is lost, where that would panic.
#[doc(hidden)]
#[macro_export]
macro_rules! say {
    ($($line:tt)*) => {{
        use ::std::io::Write as _;
        _ = ::std::writeln!(::std::io::stderr(), $($line)*);
    }};
}
