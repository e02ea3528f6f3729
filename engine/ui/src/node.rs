//! One box of a screen, with the defaults of each kind.
//!
//! All kinds share one struct, and nodes lie in one list in the order of painting, so that a screen
//! is a range of it. Lengths are in the script's units, except `rect` and `cell`.

use glam::Vec2;
use linefill_draw::{ImageId, Rect};

pub(crate) type Color = [u8; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Column,
    Row,
    Panel,
    Text,
    Image,
    Button,
    Slider,
    Bar,
    Field,
}

pub(crate) const KINDS: [(&str, Kind); 9] = [
    ("column", Kind::Column),
    ("row", Kind::Row),
    ("panel", Kind::Panel),
    ("text", Kind::Text),
    ("image", Kind::Image),
    ("button", Kind::Button),
    ("slider", Kind::Slider),
    ("bar", Kind::Bar),
    ("field", Kind::Field),
];

impl Kind {
    pub fn takes_focus(self) -> bool {
        matches!(self, Self::Button | Self::Slider | Self::Field)
    }

    /// Whether children without an anchor follow one another.
    pub fn flows(self) -> bool {
        matches!(self, Self::Column | Self::Row | Self::Button)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Start,
    Center,
    End,
    Stretch,
    Between,
}

/// Where a node lies in its parent, across and then down.
pub(crate) type Anchor = [Align; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Length {
    Units(f32),
    /// Of the parent, from 0 to 1.
    Share(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Picture {
    /// An entry of `Ui::images`.
    Named(usize),
    Given(ImageId),
}

/// A colour and an image that it tints. What is missing is left to the kind's default.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Surface {
    pub color: Option<Color>,
    pub picture: Option<Picture>,
}

/// What the game or the player has set, and so outlives a reload of the script.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overridden {
    pub text: bool,
    pub value: bool,
    pub visible: bool,
    pub enabled: bool,
    pub picture: bool,
    pub color: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub kind: Kind,
    pub id: Option<String>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,

    /// `None` for a node that follows its siblings.
    pub anchor: Option<Anchor>,
    pub offset: Vec2,
    pub size: [Option<Length>; 2],
    pub padding: Vec2,
    pub gap: f32,
    pub grow: f32,
    pub align: Align,
    pub justify: Align,

    pub surface: Surface,
    pub focus_surface: Surface,
    pub outline: Option<Color>,
    pub slice: f32,
    pub slice_scale: f32,
    pub fill_color: Color,
    pub text_color: Color,
    pub focus_text_color: Option<Color>,
    pub shadow: Option<Color>,
    pub text_size: f32,

    pub text: String,
    pub hint: String,
    pub most_characters: usize,
    pub value: f32,
    /// In double precision, so that seven steps of 0.05 give the nearest `f32` to 0.35.
    pub range: [f64; 2],
    pub step: f64,
    pub visible: bool,
    pub enabled: bool,
    pub overridden: Overridden,

    /// In real pixels, from the last layout.
    pub rect: Rect,
    /// The size of one character in real pixels, from the last layout.
    pub cell: Vec2,
}

impl Node {
    pub fn new(kind: Kind, parent: Option<usize>) -> Self {
        let (padding, align, justify) = match kind {
            Kind::Button => (Vec2::new(16.0, 8.0), Align::Center, Align::Center),
            Kind::Field => (Vec2::new(10.0, 8.0), Align::Start, Align::Start),
            Kind::Text => (Vec2::ZERO, Align::Start, Align::Start),
            _ => (Vec2::ZERO, Align::Stretch, Align::Start),
        };
        Self {
            kind,
            id: None,
            parent,
            children: Vec::new(),
            anchor: None,
            offset: Vec2::ZERO,
            size: [None; 2],
            padding,
            gap: 8.0,
            grow: 0.0,
            align,
            justify,
            surface: Surface::default(),
            focus_surface: Surface::default(),
            outline: None,
            slice: 0.0,
            slice_scale: 1.0,
            fill_color: [0xff, 0xc8, 0x57, 0xff],
            text_color: [0xf0, 0xf2, 0xf5, 0xff],
            focus_text_color: None,
            shadow: None,
            text_size: 18.0,
            text: String::new(),
            hint: String::new(),
            most_characters: 64,
            value: 0.0,
            range: [0.0, 1.0],
            step: 0.05,
            visible: true,
            enabled: true,
            overridden: Overridden::default(),
            rect: Rect::default(),
            cell: Vec2::ONE,
        }
    }

    pub fn padding_pixels(&self, scale: f32) -> Vec2 {
        (self.padding * scale).round()
    }

    /// What the padding leaves of `rect`.
    pub fn inner(&self, scale: f32) -> Rect {
        let min = self.rect.min + self.padding_pixels(scale);
        Rect { min, max: (self.rect.max - self.padding_pixels(scale)).max(min) }
    }

    /// How far along its range the value is, from 0 to 1.
    pub fn share(&self) -> f32 {
        let [min, max] = self.range;
        (((f64::from(self.value) - min) / (max - min)) as f32).clamp(0.0, 1.0)
    }

    pub fn set_value(&mut self, value: f64) {
        self.value = value.clamp(self.range[0], self.range[1]) as f32;
    }

    /// The width of a slider's knob in real pixels. Its middle travels the rest of the width.
    pub fn knob_width(&self, scale: f32) -> f32 {
        let inner = self.inner(scale);
        (12.0 * scale).round().min(inner.max.x - inner.min.x)
    }
}
