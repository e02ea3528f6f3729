//! How a level presents itself.

use linefill_draw::ImageId;
use linefill_ecs::Resource;

use crate::sprite::ImageName;

/// The resource by which a level gives its name and picture, for a lobby to show.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct LevelCard {
    /// With none, the level goes by its file's name.
    pub name: String,
    thumbnail: Option<ImageName>,
}

impl LevelCard {
    /// A picture of it, 16 wide to 9 high. In a level it is the path `thumbnail`.
    pub fn thumbnail(&self) -> Option<ImageId> {
        self.thumbnail.map(|name| name.0)
    }
}
