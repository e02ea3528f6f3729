//! Tells the engine's kinds of file apart, by their contents before their names.

use std::io::Read;
use std::path::Path;

use linefill_import::has_extension;
use linefill_sim::internal::LEVEL_FORMAT;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{in_file, json, origin};
use crate::Error;

const TILED: [&str; 6] = ["tmx", "tmj", "tsx", "tsj", "tx", "tj"];
/// The text that a trace starts with.
pub(crate) const TRACE: &str = "linefill trace";
/// The newest format of traces that can be read, and the one that is written.
pub(crate) const TRACE_FORMAT: u32 = 1;

/// One of the engine's own kinds of file, or of those that look like them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FileKind {
    /// A level or prefab.
    Level,
    /// What [`App::save`](crate::App::save) writes.
    Save,
    /// What `--record` writes.
    Recording,
    /// What `--trace` writes.
    Trace,
    /// A map made in Tiled, or one of its tilesets or templates.
    Map,
    /// The JSON of a sprite sheet.
    Sheet,
    /// A character's states and transitions.
    Animations,
    /// A behaviour tree.
    Tree,
    /// A script graph.
    Script,
}

/// The keys that tell the kinds apart, and each from glTF.
#[derive(Deserialize)]
pub(super) struct Probe {
    pub format: Option<f64>,
    pub kind: Option<FileKind>,
    states: Option<IgnoredAny>,
    root: Option<IgnoredAny>,
    nodes: Option<IgnoredAny>,
    asset: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
    frames: Option<IgnoredAny>,
    textures: Option<IgnoredAny>,
}

pub(super) fn first_value<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    T::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| error.to_string())
}

impl FileKind {
    /// What a file is, going by its contents or else its extension. It is `None` for any other file.
    pub fn of(path: &Path) -> Option<Self> {
        if has_extension(path, &["glb", "gltf"]) {
            return None;
        }
        let by_name = has_extension(path, &["json"]).then_some(Self::Level);
        let by_name = by_name.or(has_extension(path, &TILED).then_some(Self::Map));
        Self::of_contents(path).0.unwrap_or(by_name)
    }

    pub(crate) fn is_map(path: &Path, bytes: &[u8]) -> bool {
        Self::of_bytes(bytes).map_or(has_extension(path, &TILED), |kind| kind == Some(Self::Map))
    }

    /// What [`of_bytes`](Self::of_bytes) says of a file, and its format if it has one.
    fn of_contents(path: &Path) -> (Option<Option<Self>>, Option<f64>) {
        // A list of MessagePack and the length of its first text come before that text, and the format after.
        let mut start = [0; 1 + 1 + TRACE.len() + 1];
        if linefill_import::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok())
            && let [_, _, text @ .., format] = start
            && text == TRACE.as_bytes()
        {
            return (Some(Some(Self::Trace)), Some(format.into()));
        }
        let Ok(bytes) = json::read_bytes(path) else { return (None, None) };
        let text = json::decode(&bytes);
        let probe = first_value::<Probe>(&text);
        let format = probe.as_ref().ok().and_then(|probe| probe.format);
        (Self::of_text(&text, probe), format)
    }

    /// It is `None` if the contents do not tell, and holds `None` for glTF.
    pub(crate) fn of_bytes(bytes: &[u8]) -> Option<Option<Self>> {
        let text = json::decode(bytes);
        Self::of_text(&text, first_value(&text))
    }

    fn of_text(text: &str, probe: Result<Probe, String>) -> Option<Option<Self>> {
        match probe {
            Ok(Probe { states: Some(_), kind: None, asset: None, .. }) => {
                Some(Some(Self::Animations))
            }
            Ok(Probe { root: Some(_), kind: None, asset: None, .. }) => Some(Some(Self::Tree)),
            Ok(Probe { nodes: Some(_), kind: None, asset: None, .. }) => Some(Some(Self::Script)),
            Ok(Probe { format: Some(_), kind, .. }) => Some(kind.or(Some(Self::Level))),
            Ok(Probe { asset: Some(_), .. }) => Some(None),
            Ok(Probe { tilewidth, layers, frames, textures, .. }) => {
                let map = tilewidth.or(layers).map(|_| Self::Map);
                map.or(frames.or(textures).map(|_| Self::Sheet)).map(Some)
            }
            Err(_) if text.trim_start().starts_with('<') => {
                text.contains(" tilewidth=").then_some(Some(Self::Map))
            }
            // Someone is in the middle of typing it.
            Err(_) => {
                let marks = [
                    ("\"entities\"", Self::Level),
                    ("\"states\"", Self::Animations),
                    ("\"root\":", Self::Tree),
                    ("\"node\": \"", Self::Script),
                    ("\"frames\"", Self::Sheet),
                    ("\"tilewidth\"", Self::Map),
                    ("\"infinite\"", Self::Map),
                ];
                marks.into_iter().find(|mark| text.contains(mark.0)).map(|mark| Some(mark.1))
            }
        }
    }

    /// Refuses to write a file of one kind, or of none of ours, over one of ours of another, or of
    /// a newer format.
    pub(crate) fn protect(path: &Path, writing: Option<Self>) -> Result<(), Error> {
        let (Some(Some(found)), format) = Self::of_contents(path) else { return Ok(()) };
        let newest = match found {
            Self::Level => LEVEL_FORMAT,
            Self::Trace => TRACE_FORMAT,
            // Of the rest, only saves and recordings are ever written.
            _ => origin::FORMAT,
        };
        let age = match Some(found) == writing {
            true if format.is_none_or(|format| format <= newest.into()) => return Ok(()),
            true => " of a newer format",
            false => "",
        };
        let cause = format!("that file is a {}{age}, so choose another to write", found.name());
        Err(in_file(path)(cause))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Save => "save",
            Self::Recording => "recording",
            Self::Trace => "trace",
            Self::Map => "map",
            Self::Sheet => "sheet",
            Self::Animations => "file of animations",
            Self::Tree => "behaviour tree",
            Self::Script => "script",
        }
    }
}
