//! A layout of data over four cache lines. The bytes used and wasted are counted from it.

use std::ops::Range;

use crate::setup::LINE;

/// How many lines a drawing shows.
pub const LINES: usize = 4;

/// What the loop does with some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Used,
    /// Used too, and drawn in a second colour: another thread's, another array's.
    Other,
    Idle,
}

/// A field's bytes, use and name.
pub type Field<'a> = (usize, Use, &'a str);

/// Four lines of memory, and the fields that lie on them.
pub struct Drawing {
    pub title: String,
    /// Each line's caption. They are taken to be neighbours unless they are given.
    pub captions: Option<[String; LINES]>,
    /// By bytes from the start of the first line.
    pub fields: Vec<(Range<usize>, Use, String)>,
}

impl Drawing {
    /// Fields one after another, over and over, from the start of the first line.
    pub fn array(title: &str, fields: &[Field]) -> Self {
        let (mut placed, mut start) = (Vec::new(), 0);
        let sized = fields.iter().filter(|(bytes, ..)| *bytes > 0);
        for &(bytes, used, name) in sized.cycle() {
            if start == LINES * LINE {
                break;
            }
            let end = (start + bytes).min(LINES * LINE);
            placed.push((start..end, used, name.into()));
            start = end;
        }
        Self { title: title.into(), captions: None, fields: placed }
    }

    /// Says that the lines lie apart in memory, and where.
    #[must_use]
    pub fn apart(self, captions: [impl Into<String>; LINES]) -> Self {
        Self { captions: Some(captions.map(Into::into)), ..self }
    }

    /// The bytes of one line that the loop uses. With none, the line is not fetched.
    pub fn used_in(&self, line: usize) -> usize {
        let used = self.fields.iter().filter(|(_, used, _)| *used != Use::Idle);
        let within = |at: usize| at.clamp(line * LINE, (line + 1) * LINE);
        used.map(|(bytes, ..)| within(bytes.end) - within(bytes.start)).sum()
    }

    /// The bytes that are used, and those that are fetched along with them for nothing.
    pub fn used_and_wasted(&self) -> (usize, usize) {
        let fetched = (0..LINES).map(|line| self.used_in(line)).filter(|&used| used > 0);
        fetched.fold((0, 0), |(all, wasted), used| (all + used, wasted + LINE - used))
    }
}

#[cfg(test)]
mod tests {
    use super::Use::{Idle, Used};
    use super::*;

    #[test]
    fn only_fetched_lines_waste_bytes() {
        let count = |fields: &[Field]| Drawing::array("", fields).used_and_wasted();
        assert_eq!(count(&[(12, Used, "")]), (256, 0));
        assert_eq!(count(&[(4, Used, ""), (124, Idle, "")]), (8, 120));
        // A field that straddles two lines fetches both.
        assert_eq!(count(&[(60, Idle, ""), (8, Used, ""), (500, Idle, "")]), (8, 120));
        assert_eq!(count(&[(0, Used, "")]), (0, 0));
    }
}
