//! The CPU half of rendering. It knows neither Vulkan nor the ECS.
//!
//! A [`DrawList`] keeps images and meshes. Each frame is written through a [`Frame`] straight into
//! a [`FrameMemory`]: the GPU's mapped buffers, or the heap when nothing is shown.
//!
//! ```
//! use glam::Vec2;
//! use linefill_draw::{DrawList, HeapMemory, ImageId, Limits, Sprite};
//!
//! let mut list = DrawList::new(Limits::default(), linefill_base::Tier::best());
//! let red = Sprite::new(ImageId::WHITE, Vec2::splat(0.5)).with_tint([255, 0, 0, 255]);
//! let stats = list.record(&mut HeapMemory::default(), [640, 360], |frame| {
//!     frame.sprite(red, Vec2::ZERO, 0.3, 0);
//!     frame.overlay().text(Vec2::new(8.0, 8.0), 16.0, [255; 4], "Hello");
//!     Ok(())
//! })?;
//! assert_eq!((stats.sprites, stats.draw_calls()), (1, 2));
//! # Ok::<(), linefill_draw::DrawError>(())
//! ```
//!
//! This crate is a part of `linefill`. Depend on that: what it does not re-export may change in any release.

#![forbid(unsafe_code)]

mod atlas;
mod ball_tree;
mod batches;
mod billboard;
mod color;
mod effects;
mod error;
mod font;
mod frame;
mod image;
mod lamp;
mod lamp_batch;
mod list;
mod memory;
mod mesh;
mod optics;
mod overlay;
mod sight;
mod solid;
mod sprite;
mod texels;
mod view;

pub use atlas::ImageId;
pub use batches::{BatchEnd, Batches};
pub use billboard::Billboard;
pub use color::premultiplied_linear;
pub use effects::{Effects, Occlusion, Quality, Shown};
pub use error::{DrawError, ScaledDown};
pub use frame::Frame;
pub use image::Image;
pub use lamp::{Beam, Lamp};
pub use list::{DrawList, FrameStats, Limits};
pub use memory::{FrameBuffer, FrameMemory, HeapMemory};
pub use mesh::{
    AlphaMode, Filter, JointLayout, Material, Mesh, MeshId, MeshInstance, MeshPart, Rig, Sampler,
    Style, Texture, TextureId, VertexBlock, Wrap,
};
pub use overlay::{Overlay, Rect};
pub use sight::{Sight, Sphere};
pub use solid::Solids;
pub use sprite::{Sprite, SpriteColumns};
pub use view::{Light, Sky, View};

/// What a GPU backend reads from a [`DrawList`]. Games need none of it.
pub mod backend {
    pub use crate::atlas::{ArrayShape, Cell, Region};
    pub use crate::billboard::{BillboardDraw, BillboardInstance};
    pub use crate::effects::Budget;
    pub use crate::lamp_batch::{LampInstance, TRANSLUCENT_LAMPS};
    pub use crate::list::Contents;
    pub use crate::mesh::{
        Faces, MeshDraw, MeshDraws, MeshSource, MeshVertex, StoredMesh, StoredPart, StoredRig,
        StoredTexture,
    };
    pub use crate::optics::{Cascade, MOST_CASCADES, Optics};
    pub use crate::overlay::{OverlayDraw, OverlayVertex};
    pub use crate::sprite::{SpriteDraw, SpriteSource, SpriteSpan};
    pub use crate::texels::Texels;
}
