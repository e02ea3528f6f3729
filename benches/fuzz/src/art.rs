//! Models, maps, sheets, images and sounds, each put to use in a level or a mixer.

use linefill::audio::{Mixer, Play, Sound};
use linefill::{Assets, Error};
use serde_json::Value;

use crate::scratch::{run_entities, run_level, write};
use crate::{BETWEEN, assets, halves};

/// An input is a whole file, or JSON and then the buffer to pack with it.
pub fn model(input: &[u8]) {
    let file = match halves(input) {
        [whole, []] => write("input.glb", whole),
        [json, buffer] => write("input.glb", glb(json, buffer)),
    };
    let mut assets = Assets::default();
    let Ok(model) = assets.model(file) else { return };
    let model = assets.model_data(model);
    let last = model.clips().len().saturating_sub(1);
    _ = (model.triangles(), model.clip_bounds(last));
    let shown = r#""Position3": [0, 0, 0], "ModelInstance": {"model": "input.glb"}"#;
    let posed = format!(r#""Animator": {{"clip": {last}, "rate": 20}}"#);
    _ = run_entities(&format!("{{{shown}}}, {{{shown}, {posed}}}"), 2);
}

fn glb(json: &[u8], buffer: &[u8]) -> Vec<u8> {
    let chunk = |kind: &[u8], data: &[u8], filler| {
        let length = data.len().next_multiple_of(4);
        [&(length as u32).to_le_bytes(), kind, data, &[filler; 3][..length - data.len()]].concat()
    };
    let chunks = [chunk(b"JSON", json, b' '), chunk(b"BIN\0", buffer, 0)].concat();
    [&b"glTF\x02\0\0\0"[..], &(12 + chunks.len() as u32).to_le_bytes(), &chunks].concat()
}

pub fn model_seeds() -> Vec<Vec<u8>> {
    let both_ways = |file: &[u8]| {
        let length = u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
        [file.to_vec(), [&file[20..][..length], &file[28 + length..]].join(BETWEEN)]
    };
    assets("models/", ".glb").filter(|file| file.len() < 16_000).flat_map(both_ways).collect()
}

/// An input is a map, and then the tileset or template that it calls `other`.
pub fn map(input: &[u8]) {
    let [map, other] = halves(input);
    write("other", other);
    _ = run_level("input.tmx", map, 2).and_then(|mut app| {
        let map = app.assets().tile_map(crate::scratch::path("input.tmx"))?;
        let cells = (map.bounds[1] - map.bounds[0]).as_vec2().element_product();
        // A picture takes as long as it is large.
        if cells * (map.cell[0] as f32) * (map.cell[1] as f32) < 1e5 {
            app.draw_map(&map)?;
        }
        Ok(())
    });
}

pub fn sheet(input: &[u8]) {
    let play = || -> Result<(), Error> {
        let sheet = Assets::default().sheet(write("input.json", input))?;
        for tag in sheet.tags().take(8) {
            let book = sheet.flipbook(tag)?;
            _ = [0.0, 0.3, 1e9].map(|time| (book.sprite_at(time), book.once().sprite_at(time)));
        }
        _ = (sheet.pivot(0), sheet.flipbook_of(.., 0.1).sprite_at(1.0));
        Ok(())
    };
    _ = play();
}

/// A game's sheet, cut down to the frames of its first tags.
pub fn sheet_seeds() -> Vec<Vec<u8>> {
    let cut = |file: &[u8]| {
        let mut sheet: Value = serde_json::from_slice(file).ok()?;
        sheet["frames"].as_array_mut()?.truncate(12);
        sheet["meta"]["frameTags"].as_array_mut()?.retain(|tag| tag["to"].as_u64() < Some(12));
        sheet["meta"]["image"] = format!("sprites/{}", sheet["meta"]["image"].as_str()?).into();
        Some(sheet.to_string().into())
    };
    assets("sprites/", ".json").filter_map(cut).collect()
}

pub fn media(input: &[u8]) {
    let input = with_checksums(input.into());
    _ = Assets::default().image_from_bytes("input", &input);
    if let Ok(sound) = Sound::from_bytes("input", &input) {
        let mut mixer = Mixer::in_memory(48_000);
        mixer.play(&sound, Play::default().looped());
        mixer.render(&mut [[0.0; 2]; 256]);
    }
}

/// Mends those of a PNG's chunks and an Ogg's pages.
fn with_checksums(mut file: Vec<u8>) -> Vec<u8> {
    let mut at = if file.starts_with(b"\x89PNG") { 8 } else { file.len() };
    while let Some(&length) = file.get(at..).and_then(<[u8]>::first_chunk) {
        let end = at + 8 + u32::from_be_bytes(length) as usize;
        let Some(chunk) = file.get(at + 4..end + 4) else { break };
        let mut sum = flate2::Crc::new();
        sum.update(&chunk[..chunk.len() - 4]);
        file[end..end + 4].copy_from_slice(&sum.sum().to_be_bytes());
        at = end + 4;
    }
    let mut rest = &mut file[..];
    while rest.starts_with(b"OggS")
        && let Some(segments) = rest.get(26).and_then(|&count| rest[27..].get(..count.into()))
    {
        let length = 27 + segments.iter().map(|&size| 1 + usize::from(size)).sum::<usize>();
        let page = rest.split_off_mut(..length.min(rest.len())).unwrap();
        page[22..26].fill(0);
        let shift = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
        let sum = page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte) << 24, shift));
        page[22..26].copy_from_slice(&sum.to_le_bytes());
    }
    file
}

pub fn media_seeds() -> Vec<Vec<u8>> {
    let files = assets("sprites/ui/", ".png").chain(assets("sounds/", ".wav"));
    let jpeg = include_bytes!("../../../docs/race.jpg").as_slice();
    files.filter(|file| file.len() < 6000).chain([jpeg]).map(Vec::from).collect()
}
