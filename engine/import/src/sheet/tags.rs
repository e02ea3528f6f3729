//! Spells out each animation of a sheet as the frames that it shows, in order.

use std::collections::BTreeMap;

use super::schema::{self, Direction};
use super::{SheetFrame, SheetLayout, SheetTag};
use crate::error::{Fault, ensure, fault};
use crate::limits::Budget;
use crate::text::start;

/// As Aseprite plays it. Each way of a ping-pong is one repeat, and shows no end twice running.
pub(super) fn of_aseprite(
    tag: schema::Tag,
    frame_count: usize,
    steps: &mut Budget,
) -> Result<SheetTag, Fault> {
    let [from, to, repeat] = [tag.from, tag.to, tag.repeat].map(|whole| whole.0 as usize);
    ensure!(
        from <= to && to < frame_count,
        "expected frames in order from 0 to {}, found {from} to {to}",
        frame_count - 1
    );
    let bounces = matches!(tag.direction, Direction::Pingpong | Direction::PingpongReverse);
    let (bounces, looping) = (bounces && from < to, repeat == 0);
    let passes = if looping { 1 + usize::from(bounces) } else { repeat };
    steps.charge([to - from + 1, passes])?;
    let mut pass: Vec<_> = (from..=to).collect();
    if matches!(tag.direction, Direction::Reverse | Direction::PingpongReverse) {
        pass.reverse();
    }
    let mut frames = pass.clone();
    for _ in 1..passes {
        if bounces {
            pass.reverse();
        }
        frames.extend(&pass[usize::from(bounces)..]);
    }
    frames.truncate(frames.len() - usize::from(bounces && looping));
    Ok(SheetTag { name: tag.name, frames, looping })
}

pub(super) fn of_names(
    name: &str,
    frames: &[String],
    sheet: &SheetLayout,
    steps: &mut Budget,
) -> Result<SheetTag, Fault> {
    ensure!(!frames.is_empty(), "expected at least one frame");
    steps.charge([frames.len()])?;
    let find = |frame: &String| {
        sheet.find(frame).ok_or_else(|| fault!("there is no frame named {:?}", start(frame)))
    };
    let frames = frames.iter().map(find).collect::<Result<_, _>>()?;
    Ok(SheetTag { name: name.into(), frames, looping: true })
}

/// Makes `walk` of `walk_1.png`, `walk_2.png` and so on, if they count from 0 or 1.
pub(super) fn by_number(frames: &[SheetFrame]) -> Vec<SheetTag> {
    let mut groups = BTreeMap::<&str, Vec<(u64, usize)>>::new();
    for (index, SheetFrame { name, .. }) in frames.iter().enumerate() {
        let is_extension = |end: &str| end.starts_with(char::is_alphabetic);
        let split = name.rsplit_once('.').filter(|(_, end)| is_extension(end));
        let stem = split.map_or(name.as_str(), |(stem, _)| stem).trim_end_matches(')');
        let word = stem.trim_end_matches(|mark: char| mark.is_ascii_digit());
        if let Ok(number) = stem[word.len()..].parse() {
            let word = word.trim_end_matches([' ', '_', '-', '/', '.', '(']);
            groups
                .entry(if word.is_empty() { "frames" } else { word })
                .or_default()
                .push((number, index));
        }
    }
    let tag = |(name, mut members): (&str, Vec<(u64, usize)>)| {
        members.sort_unstable();
        let frames = members.iter().map(|&(_, index)| index).collect();
        (members.len() > 1 && members[0].0 <= 1).then(|| SheetTag {
            name: name.into(),
            frames,
            looping: true,
        })
    };
    groups.into_iter().filter_map(tag).collect()
}
