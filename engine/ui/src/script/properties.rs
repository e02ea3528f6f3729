//! Which keys each kind of node takes, and what their values may be.

use glam::Vec2;
use mlua::Value;

use crate::node::Align::{Between, Center, End, Start, Stretch};
use crate::node::{Align, Anchor, Color, Kind, Length, Node, Picture};
use crate::ui::NamedImage;

const MOST_TEXT_BYTES: usize = 8192;
const MOST_UNITS: f64 = 100_000.0;
const MOST_VALUE: f64 = 1e9;

const EVERY_NODE: &str =
    "id anchor offset width height grow padding color image slice slice_scale visible enabled";

const ANCHORS: [(&str, Anchor); 10] = [
    ("top_left", [Start, Start]),
    ("top", [Center, Start]),
    ("top_right", [End, Start]),
    ("left", [Start, Center]),
    ("center", [Center, Center]),
    ("right", [End, Center]),
    ("bottom_left", [Start, End]),
    ("bottom", [Center, End]),
    ("bottom_right", [End, End]),
    ("fill", [Stretch, Stretch]),
];
const ALIGNS: [(&str, Align); 4] =
    [("start", Start), ("center", Center), ("end", End), ("stretch", Stretch)];
const JUSTIFIES: [(&str, Align); 4] =
    [("start", Start), ("center", Center), ("end", End), ("between", Between)];

/// The error is what was expected.
type Parsed<T> = Result<T, String>;

fn own_keys(kind: Kind) -> &'static str {
    match kind {
        Kind::Column | Kind::Row => "gap align justify",
        Kind::Panel | Kind::Image => "",
        Kind::Text => "size align shadow",
        Kind::Button => {
            "size shadow gap align justify text_color focus_text_color focus_color focus_image \
             outline"
        }
        Kind::Slider => "min max step value fill_color knob_color focus_color focus_image outline",
        Kind::Bar => "min max value fill_color",
        Kind::Field => {
            "text hint most size shadow text_color focus_text_color caret_color focus_color \
             focus_image outline"
        }
    }
}

/// `first` is the node's entry without a key: its words, or an image's name.
pub(super) fn apply(
    node: &mut Node,
    first: Option<&Value>,
    named: &[(String, Value)],
    images: &mut Vec<NamedImage>,
) -> Result<(), String> {
    let wrong = |key: &str, expected, value| {
        format!("{key}: expected {expected}, found {}", describe(value))
    };
    if let Some(value) = first {
        let key = if node.kind == Kind::Image { "image" } else { "text" };
        set(node, key, value, images).map_err(|expected| wrong(key, expected, value))?;
    }
    let keys: Vec<&str> =
        own_keys(node.kind).split_whitespace().chain(EVERY_NODE.split(' ')).collect();
    for (key, value) in named {
        if !keys.contains(&key.as_str()) {
            return Err(format!("unknown key `{key}`; expected one of {}", keys.join(", ")));
        }
        set(node, key, value, images).map_err(|expected| wrong(key, expected, value))?;
    }

    let given = |key: &str| named.iter().find(|entry| entry.0 == key).map(|entry| &entry.1);
    let [min, max] = node.range;
    if min >= max {
        return Err(format!("expected `min` below `max`, found {min} and {max}"));
    }
    if given("step").is_none() {
        node.step = (max - min) / 20.0;
    }
    node.set_value(match given("value") {
        Some(value) => number(value, min, max).map_err(|range| wrong("value", range, value))?,
        None if node.kind == Kind::Bar => max,
        None => min,
    });
    if node.kind == Kind::Field {
        crate::field::tidy(&mut node.text, node.most_characters);
    }
    Ok(())
}

