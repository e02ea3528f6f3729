//! Pixel art: small pictures that are typed or drawn, and combined. The origin is the top left.

use image::{Rgba, RgbaImage};

use crate::palette::{CLEAR, Color, color};

#[derive(Clone)]
pub struct Pixels(pub RgbaImage);

impl Pixels {
    pub fn new(width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |_, _| CLEAR)
    }

    pub fn from_fn(width: i32, height: i32, mut pixel: impl FnMut(i32, i32) -> Color) -> Self {
        Self(RgbaImage::from_fn(width as u32, height as u32, |x, y| {
            Rgba(pixel(x as i32, y as i32))
        }))
    }

    /// Rows of the palette's letters, with white space between them.
    pub fn typed(text: &str) -> Self {
        let rows = Vec::from_iter(text.split_whitespace().map(str::as_bytes));
        assert!(rows.iter().all(|row| row.len() == rows[0].len()), "uneven rows in {text}");
        let letter = |x: i32, y: i32| color(rows[y as usize][x as usize].into());
        Self::from_fn(rows[0].len() as i32, rows.len() as i32, letter)
    }

    /// An ellipse that fills its picture.
    pub fn oval(width: i32, height: i32, color: Color) -> Self {
        let reach = |at: i32, side: i32| ((2 * at + 1 - side) as f32 / side as f32).powi(2);
        Self::from_fn(width, height, |x, y| {
            if reach(x, width) + reach(y, height) <= 1.0 { color } else { CLEAR }
        })
    }

    pub fn width(&self) -> i32 {
        self.0.width() as i32
    }

    pub fn height(&self) -> i32 {
        self.0.height() as i32
    }

    /// All that lies outside is clear.
    pub fn get(&self, x: i32, y: i32) -> Color {
        self.0.get_pixel_checked(x as u32, y as u32).map_or(CLEAR, |pixel| pixel.0)
    }

    /// With another picture over it, whose top left is at `x` and `y`.
    pub fn with(&self, over: &Self, left: i32, top: i32) -> Self {
        self.map(|x, y, under| match over.get(x - left, y - top) {
            CLEAR => under,
            pixel => pixel,
        })
    }

    pub fn with_box(&self, [x, y, width, height]: [i32; 4], color: Color) -> Self {
        self.with(&Self::from_fn(width, height, |_, _| color), x, y)
    }

    pub fn map(&self, mut pixel: impl FnMut(i32, i32, Color) -> Color) -> Self {
        Self::from_fn(self.width(), self.height(), |x, y| pixel(x, y, self.get(x, y)))
    }

    /// One pixel larger on every side, with an outline there.
    pub fn outlined(&self, line: Color) -> Self {
        Self::from_fn(self.width() + 2, self.height() + 2, |x, y| {
            let mut beside = [(0, 1), (2, 1), (1, 0), (1, 2)].into_iter();
            match self.get(x - 1, y - 1) {
                CLEAR if beside.any(|(left, up)| self.get(x - left, y - up) != CLEAR) => line,
                pixel => pixel,
            }
        })
    }

    pub fn silhouette(&self, color: Color) -> Self {
        self.map(|_, _, pixel| if pixel == CLEAR { CLEAR } else { color })
    }

    /// With each colour of `from` replaced by the one at the same place in `to`, both as letters.
    pub fn recolored(&self, from: &str, to: &str) -> Self {
        self.map(|_, _, pixel| {
            let mut pairs = from.chars().map(color).zip(to.chars().map(color));
            pairs.find(|&(old, _)| old == pixel).map_or(pixel, |(_, new)| new)
        })
    }

    pub fn resized(&self, width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |x, y| {
            self.get(
                (2 * x + 1) * self.width() / (2 * width),
                (2 * y + 1) * self.height() / (2 * height),
            )
        })
    }
}
