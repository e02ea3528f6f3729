//! Lines for a terminal, which may be a closed pipe or a file on a full disk, and users' text in them.

/// As `eprintln!`, but a line that cannot be written is lost, where that would panic.
#[doc(hidden)]
#[macro_export]
macro_rules! say {
    ($($line:tt)*) => {{
        use ::std::io::Write as _;
        _ = ::std::writeln!(::std::io::stderr(), $($line)*);
    }};
}

/// Whether a character can break a line, drive a terminal or reverse the text after it.
pub fn is_unruly(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text with its [unruly](is_unruly) characters escaped. Quotes, and a Windows path's backslashes, stay as they are.
pub fn printable(text: &str) -> String {
    let shown = |it: char| if is_unruly(it) { it.escape_debug().to_string() } else { it.into() };
    text.chars().map(shown).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_would_disturb_a_terminal_is_escaped() {
        let plain = r#"C:\Zoë's "levels"\dam.json"#;
        assert_eq!(super::printable(plain), plain);
        assert_eq!(super::printable("a\n\u{1b}[2J\u{202e}b"), r"a\n\u{1b}[2J\u{202e}b");
    }
}
