//! What can go wrong while a draw list is filled.

use std::fmt;

/// Why something could not be added to a draw list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// Every [`ImageId`](crate::ImageId) is taken.
    #[error("a draw list holds at most {} images", crate::atlas::MAX_IMAGES)]
    TooManyImages,
    /// A mesh's arrays disagree with each other, or it is too large to draw.
    #[error("cannot draw this mesh: {0}")]
    BadMesh(String),
    /// A [`MeshId`](crate::MeshId) or [`TextureId`](crate::TextureId) that this list did not give out.
    #[error("the mesh or its texture belongs to another draw list")]
    UnknownMesh,
    /// A frame has more of something than a shader can read.
    #[error("a frame can have at most {most} {what}")]
    TooMany {
        /// What there are too many of.
        what: &'static str,
        /// The limit.
        most: usize,
    },
    /// A sprite column has fewer blocks than its keys call for.
    #[error("the {column} column has {blocks} blocks of eight, too few for {rows} sprites")]
    ShortColumn {
        /// The field of [`SpriteColumns`](crate::SpriteColumns).
        column: &'static str,
        /// Its length.
        blocks: usize,
        /// The number of keys.
        rows: usize,
    },
    /// [`View::sprites_to_clip`](crate::View::sprites_to_clip) changed after sprites were added.
    #[error("sprites are culled as they are added, so set the frame's camera before the first")]
    LateCamera,
    /// One frame's sprites or skinned vertices would pass the limit of 1 GiB.
    #[error("a frame needs {} MiB for its {what}, and the limit is 1024; use fewer entities or a smaller model", bytes >> 20)]
    FrameTooLarge {
        /// What there is too much of.
        what: &'static str,
        /// The size that was needed.
        bytes: usize,
    },
    /// One of the frame's buffers could not grow.
    #[error("out of memory for a frame buffer of {} MiB; draw less at once", bytes >> 20)]
    OutOfMemory {
        /// The size that was needed.
        bytes: usize,
    },
}

/// A warning that an image was too large for the device and was made smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScaledDown {
    /// The width and height that it had.
    pub from: [u32; 2],
    /// The width and height that it has now.
    pub to: [u32; 2],
}

impl fmt::Display for ScaledDown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from: [width, height], to: [new_width, new_height] } = self;
        write!(f, "a {width}x{height} image is too large for the device; ")?;
        write!(f, "scaled down to {new_width}x{new_height}")
    }
}
