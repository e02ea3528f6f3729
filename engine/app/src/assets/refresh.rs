//! Gives images new pixels under their old ids, so that whatever shows them shows the change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use linefill_draw::Image;

use super::parts::{self, Part};
use super::{Asset, Assets, Item};
use crate::Error;
use crate::files::paths;

#[derive(Default)]
pub(crate) struct Refreshed {
    /// A file whose old pixels were in use, and are gone.
    pub replaced: Option<PathBuf>,
    /// Each file whose images were left as they were, and why.
    pub failures: BTreeMap<PathBuf, Error>,
}

impl Assets {
    /// Decodes again each image that comes from one of these files. The parts of one file change
    /// together or not at all.
    pub(crate) fn refresh_images(&mut self, changed: &BTreeSet<PathBuf>) -> Refreshed {
        changed.iter().for_each(|file| self.cache.forget_image(file));
        let (before, mut refreshed) = (self.stock.clone(), Refreshed::default());
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for (number, item) in (0..).zip(before.images.items()) {
            let Some(item @ Item { path: Some(path), .. }) = item else { continue };
            by_file.entry(parts::file_of(path)).or_default().push((number, path, item));
        }
        for (file, images) in by_file {
            if !changed.contains(file) && !self.is_frame_in(images[0].1, changed) {
                continue;
            }
            let decoded = images.iter().map(|(_, path, _)| Image::decode(self, path));
            let decoded = match decoded.collect::<Result<Vec<_>, _>>() {
                Ok(decoded) => decoded,
                Err(error) => {
                    refreshed.failures.insert(file.into(), error);
                    continue;
                }
            };
            for ((number, _, old), new) in images.into_iter().zip(decoded) {
                let is_same = old.data.width() == new.width() && old.data.pixels() == new.pixels();
                if old.is_awaited || !is_same {
                    Arc::make_mut(&mut self.stock).images.replace(number, new);
                }
                if !old.is_awaited && !is_same {
                    refreshed.replaced = Some(file.into());
                }
            }
        }
        refreshed
    }

    /// Whether an image is a frame of a sheet that has a picture among some files.
    fn is_frame_in(&mut self, image: &Path, files: &BTreeSet<PathBuf>) -> bool {
        let Some((sheet, Part::Frame(_))) = parts::split(image) else { return false };
        let is_among =
            |typed: &String| files.contains(&paths::absolute(&parts::picture_path(sheet, typed)));
        self.layout(sheet).is_ok_and(|layout| layout.pictures.iter().any(is_among))
    }
}
