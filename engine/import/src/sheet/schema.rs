//! The JSON that Aseprite and TexturePacker write. The one is a dialect of the other.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
pub(super) struct Document {
    pub frames: Option<Listed<Frame>>,
    #[serde(default)]
    pub textures: Vec<Texture>,
    pub animations: Option<Listed<Vec<String>>>,
    #[serde(default)]
    pub meta: Meta,
}

#[derive(Deserialize)]
pub(super) struct Texture {
    pub image: Option<String>,
    pub frames: Listed<Frame>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meta {
    pub image: Option<String>,
    #[serde(default)]
    pub frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    pub filename: Option<String>,
    pub frame: Rectangle,
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<Rectangle>,
    pub source_size: Option<Rectangle>,
    pub pivot: Option<Point>,
    pub anchor: Option<Point>,
    /// Milliseconds.
    pub duration: Option<f32>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Rectangle {
    #[serde(default)]
    pub x: Whole,
    #[serde(default)]
    pub y: Whole,
    pub w: Whole,
    pub h: Whole,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Deserialize)]
pub(super) struct Tag {
    pub name: String,
    pub from: Whole,
    pub to: Whole,
    #[serde(default)]
    pub direction: Direction,
    #[serde(default)]
    pub repeat: Whole,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// A count, which a file may give as `3`, `3.0` or `"3"`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "serde_json::Value")]
pub(super) struct Whole(pub u32);

impl TryFrom<serde_json::Value> for Whole {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let whole = number.filter(|&number| f64::from(number as u32) == number);
        whole.map(|number| Self(number as u32)).ok_or_else(|| {
            format!(
                "expected a whole number from 0, found {}",
                crate::text::start(&value.to_string())
            )
        })
    }
}

/// A list, or an object in the file's order with each item's key.
pub(super) struct Listed<T>(pub Vec<(Option<String>, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Listed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Items(PhantomData))
    }
}

struct Items<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
    type Value = Listed<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Listed<T>, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.map(|item| item.map(|item| (None, item))).collect::<Result<_, _>>().map(Listed)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Listed<T>, A::Error> {
        let items = std::iter::from_fn(|| map.next_entry::<String, T>().transpose());
        let keyed = items.map(|item| item.map(|(key, item)| (Some(key), item)));
        keyed.collect::<Result<_, _>>().map(Listed)
    }
}
