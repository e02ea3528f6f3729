//! Copies one frame or tile out of a larger picture, so that it has borders of its own in the atlas.

use linefill_draw::Image;

use crate::limits;

/// A rectangle of a picture, and how it becomes an image. Pixels count from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cut {
    /// The rectangle's top left pixel.
    pub corner: [u32; 2],
    /// Its width and height once it is upright.
    pub size: [u32; 2],
    /// Whether it lies in the picture turned a quarter clockwise.
    pub rotated: bool,
    /// Where its top left pixel goes in the new image.
    pub offset: [u32; 2],
    /// The width and height of the new image, the rest of which is clear.
    pub canvas: [u32; 2],
    /// A colour that becomes clear.
    pub clear_color: Option<[u8; 3]>,
}

/// Equal cells in rows, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cells {
    /// The width and height of one.
    pub size: [u32; 2],
    /// The pixels above and to the left of the first.
    pub margin: u32,
    /// The pixels between neighbours.
    pub spacing: u32,
}

impl Cut {
    /// A rectangle as it lies.
    pub fn new(corner: [u32; 2], size: [u32; 2]) -> Self {
        Self { corner, size, rotated: false, offset: [0; 2], canvas: size, clear_color: None }
    }

    /// The new image, or why there is none.
    pub fn apply(&self, picture: &Image) -> Result<Image, String> {
        let wide = |pair: [u32; 2]| pair.map(|side| side as usize);
        let [[left, top], [width, height], offset, canvas, whole] =
            [self.corner, self.size, self.offset, self.canvas, [picture.width(), picture.height()]]
                .map(wide);
        let [across, down] = if self.rotated { [height, width] } else { [width, height] };
        if left + across > whole[0] || top + down > whole[1] {
            return Err(format!(
                "{across} by {down} pixels at {left},{top} reach outside the image of {} by {}",
                whole[0], whole[1]
            ));
        }
        if offset[0] + width > canvas[0] || offset[1] + height > canvas[1] {
            return Err("the trimmed part reaches outside the frame".into());
        }
        limits::IMAGE_PIXELS.allows(canvas).map_err(|fault| fault.cause)?;
        let mut pixels = vec![[0; 4]; canvas[0] * canvas[1]];
        for y in (0..height).filter(|_| width > 0) {
            let row = &mut pixels[(offset[1] + y) * canvas[0] + offset[0]..][..width];
            for (x, pixel) in row.iter_mut().enumerate() {
                let [x, y] = if self.rotated { [height - 1 - y, x] } else { [x, y] };
                let found @ [color @ .., _] = picture.pixels()[(top + y) * whole[0] + left + x];
                *pixel = if Some(color) == self.clear_color { [0; 4] } else { found };
            }
        }
        Image::new(self.canvas[0], self.canvas[1], pixels).ok_or_else(|| "it has no pixels".into())
    }
}

impl Cells {
    /// Cells of a width and height, after a margin and with space between them.
    pub fn new(size: [u32; 2], margin: u32, spacing: u32) -> Self {
        Self { size, margin, spacing }
    }

    /// How many whole columns and rows a picture of some width and height holds.
    pub fn count(&self, picture: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| {
            let room = picture[axis].checked_sub(self.margin.saturating_add(self.size[axis]));
            let room = room.filter(|_| self.size[axis] > 0);
            room.map_or(0, |room| room / self.size[axis].saturating_add(self.spacing) + 1)
        })
    }

    /// One of that picture's cells, if it has so many.
    pub fn cut(&self, picture: [u32; 2], index: u32) -> Option<Cut> {
        let [columns, rows] = self.count(picture);
        let row = index.checked_div(columns).filter(|&row| row < rows)?;
        let edge = |place: u32, side: u32| self.margin + place * side + place * self.spacing;
        Some(Cut::new([edge(index % columns, self.size[0]), edge(row, self.size[1])], self.size))
    }
}
