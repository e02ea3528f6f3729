//! What differs between loading an image and loading a model.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use linefill_draw::Image;
use linefill_import::{Cache, ImportError, Model};

use super::{Assets, Decoded, Shelf, Stock, parts};
use crate::Error;
use crate::files::paths;

/// A kind of asset.
pub(crate) trait Asset: Sized {
    fn shelf(stock: &mut Stock) -> &mut Shelf<Self>;
    fn decoded(decoded: &mut Decoded) -> &mut HashMap<PathBuf, Arc<Self>>;
    fn from_file(cache: &mut Cache, path: &Path) -> Result<Arc<Self>, ImportError>;
    fn from_bytes(cache: &mut Cache, name: &str, bytes: &[u8]) -> Result<Arc<Self>, ImportError>;

    /// The one way of writing its path.
    fn full_path(_: &mut Assets, path: &Path) -> Result<PathBuf, Error> {
        Ok(paths::absolute(path))
    }

    fn decode(assets: &mut Assets, path: &Path) -> Result<Arc<Self>, Error> {
        assets.whole(path)
    }
}

macro_rules! asset {
    ($type:ty, $shelf:ident, $from_file:ident, $from_bytes:ident, { $($more:item)* }) => {
        impl Asset for $type {
            fn shelf(stock: &mut Stock) -> &mut Shelf<Self> {
                &mut stock.$shelf
            }

            fn decoded(decoded: &mut Decoded) -> &mut HashMap<PathBuf, Arc<Self>> {
                &mut decoded.$shelf
            }

            fn from_file(cache: &mut Cache, path: &Path) -> Result<Arc<Self>, ImportError> {
                cache.$from_file(path)
            }

            fn from_bytes(
                cache: &mut Cache,
                name: &str,
                bytes: &[u8],
            ) -> Result<Arc<Self>, ImportError> {
                cache.$from_bytes(name, bytes)
            }

            $($more)*
        }
    };
}
asset!(Model, models, model, model_from_bytes, {});
asset!(Image, images, image, image_from_bytes, {
    fn full_path(assets: &mut Assets, path: &Path) -> Result<PathBuf, Error> {
        assets.full_image_path(path)
    }

    fn decode(assets: &mut Assets, path: &Path) -> Result<Arc<Self>, Error> {
        match parts::split(path) {
            Some((file, part)) => assets.cut_out(file, part).map(Arc::new),
            None => assets.whole(path),
        }
    }
});
