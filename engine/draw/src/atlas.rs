//! Packs images into the layers of texture arrays, so that one draw can show them all.
//!
//! Hardware mipmaps would blend neighbours together. So the arrays have none: each image's cell
//! holds its own mipmaps, in a column to its right, each inside a border of its own edge texels.
//! Nothing bleeds at any distance, and the shader finds a level by arithmetic.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::texels::Texels;
use crate::{DrawError, Image, Limits, ScaledDown};

/// An instance has 18 bits for its image.
pub(crate) const MAX_IMAGES: usize = 1 << 18;
/// The largest allocation that every Vulkan device allows.
const MAX_ARRAY_BYTES: u64 = 1 << 30;

/// An image in a [`DrawList`](crate::DrawList). Ids count up from 1 in the order of adding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ImageId(pub(crate) u32);

impl ImageId {
    /// Plain white, which every list has.
    pub const WHITE: Self = Self(0);

    /// The id of the image that a list was given after `earlier` others, for code that names
    /// images without holding the list. A sprite whose image is missing is plain white.
    #[doc(hidden)]
    pub const fn nth(earlier: u32) -> Self {
        Self(if earlier < MAX_IMAGES as u32 - 1 { earlier + 1 } else { 0 })
    }

    /// 0 for [`WHITE`](Self::WHITE), then 1 for the first image added, and so on.
    #[doc(hidden)]
    pub const fn number(self) -> u32 {
        self.0
    }
}

/// Where an image lies: one entry of the table that the sprite shader reads.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Region {
    /// The top left texel of the full-size level.
    pub corner: [u16; 2],
    /// The width and height of that level.
    pub size: [u16; 2],
    /// The layer of the array.
    pub layer: u16,
    /// The number of its smallest mipmap.
    pub last_level: u16,
    /// The texture array.
    pub array: u32,
}

const _: () = assert!(size_of::<Region>() == 16);

/// One image with its mipmaps and borders, ready to copy into a texture array.
pub struct Cell {
    /// The texture array.
    pub array: usize,
    /// The layer of that array.
    pub layer: u32,
    /// Where the top left texel goes.
    pub corner: [u32; 2],
    /// What to copy.
    pub texels: Texels,
    /// How many cells had been added or rewritten once this one last was.
    pub revision: u64,
}

/// The dimensions of a texture array. Only its layers ever grow.
#[derive(Clone, Copy, Debug)]
pub struct ArrayShape {
    /// The width and height of a layer.
    pub size: [u32; 2],
    /// The layers in use.
    pub layers: u32,
    /// The most layers that it will ever have.
    pub max_layers: u32,
}

/// A strip across a layer, filled from the left with cells of about one height.
struct Shelf {
    array: usize,
    layer: u32,
    next: [u32; 2],
    height: u32,
}

pub(crate) struct Atlas {
    limits: Limits,
    pub arrays: Vec<ArrayShape>,
    pub regions: Vec<Region>,
    pub cells: Vec<Cell>,
    /// That of the latest cell to be added or rewritten.
    pub revision: u64,
    shelves: Vec<Shelf>,
    /// For each layer of each array, the first row below its shelves.
    floors: Vec<Vec<u32>>,
}

impl Atlas {
    pub fn new(limits: Limits) -> Self {
        let (arrays, regions, cells, shelves, floors) = Default::default();
        let mut atlas = Self { limits, arrays, regions, cells, revision: 0, shelves, floors };
        let white = atlas.pack(&[Texels { size: [1, 1], data: vec![[255; 4]] }]);
        atlas.regions.push(white);
        atlas
    }

    pub fn add(
        &mut self,
        image: &Image,
        warnings: &mut Vec<ScaledDown>,
    ) -> Result<ImageId, DrawError> {
        if self.regions.len() == MAX_IMAGES {
            return Err(DrawError::TooManyImages);
        }
        // The mipmaps take half the width again, and at most three more rows for each level.
        let side = self.limits.image_side;
        let texels =
            Texels::premultiplied(image).fitted::<false>([(side - 4) * 2 / 3, side - 48], warnings);
        let region = self.pack(&texels.with_mipmaps::<false>());
        self.regions.push(region);
        Ok(ImageId(self.regions.len() as u32 - 1))
    }

    /// An unknown image is white, as in the shader.
    pub fn region(&self, image: ImageId) -> Region {
        *self.regions.get(image.0 as usize).unwrap_or(&self.regions[0])
    }

    /// Stores a picture and its mipmaps, if it has any, without giving it an id.
    pub fn pack(&mut self, levels: &[Texels]) -> Region {
        let texels = compose(levels);
        let (array, layer, corner) = self.find_room(texels.size);
        self.revision += 1;
        self.cells.push(Cell { array, layer, corner, texels, revision: self.revision });
        Region {
            corner: corner.map(|edge| edge as u16 + 1),
            size: levels[0].size.map(|side| side as u16),
            layer: layer as u16,
            last_level: levels.len() as u16 - 1,
            array: array as u32,
        }
    }

    /// Gives a cell that has no mipmaps another picture of the same size.
    pub fn rewrite(&mut self, cell: usize, picture: Texels) {
        self.revision += 1;
        (self.cells[cell].texels, self.cells[cell].revision) = (compose(&[picture]), self.revision);
    }

