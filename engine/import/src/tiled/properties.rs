//! Reads custom properties, in the lists of today and the objects of Tiled before 1.2.

use std::path::Path;

use serde_json::Value;

use super::fields::{self, Fields, expected};
use super::{MapProperties, MapProperty, Reader};
use crate::error::{Fault, Place};
use crate::text::start;

/// About how many bytes a copy takes.
pub(super) fn weight(properties: &MapProperties) -> usize {
    properties.iter().map(|(name, value)| weight_of_one(name, value)).sum()
}

fn weight_of_one(name: &str, value: &MapProperty) -> usize {
    let text = match value {
        MapProperty::Text(text) => text.len(),
        MapProperty::File(path) => path.as_os_str().len(),
        _ => 0,
    };
    128 + name.len() + text
}

impl Reader<'_> {
    /// Those that an element of `file` lists, over a copy of some others.
    pub(super) fn properties(
        &mut self,
        file: &Path,
        listed: &Value,
        inherited: &MapProperties,
    ) -> Result<MapProperties, Fault> {
        self.copies.charge([weight(inherited)])?;
        let mut all = inherited.clone();
        self.add_properties(file, listed, "", &mut all).map(|()| all)
    }

    fn add_properties(
        &mut self,
        file: &Path,
        listed: &Value,
        prefix: &str,
        all: &mut MapProperties,
    ) -> Result<(), Fault> {
        match listed {
            Value::Null => Ok(()),
            Value::Object(members) => members.iter().try_for_each(|(name, value)| {
                self.add_property(file, format!("{prefix}{name}"), "", value, all)
            }),
            Value::Array(list) => list.iter().enumerate().try_for_each(|(index, property)| {
                let property = Fields::of(property).at("properties")?;
                // The items of a list have no names.
                let name = match property.text("name").at("properties")? {
                    "" => format!("{prefix}{index}"),
                    name => format!("{prefix}{name}"),
                };
                let kind = property.text("type").at("properties")?;
                let value =
                    ["properties", "items", "value"].into_iter().find_map(|key| property.get(key));
                self.add_property(file, name, kind, value.unwrap_or(&Value::Null), all)
            }),
            _ => Err(expected("a list", listed)).at("properties"),
        }
    }

    fn add_property(
        &mut self,
        file: &Path,
        name: String,
        kind: &str,
        value: &Value,
        all: &mut MapProperties,
    ) -> Result<(), Fault> {
        self.copies.charge([name.len()])?;
        let has_members = value.as_array().is_some_and(|list| !list.is_empty())
            || value.as_object().is_some_and(|members| !members.is_empty());
        if has_members {
            return self.add_properties(file, value, &(name + "."), all);
        }
        let read = match (kind, value) {
            ("class" | "list", _) | (_, Value::Null | Value::Array(_) | Value::Object(_)) => {
                Ok(MapProperty::Empty)
            }
            ("color" | "file" | "object", _) if value == "" => Ok(MapProperty::Empty),
            ("color", _) => fields::color(value).map(MapProperty::Color),
            ("object", _) => fields::whole(value)
                .map(|id| if id == 0 { MapProperty::Empty } else { MapProperty::Object(id) }),
            ("bool", _) | (_, Value::Bool(_)) => fields::flag(value).map(MapProperty::Bool),
            ("int" | "float", _) | (_, Value::Number(_)) => {
                fields::number(value).map(MapProperty::Number)
            }
            ("file", Value::String(typed)) => Ok(MapProperty::File(self.files.locate(file, typed))),
            (_, Value::String(text)) => Ok(MapProperty::Text(text.clone())),
        };
        let value = read.at(format_args!("property {:?}", start(&name)))?;
        self.copies.charge([weight_of_one(&name, &value)])?;
        all.insert(name, value);
        Ok(())
    }
}
