//! What players type: names and chat.

use serde::{Deserialize, Serialize};

/// The most characters in a player's name.
pub const LONGEST_NAME: usize = 16;
/// The most characters in a line of chat.
pub const LONGEST_CHAT: usize = 120;

/// One line of a match's chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChatLine {
    /// Who said it. A line with no name is the server's.
    pub name: Option<String>,
    /// What was said.
    pub text: String,
}

impl ChatLine {
    /// A line, with its name and text made plain and cut to their limits.
    pub fn new(name: Option<&str>, text: &str) -> Self {
        Self { name: name.map(|name| plain(name, LONGEST_NAME)), text: plain(text, LONGEST_CHAT) }
    }
}

/// At most `longest` characters, of which none can break a line, drive a terminal or reverse the
/// text after it.
pub(crate) fn plain(text: &str, longest: usize) -> String {
    let letters =
        text.chars().map(|letter| if linefill_base::is_unruly(letter) { ' ' } else { letter });
    String::from_iter(letters.skip_while(|it| it.is_whitespace()).take(longest)).trim_end().into()
}

pub(crate) fn check_name(name: &str) -> Result<(), String> {
    match name.chars().count() {
        ..=LONGEST_NAME => Ok(()),
        count => Err(format!("a name has at most {LONGEST_NAME} characters, and this has {count}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_line_ends_and_reversals_become_spaces_and_other_text_stays() {
        assert_eq!(plain("\n \u{1b}[2JZoë\r\n<b>\u{202e}%s\0", 99), "[2JZoë  <b> %s");
        assert_eq!(plain("日本語です", 3), "日本語");
    }
}