    fn find_room(&mut self, cell: [u32; 2]) -> (usize, u32, [u32; 2]) {
        let Limits { layer_side, image_side, .. } = self.limits;
        let size = cell.map(|side| side.next_power_of_two().clamp(layer_side, image_side));
        // Eight shelf heights to each doubling waste at most an eighth of a shelf.
        let height = cell[1].next_multiple_of((cell[1].next_power_of_two() / 16).max(1));
        let height = height.min(size[1]);
        let open = self.shelves.iter().rposition(|shelf| {
            shelf.height == height
                && shelf.next[0] + cell[0] <= size[0]
                && self.arrays[shelf.array].size == size
        });
        let index = open.unwrap_or_else(|| self.add_shelf(size, height));
        let shelf = &mut self.shelves[index];
        let corner = shelf.next;
        shelf.next[0] += cell[0];
        (shelf.array, shelf.layer, corner)
    }

    fn add_shelf(&mut self, size: [u32; 2], height: u32) -> usize {
        let fits = |floor: &u32| floor + height <= size[1];
        let roomy = self.arrays.iter().zip(&self.floors).position(|(shape, floors)| {
            shape.size == size && (shape.layers < shape.max_layers || floors.iter().any(fits))
        });
        let array = roomy.unwrap_or_else(|| {
            let affordable = MAX_ARRAY_BYTES / (4 * u64::from(size[0]) * u64::from(size[1]));
            let max_layers = self.limits.array_layers.min(affordable as u32);
            self.arrays.push(ArrayShape { size, layers: 0, max_layers });
            self.floors.push(Vec::new());
            self.arrays.len() - 1
        });
        let floors = &mut self.floors[array];
        let layer = floors.iter().position(fits).unwrap_or_else(|| {
            self.arrays[array].layers += 1;
            floors.push(0);
            floors.len() - 1
        });
        self.shelves.push(Shelf { array, layer: layer as u32, next: [0, floors[layer]], height });
        floors[layer] += height;
        self.shelves.len() - 1
    }
}

/// Where a level's border starts in its cell. `sample_level` in the sprite shader is its twin.
fn level_corner([width, height]: [u32; 2], level: usize) -> [u32; 2] {
    match level.checked_sub(1) {
        None => [0, 0],
        Some(above) => [width + 2, height - (height >> above) + 3 * above as u32],
    }
}

fn compose(levels: &[Texels]) -> Texels {
    let corners = (0..levels.len()).map(|level| level_corner(levels[0].size, level));
    let placed = corners.zip(levels);
    let size = placed.clone().fold([0, 0], |size, (corner, level)| {
        [0, 1].map(|axis| size[axis].max(corner[axis] + level.size[axis] + 2))
    });
    let mut data = vec![[0; 4]; size[0] as usize * size[1] as usize];
    for ([left, top], level) in placed {
        let [width, height] = level.size.map(|side| side as usize);
        for y in 0..height + 2 {
            let source = &level.data[(y.clamp(1, height) - 1) * width..][..width];
            let row = &mut data[(top as usize + y) * size[0] as usize + left as usize..];
            row[0] = source[0];
            row[1..=width].copy_from_slice(source);
            row[width + 1] = source[width - 1];
        }
    }
    Texels { size, data }
}

#[cfg(test)]
mod tests {
    use linefill_base::Random;

    use super::*;

    fn plain(width: u32, height: u32) -> Image {
        Image::new(width, height, vec![[255; 4]; (width * height) as usize]).unwrap()
    }

    #[test]
    fn cells_of_every_size_stay_inside_their_layers_and_apart() {
        let limits =
            Limits { image_side: 700, layer_side: 256, array_layers: 8, ..Limits::default() };
        let (mut atlas, mut warnings) = (Atlas::new(limits), Vec::new());
        let mut random = Random::new(1);
        for index in 0..5000 {
            let most = if index % 100 == 0 { 900 } else { 40 };
            let [width, height] = [0; 2].map(|_| 1 + random.below(most) as u32);
            let before = warnings.len();
            let id = atlas.add(&plain(width, height), &mut warnings).unwrap();
            assert_eq!(id, ImageId::nth(index));
            assert_eq!(warnings.len() > before, width > 464 || height > 652);
        }
        assert!(atlas.arrays.iter().all(|shape| shape.layers <= 8));
        let area = |shape: &ArrayShape| (shape.size[0] * shape.size[1] * shape.layers) as usize;
        let mut taken: Vec<_> = atlas.arrays.iter().map(|shape| vec![false; area(shape)]).collect();
        for Cell { array, layer, corner: [left, top], texels, .. } in &atlas.cells {
            let [width, height] = atlas.arrays[*array].size;
            assert!(left + texels.size[0] <= width && top + texels.size[1] <= height);
            for y in *top..top + texels.size[1] {
                let start = ((layer * height + y) * width + left) as usize;
                let row = &mut taken[*array][start..][..texels.size[0] as usize];
                assert!(!row.contains(&true));
                row.fill(true);
            }
        }
        let small = &taken[0];
        assert!(small.iter().filter(|&&texel| texel).count() > small.len() * 3 / 4);
    }

    #[test]
    fn the_levels_of_a_cell_never_overlap() {
        for size in (1..40).flat_map(|width| (1..40).map(move |height| (width, height))) {
            let levels = Texels::opaque(&plain(size.0, size.1)).with_mipmaps::<false>();
            let bordered = levels.iter().map(|level| (level.size[0] + 2) * (level.size[1] + 2));
            let written = compose(&levels).data.iter().filter(|texel| texel[3] == 255).count();
            assert_eq!(written as u32, bordered.sum::<u32>(), "{size:?}");
        }
    }
}
