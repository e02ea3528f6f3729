//! Finds the JSON in a `.gltf` or `.glb` file, by its first bytes, and parses it.

use serde::Deserialize;

use super::schema::Document;
use crate::error::{Fault, Place, ensure, fault};
use crate::text;

/// Quantisation only permits more component types, and accessors of every type are read.
const EXTENSIONS: [&str; 5] = [
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// What decides whether the rest can be understood at all.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Preamble {
    asset: Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Asset {
    version: String,
    min_version: Option<String>,
}

/// The document, and the binary chunk if there is one.
pub(super) fn open(bytes: &[u8]) -> Result<(Document, Option<&[u8]>), Fault> {
    let (json, binary) = if bytes.starts_with(b"glTF") { split(bytes)? } else { (bytes, None) };
    let (text, _, malformed) = encoding_rs::UTF_8.decode(json);
    let is_object = text.trim_start().starts_with('{');
    ensure!(is_object, "expected a glTF 2.0 model, which starts with \"{{\" or \"glTF\"");
    ensure!(!malformed, "the JSON is not valid UTF-8");

    text::json::<Preamble>(&text)?.check()?;
    Ok((text::json(&text)?, binary))
}

impl Preamble {
    fn check(&self) -> Result<(), Fault> {
        let Asset { version, min_version } = &self.asset;
        ensure!(version.starts_with("2."), "asset.version: expected 2.0, found {version:?}");
        if let Some(least) = min_version {
            ensure!(least == "2.0", "asset.minVersion: expected 2.0, found {least:?}");
        }
        match self.extensions_required.iter().find(|name| !EXTENSIONS.contains(&name.as_str())) {
            Some(name) => Err(fault!(
                "it requires the extension {name:?}, which is not supported; export it without that"
            )),
            None => Ok(()),
        }
    }
}

fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Fault> {
    let ([_, version, length], _) = words(bytes).at("the GLB header")?;
    ensure!(version == 2, "expected GLB version 2, found {version}");
    let found = bytes.len();
    ensure!(length <= found, "it is cut short: the header gives {length} bytes, found {found}");
    let chunks = bytes.get(12..length).unwrap_or_default();

    let (first, rest) = Chunk::next(chunks).at("the first GLB chunk")?;
    ensure!(first.is(b"JSON"), "expected the first GLB chunk to be JSON");
    // The padding should be spaces, but some exporters write zeros.
    let end = first.data.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let mut binary = None;
    if !rest.is_empty() {
        let (second, _) = Chunk::next(rest).at("the second GLB chunk")?;
        binary = second.is(b"BIN\0").then_some(second.data);
    }
    Ok((&first.data[..end], binary))
}

struct Chunk<'a> {
    kind: usize,
    data: &'a [u8],
}

impl<'a> Chunk<'a> {
    fn next(bytes: &'a [u8]) -> Result<(Self, &'a [u8]), Fault> {
        let ([length, kind], rest) = words(bytes)?;
        let (data, rest) = rest.split_at_checked(length).ok_or_else(|| {
            fault!("it is cut short: expected {length} bytes, found {}", rest.len())
        })?;
        Ok((Self { kind, data }, rest))
    }

    fn is(&self, kind: &[u8; 4]) -> bool {
        self.kind == u32::from_le_bytes(*kind) as usize
    }
}

/// The first `N` little-endian words, and what follows them.
fn words<const N: usize>(bytes: &[u8]) -> Result<([usize; N], &[u8]), Fault> {
    let words = bytes.as_chunks().0.first_chunk::<N>().ok_or_else(|| fault!("it is cut short"))?;
    Ok((words.map(|word| u32::from_le_bytes(word) as usize), &bytes[4 * N..]))
}
