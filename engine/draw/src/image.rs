//! A picture in memory, in the one format that the engine's edges speak.

use std::fmt;

/// A picture of at least one pixel: sRGB colour, straight alpha, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Returns `None` if a side is zero or there are not `width * height` pixels.
    pub fn new(width: u32, height: u32, pixels: Vec<[u8; 4]>) -> Option<Self> {
        let count = u64::from(width) * u64::from(height);
        (count > 0 && count == pixels.len() as u64).then_some(Self { width, height, pixels })
    }

    /// Eight by eight squares of magenta and black, each of `side` pixels, to mark what is missing.
    #[doc(hidden)]
    pub fn chequer(side: u8) -> Self {
        let (side, colors) = (u32::from(side.max(1)), [[255, 0, 255, 255], [0, 0, 0, 255]]);
        let pixel = |at: u32| colors[((at / (8 * side * side) + at / side) % 2) as usize];
        Self {
            width: 8 * side,
            height: 8 * side,
            pixels: (0..64 * side * side).map(pixel).collect(),
        }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Red, green, blue and alpha of each pixel, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}
