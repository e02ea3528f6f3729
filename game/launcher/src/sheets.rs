//! `inspect` and `export` for sprite sheets.

use std::fmt::Write;
use std::path::Path;

use linefill::{Assets, Image, Sheet};
use linefill_import::{SheetFrame, SheetLayout, SheetTag, check_writable, save_png};
use serde_json::{Value, json};

use crate::Outcome;

const MOST_PIXELS: u64 = 1 << 28;

pub fn inspect(file: &Path, as_json: bool) -> Outcome {
    let sheet = Assets::default().sheet(file)?;
    let SheetLayout { frames, tags, .. } = sheet.layout();
    let pictures: Vec<_> = sheet.pictures().map(|path| path.display().to_string()).collect();
    if as_json {
        let frame = |SheetFrame { name, cut, seconds, pivot, .. }: &SheetFrame| {
            json!({
                "name": name, "size": cut.canvas, "trimmed": cut.size != cut.canvas,
                "rotated": cut.rotated, "milliseconds": (seconds * 1000.0).round() as u64,
                "pivot": pivot.to_array(),
            })
        };
        let frames: Value = frames.iter().map(frame).collect();
        let facts = json!({"kind": "sheet", "pictures": pictures, "frames": frames, "tags": tags});
        return Ok(serde_json::to_string_pretty(&facts)? + "\n");
    }
    let mut text = format!("sheet of {}\n  frames {}\n", pictures.join(", "), frames.len());
    for (index, SheetFrame { name, cut, seconds, .. }) in frames.iter().enumerate() {
        let trimmed = if cut.size == cut.canvas { "" } else { ", trimmed" };
        let (rotated, [width, height]) = (if cut.rotated { ", rotated" } else { "" }, cut.canvas);
        writeln!(
            text,
            "  {index:>5} {seconds:>9.3} s  {name:?}, {width} x {height}{trimmed}{rotated}"
        )?;
    }
    writeln!(text, "  tags {}", tags.len())?;
    for (index, SheetTag { name, frames: shown, looping, .. }) in tags.iter().enumerate() {
        let seconds: f32 = shown.iter().map(|&at| frames[at].seconds).sum();
        let ending = if *looping { "looping" } else { "once" };
        writeln!(
            text,
            "  {index:>5} {seconds:>9.3} s  {name:?}, {} frames, {ending}",
            shown.len()
        )?;
    }
    Ok(text)
}

/// The index of a tag that is given by its name or its index.
pub fn find_tag(sheet: &Sheet, typed: &str) -> Outcome<usize> {
    let by_index = || typed.parse().ok().filter(|&index| index < sheet.tags().len());
    match sheet.tags().position(|tag| tag == typed).or_else(by_index) {
        Some(index) => Ok(index),
        None => Err(sheet.flipbook(typed).expect_err("no tag has that name").into()),
    }
}

/// The columns and rows of the squarest grid for some frames, and the cell that holds any of them.
pub fn grid(layout: &SheetLayout, count: usize) -> ([usize; 2], [usize; 2]) {
    let longest = |axis: usize| layout.frames.iter().map(|frame| frame.cut.canvas[axis]).max();
    let columns = (count as f64).sqrt().ceil() as usize;
    ([columns, count.div_ceil(columns)], [0, 1].map(|axis| longest(axis).unwrap_or(1) as usize))
}

/// Saves the frames as they were drawn, each in the middle of a cell, row by row.
pub fn export(file: &Path, out: &Path, tag: Option<&str>) -> Outcome {
    let mut assets = Assets::default();
    let sheet = assets.sheet(file)?;
    protect(out, sheet.pictures())?;
    let shown = match tag {
        Some(tag) => sheet.layout().tags[find_tag(&sheet, tag)?].frames.clone(),
        None => (0..sheet.len()).collect(),
    };
    let ([columns, rows], [across, down]) = grid(sheet.layout(), shown.len());
    let (width, height) = (columns * across, rows * down);
    if (width as u64).saturating_mul(height as u64) > MOST_PIXELS {
        let excess = format!("{width} by {height} pixels are over the limit of {MOST_PIXELS}");
        return Err(format!("{}: {excess}", out.display()).into());
    }
    let mut pixels = vec![[0; 4]; width * height];
    let images = shown.iter().filter_map(|&at| assets.image_data(sheet.sprite(at)?.image()));
    for (at, image) in images.enumerate() {
        let (wide, high) = (image.width() as usize, image.height() as usize);
        let left = at % columns * across + (across - wide) / 2;
        let top = at / columns * down + (down - high) / 2;
        for (row, source) in pixels.chunks_mut(width).skip(top).zip(image.pixels().chunks(wide)) {
            row[left..][..wide].copy_from_slice(source);
        }
    }
    let image = Image::new(width as u32, height as u32, pixels).expect("it has every pixel");
    save_png(out, &image)?;
    Ok(String::new())
}

/// `hero.json` and `hero.png` are an easy pair to type, and the second is the art itself.
pub fn protect(out: &Path, mut pictures: impl Iterator<Item: AsRef<Path>>) -> Outcome<()> {
    check_writable(out)?;
    let Ok(target) = out.canonicalize() else { return Ok(()) };
    if pictures.any(|picture| picture.as_ref().canonicalize().is_ok_and(|it| it == target)) {
        let cause = "it is a picture that is being read, so choose another to write";
        return Err(format!("{}: {cause}", out.display()).into());
    }
    Ok(())
}
