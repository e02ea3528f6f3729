//! Pictures as the GPU holds them, and their mipmaps.
//!
//! Colour is multiplied by alpha in linear light and then stored as sRGB. Averaging such texels
//! gives no weight to the colour of transparent ones, so filtering leaves no dark fringe.

use glam::Vec4;

use crate::color::{SRGB, premultiplied_linear};
use crate::{Image, ScaledDown};

/// A picture of premultiplied sRGB texels, or of plain numbers, top row first.
#[derive(Clone)]
pub struct Texels {
    /// Width and height.
    pub size: [u32; 2],
    /// Red, green, blue and alpha of each texel.
    pub data: Vec<[u8; 4]>,
}

impl Texels {
    pub(crate) fn premultiplied(image: &Image) -> Self {
        Self::converted(image, |pixel| match pixel[3] {
            255 => pixel,
            0 => [0; 4],
            _ => SRGB.encode(premultiplied_linear(pixel)),
        })
    }

    pub(crate) fn opaque(image: &Image) -> Self {
        Self::converted(image, |[red, green, blue, _]| [red, green, blue, 255])
    }

    fn converted(image: &Image, convert: impl Fn([u8; 4]) -> [u8; 4]) -> Self {
        let data = image.pixels().iter().copied().map(convert).collect();
        Self { size: [image.width(), image.height()], data }
    }

    /// The picture with straight alpha, or `None` if its size is zero or disagrees with its data.
    pub fn into_image(mut self) -> Option<Image> {
        for texel in self.data.iter_mut().filter(|texel| (1..255).contains(&texel[3])) {
            let [red, green, blue, alpha] = SRGB.decode(*texel);
            *texel = SRGB.encode([red / alpha, green / alpha, blue / alpha, alpha]);
        }
        Image::new(self.size[0], self.size[1], self.data)
    }

    /// Shrinks the picture, if it must, to at most `limit`, keeping its shape.
    pub(crate) fn fitted<const LINEAR: bool>(
        self,
        limit: [u32; 2],
        warnings: &mut Vec<ScaledDown>,
    ) -> Self {
        let room = |axis: usize| f64::from(limit[axis]) / f64::from(self.size[axis]);
        let scale = room(0).min(room(1));
        if scale >= 1.0 {
            return self;
        }
        let to = self.size.map(|side| ((f64::from(side) * scale).round() as u32).max(1));
        warnings.push(ScaledDown { from: self.size, to });
        self.shrunk::<LINEAR>(to)
    }

    /// This picture, then each half as large as the last, rounded down, to a single texel.
    pub(crate) fn with_mipmaps<const LINEAR: bool>(self) -> Vec<Self> {
        let mut levels = vec![self];
        while let Some(last) = levels.last().filter(|last| last.size != [1, 1]) {
            levels.push(last.shrunk::<LINEAR>(last.size.map(|side| (side / 2).max(1))));
        }
        levels
    }

    /// Each new texel is the mean of the area that it covers, so odd sizes do not shift. With `LINEAR`,
    /// the bytes are plain numbers.
    fn shrunk<const LINEAR: bool>(&self, size: [u32; 2]) -> Self {
        let srgb = &*SRGB;
        let decode =
            |texel: [u8; 4]| if LINEAR { texel.map(f32::from) } else { srgb.decode(texel) };
        let encode = |mean: [f32; 4]| {
            if LINEAR { mean.map(|it| (it + 0.5) as u8) } else { srgb.encode(mean) }
        };
        let width = self.size[0] as usize;
        let mut data = Vec::with_capacity(size[0] as usize * size[1] as usize);
        let mut row = vec![Vec4::ZERO; width];
        for y in 0..size[1] {
            row.fill(Vec4::ZERO);
            for (source, weight) in covered(y, size[1], self.size[1]) {
                for (sum, &texel) in row.iter_mut().zip(&self.data[source * width..]) {
                    *sum += Vec4::from(decode(texel)) * weight;
                }
            }
            data.extend((0..size[0]).map(|x| {
                let shares = covered(x, size[0], self.size[0]);
                encode(shares.map(|(source, weight)| row[source] * weight).sum::<Vec4>().into())
            }));
        }
        Self { size, data }
    }
}

/// The texels among `old` that texel `index` of `new` covers, with weights that sum to 1.
fn covered(index: u32, new: u32, old: u32) -> impl Iterator<Item = (usize, f32)> {
    let [index, new, old] = [index, new, old].map(u64::from);
    let (start, end) = (index * old, (index + 1) * old);
    (start / new..end.div_ceil(new)).map(move |source| {
        let overlap = end.min((source + 1) * new) - start.max(source * new);
        (source as usize, overlap as f32 / old as f32)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_mipmap_is_the_mean_in_linear_light() {
        let mut pixels = vec![[0, 0, 0, 255]; 35];
        pixels[28..].fill([255; 4]);
        let levels =
            Texels::premultiplied(&Image::new(7, 5, pixels).unwrap()).with_mipmaps::<false>();
        let sizes: Vec<_> = levels.iter().map(|level| level.size).collect();
        assert_eq!(sizes, [[7, 5], [3, 2], [1, 1]]);
        // One row of five is white, and a fifth of full light is sRGB 124.
        assert_eq!(levels[2].data, [[124, 124, 124, 255]]);
    }

    #[test]
    fn transparent_texels_lend_no_colour() {
        let image = Image::new(2, 1, vec![[255, 0, 0, 255], [0, 255, 0, 0]]).unwrap();
        let mean = Texels::premultiplied(&image).with_mipmaps::<false>().remove(1);
        assert_eq!(mean.into_image().unwrap().pixels(), [[255, 0, 0, 128]]);
    }
}
