//! Decodes a tile layer's cells: a list, CSV, or base64 that may be compressed.

use std::collections::HashMap;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use glam::IVec2;
use serde_json::Value;

use super::fields::{Fields, expected, whole};
use super::{FirstIds, LayerContent, Reader};
use crate::error::{Fault, Place, ensure, fault};
use crate::text::start;

/// A float holds every cell's place exactly up to here.
const FARTHEST_CELL: f32 = (1 << 22) as f32;

#[derive(Clone, Copy)]
enum Compression {
    None,
    Zlib,
    Gzip,
    Zstandard,
}

impl Reader<'_> {
    pub(super) fn tiles(&mut self, layer: Fields, ids: &FirstIds) -> Result<LayerContent, Fault> {
        let (mut tiles, mut runs, mut places) = (Vec::new(), Vec::new(), HashMap::from([(0, 0)]));
        let mut add = |reader: &mut Self, part: Fields, corner: IVec2| {
            let [width, height] =
                [part.whole("width")?, part.whole("height")?].map(|it| it as usize);
            reader.cells.charge([width, height])?;
            let mut cells =
                decode(layer, part.get("data").unwrap_or(&Value::Null), width * height)?;
            ensure!(
                cells.len() == width * height,
                "expected {width} by {height} cells, found {}",
                if cells.len() > width * height { "more".into() } else { cells.len().to_string() }
            );
            for (y, row) in (corner.y..).zip(cells.chunks_mut(width.max(1))) {
                for (x, cell) in (corner.x..).zip(row.iter_mut()).filter(|pair| *pair.1 != 0) {
                    if !places.contains_key(cell) {
                        let tile = ids.tile(*cell).at(format_args!("cell {x},{y}"))?;
                        reader.copies.charge([tile.map_or(0, |tile| reader.weight_of(tile))])?;
                        tiles.extend(tile);
                        places.insert(*cell, tile.map_or(0, |_| tiles.len() as u32));
                    }
                    *cell = places[cell];
                }
                let Some(first) = row.iter().position(|&cell| cell != 0) else { continue };
                let last = row.iter().rposition(|&cell| cell != 0).unwrap_or(first);
                reader.runs.charge([1])?;
                runs.push((IVec2::new(corner.x + first as i32, y), row[first..=last].to_vec()));
            }
            Ok::<_, Fault>(())
        };
        for chunk in layer.list("chunks")? {
            let chunk = Fields::of(chunk).at("chunks")?;
            let corner = chunk.pair(["x", "y"], 0.0).at("chunks")?;
            let place = format_args!("chunk {},{}", corner.x, corner.y);
            ensure!(
                corner.abs().max_element() <= FARTHEST_CELL && corner.round() == corner,
                "{place}: expected a whole x and y within {FARTHEST_CELL} of 0"
            );
            add(self, chunk, corner.as_ivec2()).at(place)?;
        }
        let is_blank =
            layer.get("data").is_none_or(|it| it.as_str().is_some_and(|it| it.trim().is_empty()));
        if !(is_blank && (self.infinite || layer.get("chunks").is_some())) {
            add(self, layer, IVec2::ZERO)?;
        }
        runs.sort_by_key(|(start, _)| (start.y, start.x));
        Ok(LayerContent::Tiles { tiles, runs })
    }
}

/// Stops soon after `count` cells, however many there are.
fn decode(layer: Fields, data: &Value, count: usize) -> Result<Vec<u32>, Fault> {
    let is_base64 = layer.choice("encoding", &[("csv", false), ("base64", true)])?;
    let place = |at: usize| format!("data[{at}]");
    match data {
        Value::Array(cells) => {
            let cell = |(at, cell)| whole(cell).or_else(|fault| Err(fault).at(place(at)));
            cells.iter().take(count + 1).enumerate().map(cell).collect()
        }
        Value::String(text) if is_base64 => unpack(layer, text, count).at("data"),
        Value::String(text) => {
            let words =
                text.split([',', '\n', '\r']).map(str::trim).filter(|word| !word.is_empty());
            let cell = |(at, word): (usize, &str)| {
                word.parse().map_err(|_| {
                    fault!("{}: expected a tile's number, found {:?}", place(at), start(word))
                })
            };
            words.take(count + 1).enumerate().map(cell).collect()
        }
        _ => Err(expected("the cells", data)).at("data"),
    }
}

fn unpack(layer: Fields, text: &str, count: usize) -> Result<Vec<u32>, Fault> {
    use Compression::{Gzip, None, Zlib, Zstandard};
    let choices = [("none", None), ("zlib", Zlib), ("gzip", Gzip), ("zstd", Zstandard)];
    let digits = text.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != b'=');
    let packed = STANDARD_NO_PAD.decode(digits.collect::<Vec<_>>()).at("bad base64")?;
    let (packed, mut bytes) = (packed.as_slice(), Vec::new());
    let source: Box<dyn Read> = match layer.choice("compression", &choices)? {
        None => Box::new(packed),
        Zlib => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        Gzip => Box::new(flate2::bufread::GzDecoder::new(packed)),
        Zstandard => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).at("cannot decompress")?)
        }
    };
    source.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).at("cannot decompress")?;
    let (words, rest) = bytes.as_chunks();
    ensure!(rest.is_empty(), "expected four bytes for each cell, found {} bytes", bytes.len());
    Ok(words.iter().map(|&word| u32::from_le_bytes(word)).collect())
}
