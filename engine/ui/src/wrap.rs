//! Breaks monospace text into lines, without allocating.

use glam::Vec2;

/// How many characters fit a width.
pub(crate) fn columns(width: f32, cell: Vec2) -> usize {
    (((width + 0.5) / cell.x) as usize).max(1)
}

/// Breaks at newlines, then at the last space that fits, and inside a word only if it fills a line.
pub(crate) fn lines(text: &str, columns: usize) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(move |paragraph| {
        let mut rest = Some(paragraph);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let Some((end, next)) = text.char_indices().nth(columns) else { return Some(text) };
            let space = text[..end + next.len_utf8()].rfind(' ').filter(|&at| at > 0);
            let (line, after) = text.split_at(space.unwrap_or(end));
            rest = Some(after.trim_start_matches(' ')).filter(|after| !after.is_empty());
            Some(line.trim_end_matches(' '))
        })
    })
}

/// The columns and rows that wrapped text covers.
pub(crate) fn extent(text: &str, columns: usize) -> Vec2 {
    lines(text, columns).fold(Vec2::ZERO, |so_far, line| {
        Vec2::new(so_far.x.max(line.chars().count() as f32), so_far.y + 1.0)
    })
}

pub(crate) fn longest_word(text: &str) -> usize {
    text.split([' ', '\n']).map(|word| word.chars().count()).max().unwrap_or(0).max(1)
}

/// Whether two texts break alike at every width, as a score does from one frame to the next.
pub(crate) fn break_alike(one: &str, other: &str) -> bool {
    let shape = |character| if matches!(character, ' ' | '\n') { character } else { 'x' };
    one.chars().map(shape).eq(other.chars().map(shape))
}