fn set(node: &mut Node, key: &str, value: &Value, images: &mut Vec<NamedImage>) -> Parsed<()> {
    let within = |least, most| number(value, least, most).map(|number| number as f32);
    match key {
        "id" => node.id = Some(words(value)?),
        "anchor" => node.anchor = Some(one_of(value, &ANCHORS)?),
        "offset" => node.offset = pair(value, -MOST_UNITS).ok_or("two numbers, as in {0, -20}")?,
        "width" => node.size[0] = Some(length(value)?),
        "height" => node.size[1] = Some(length(value)?),
        "grow" => node.grow = within(0.0, MOST_UNITS)?,
        "gap" => node.gap = within(0.0, MOST_UNITS)?,
        "padding" => {
            let padding = within(0.0, MOST_UNITS).map(Vec2::splat).ok().or(pair(value, 0.0));
            node.padding = padding.ok_or("a number from 0 up, or two as in {16, 8}")?;
        }
        "align" => node.align = one_of(value, &ALIGNS)?,
        "justify" => node.justify = one_of(value, &JUSTIFIES)?,
        "color" => node.surface.color = Some(color(value)?),
        "image" => node.surface.picture = Some(picture(value, images)?),
        "focus_color" => node.focus_surface.color = Some(color(value)?),
        "focus_image" => node.focus_surface.picture = Some(picture(value, images)?),
        "outline" => node.outline = Some(color(value)?),
        "slice" => node.slice = within(0.0, 4096.0)?,
        "slice_scale" => node.slice_scale = within(0.01, 100.0)?,
        "fill_color" | "caret_color" => node.fill_color = color(value)?,
        "text_color" | "knob_color" => node.text_color = color(value)?,
        "focus_text_color" => node.focus_text_color = Some(color(value)?),
        "shadow" => node.shadow = Some(color(value)?),
        "size" => node.text_size = within(1.0, 192.0)?,
        "text" => node.text = words(value)?,
        "hint" => node.hint = words(value)?.replace(char::is_control, " "),
        "most" => node.most_characters = within(1.0, 4096.0)? as usize,
        "min" => node.range[0] = number(value, -MOST_VALUE, MOST_VALUE)?,
        "max" => node.range[1] = number(value, -MOST_VALUE, MOST_VALUE)?,
        "step" => node.step = number(value, 1e-6, MOST_VALUE)?,
        "visible" => node.visible = value.as_boolean().ok_or("true or false")?,
        "enabled" => node.enabled = value.as_boolean().ok_or("true or false")?,
        // `value` waits until the range is known.
        _ => {}
    }
    Ok(())
}

pub(super) fn describe(value: &Value) -> String {
    match value {
        Value::String(text) => {
            let bytes = text.as_bytes();
            let start = String::from_utf8_lossy(&bytes[..bytes.len().min(60)]);
            format!("{start:?}{}", if bytes.len() > 60 { "..." } else { "" })
        }
        Value::Nil => "nothing".to_owned(),
        Value::Boolean(truth) => truth.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Number(number) => number.to_string(),
        other => format!("a {}", other.type_name()),
    }
}

fn number(value: &Value, least: f64, most: f64) -> Parsed<f64> {
    let number = value.as_number().or(value.as_integer().map(|whole| whole as f64));
    let number = number.filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("a number from {least} to {most}"))
}

fn pair(value: &Value, least: f64) -> Option<Vec2> {
    let table = value.as_table().filter(|table| table.raw_len() == 2)?;
    let part = |at: i32| number(&table.raw_get(at).ok()?, least, MOST_UNITS).ok();
    Some(Vec2::new(part(1)? as f32, part(2)? as f32))
}

fn words(value: &Value) -> Parsed<String> {
    match value {
        Value::String(text) if text.as_bytes().len() <= MOST_TEXT_BYTES => {
            text.to_str().map(|text| text.to_owned()).map_err(|_| "whole UTF-8 characters".into())
        }
        Value::Integer(_) | Value::Number(_) => Ok(describe(value)),
        _ => Err(format!("a string of at most {MOST_TEXT_BYTES} bytes")),
    }
}

fn one_of<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Parsed<T> {
    let given = words(value).unwrap_or_default();
    choices.iter().find(|choice| choice.0 == given).map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| format!("{:?}", choice.0)).collect();
        format!("one of {}", names.join(", "))
    })
}

fn length(value: &Value) -> Parsed<Length> {
    let share = || {
        let percent: f32 = words(value).ok()?.trim().strip_suffix('%')?.trim().parse().ok()?;
        (0.0..=1000.0).contains(&percent).then_some(Length::Share(percent / 100.0))
    };
    number(value, 0.0, MOST_UNITS)
        .map(|units| Length::Units(units as f32))
        .or_else(|range| share().ok_or(format!("{range}, or a share such as \"50%\"")))
}

fn color(value: &Value) -> Parsed<Color> {
    let parsed = || {
        let text = words(value).ok()?;
        let digits = text.trim().strip_prefix('#')?.chars().map(|digit| digit.to_digit(16));
        let digits: Vec<u32> = digits.collect::<Option<_>>()?;
        let channel = |at: usize| match digits.len() {
            3 | 4 => Some(digits.get(at).map_or(255, |digit| digit * 17) as u8),
            6 | 8 => {
                Some(digits.get(2 * at..2 * at + 2).map_or(255, |two| two[0] * 16 + two[1]) as u8)
            }
            _ => None,
        };
        Some([channel(0)?, channel(1)?, channel(2)?, channel(3)?])
    };
    parsed().ok_or_else(|| "a colour as \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"".to_owned())
}

fn picture(value: &Value, images: &mut Vec<NamedImage>) -> Parsed<Picture> {
    let name = words(value).ok().filter(|name| value.is_string() && !name.is_empty());
    let name = name.ok_or("an image's name")?;
    let known = images.iter().position(|image| image.name == name);
    Ok(Picture::Named(known.unwrap_or_else(|| {
        images.push(NamedImage { name, bound: None });
        images.len() - 1
    })))
}
