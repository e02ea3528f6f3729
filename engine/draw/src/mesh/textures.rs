//! The pictures of meshes, each kept once for each way in which its bytes are read.

use std::collections::HashMap;
use std::sync::Arc;

use crate::texels::Texels;
use crate::{Image, ScaledDown};

/// A picture in a [`DrawList`](crate::DrawList) that can stand in for a mesh's colour map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextureId {
    pub(crate) list: u64,
    pub(crate) opaque: usize,
    pub(crate) premultiplied: usize,
}

/// A texture as the GPU takes it.
pub struct StoredTexture {
    /// Its mipmaps, largest first.
    pub levels: Vec<Texels>,
    /// Whether its bytes are plain numbers rather than sRGB.
    pub is_linear: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Reading {
    /// sRGB, with alpha ignored.
    Opaque,
    /// sRGB, to be multiplied by alpha.
    Premultiplied,
    Linear,
}

pub(crate) struct Textures {
    /// The first is plain white.
    pub all: Vec<StoredTexture>,
    pub warnings: Vec<ScaledDown>,
    /// By an image's address, which holding it keeps from being used again.
    known: HashMap<(usize, Reading), (Arc<Image>, usize)>,
    most_side: u32,
}

impl Textures {
    pub fn new(most_side: u32) -> Self {
        let levels = vec![Texels { size: [1, 1], data: vec![[255; 4]] }];
        let all = vec![StoredTexture { levels, is_linear: false }];
        Self { all, warnings: Vec::new(), known: HashMap::new(), most_side }
    }

    /// Returns its index.
    pub fn add(&mut self, image: &Arc<Image>, reading: Reading) -> usize {
        let key = (Arc::as_ptr(image).addr(), reading);
        if let Some(&(_, index)) = self.known.get(&key) {
            return index;
        }
        let is_solid = || image.pixels().iter().all(|pixel| pixel[3] == 255);
        let index = match reading {
            Reading::Premultiplied if is_solid() => self.add(image, Reading::Opaque),
            Reading::Premultiplied => self.store::<false>(Texels::premultiplied(image)),
            Reading::Opaque => self.store::<false>(Texels::opaque(image)),
            Reading::Linear => self.store::<true>(Texels::opaque(image)),
        };
        self.known.insert(key, (image.clone(), index));
        index
    }

    fn store<const LINEAR: bool>(&mut self, texels: Texels) -> usize {
        let texels = texels.fitted::<LINEAR>([self.most_side; 2], &mut self.warnings);
        self.all.push(StoredTexture { levels: texels.with_mipmaps::<LINEAR>(), is_linear: LINEAR });
        self.all.len() - 1
    }
}
