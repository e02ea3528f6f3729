//! Reads one element's fields, each of which may be text as in XML or typed as in JSON.

use glam::Vec2;
use serde_json::Value;

use crate::error::{Fault, Place, fault};
use crate::text::start;

/// No length, in pixels, is beyond this.
const FARTHEST: f64 = 1e9;

/// An element, and the template that it falls back on.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub own: &'a Value,
    pub template: &'a Value,
}

pub(super) fn expected(wanted: &str, found: &Value) -> Fault {
    match found {
        Value::String(text) => fault!("expected {wanted}, found {:?}", start(text)),
        Value::Array(_) => fault!("expected {wanted}, found a list"),
        Value::Object(_) => fault!("expected {wanted}, found an object"),
        Value::Null => fault!("expected {wanted}, found nothing"),
        other => fault!("expected {wanted}, found {other}"),
    }
}

pub(super) fn number(value: &Value) -> Result<f64, Fault> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|number| number.is_finite()).ok_or_else(|| expected("a number", value))
}

pub(super) fn whole(value: &Value) -> Result<u32, Fault> {
    let number = number(value).ok().filter(|&number| f64::from(number as u32) == number);
    number.map(|number| number as u32).ok_or_else(|| expected("a whole number from 0", value))
}

pub(super) fn flag(value: &Value) -> Result<bool, Fault> {
    match (value.as_bool(), value.as_str().map(str::trim), value.as_u64()) {
        (Some(true), ..) | (_, Some("1" | "true"), _) | (.., Some(1)) => Ok(true),
        (Some(false), ..) | (_, Some("0" | "false"), _) | (.., Some(0)) => Ok(false),
        _ => Err(expected("true or false", value)),
    }
}

/// Tiled puts alpha first.
pub(super) fn color(value: &Value) -> Result<[u8; 4], Fault> {
    let digits = value.as_str().unwrap_or_default().trim().trim_start_matches('#');
    match (digits.len(), u32::from_str_radix(digits, 16)) {
        (6, Ok(bits)) => Ok((bits << 8 | 255).to_be_bytes()),
        (8, Ok(bits)) => Ok(bits.rotate_left(8).to_be_bytes()),
        _ => Err(expected("a colour as #RRGGBB or #AARRGGBB", value)),
    }
}

impl<'a> Fields<'a> {
    pub fn of(own: &'a Value) -> Result<Self, Fault> {
        match own {
            Value::Object(_) => Ok(Self { own, template: &Value::Null }),
            _ => Err(expected("an object", own)),
        }
    }

    pub fn get(self, key: &str) -> Option<&'a Value> {
        [self.own, self.template].into_iter().map(|it| &it[key]).find(|it| !it.is_null())
    }

    pub fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(&'a Value) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.get(key).map(read).transpose().at(key)
    }

    pub fn text(self, key: &str) -> Result<&'a str, Fault> {
        Ok(self.optional(key, |it| it.as_str().ok_or_else(|| expected("text", it)))?.unwrap_or(""))
    }

    /// Tiled 1.9 alone calls it `class` on objects and tiles.
    pub fn class(self) -> Result<&'a str, Fault> {
        let named =
            [self.own, self.template].into_iter().flat_map(|it| [&it["class"], &it["type"]]);
        let found = { named }.find(|it| !it.is_null() && *it != "");
        found.map_or(Ok(""), |it| it.as_str().ok_or_else(|| expected("text", it)).at("class"))
    }

    pub fn list(self, key: &str) -> Result<&'a [Value], Fault> {
        let list = self.optional(key, |it| it.as_array().ok_or_else(|| expected("a list", it)))?;
        Ok(list.map_or(&[], Vec::as_slice))
    }

    pub fn flag(self, key: &str, default: bool) -> Result<bool, Fault> {
        Ok(self.optional(key, flag)?.unwrap_or(default))
    }

    /// One that must be there.
    pub fn whole(self, key: &str) -> Result<u32, Fault> {
        whole(self.get(key).unwrap_or(&Value::Null)).at(key)
    }

    pub fn whole_or_zero(self, key: &str) -> Result<u32, Fault> {
        Ok(self.optional(key, whole)?.unwrap_or(0))
    }

    pub fn number(self, key: &str, default: f32) -> Result<f32, Fault> {
        let near = |value| match number(value)? {
            number if number.abs() <= FARTHEST => Ok(number as f32),
            _ => Err(expected("a number from -1e9 to 1e9", value)),
        };
        Ok(self.optional(key, near)?.unwrap_or(default))
    }

    pub fn pair(self, [x, y]: [&str; 2], default: f32) -> Result<Vec2, Fault> {
        Ok(Vec2::new(self.number(x, default)?, self.number(y, default)?))
    }

    /// What a word stands for. The first is the default.
    pub fn choice<T: Copy>(self, key: &str, choices: &[(&str, T)]) -> Result<T, Fault> {
        let word = self.text(key)?;
        let found = choices.iter().find(|choice| word.is_empty() || choice.0 == word);
        found.map(|choice| choice.1).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            fault!("{key}: expected {}, found {:?}", words.join(" or "), start(word))
        })
    }
}
