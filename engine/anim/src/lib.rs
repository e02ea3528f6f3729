//! Turns a clip and a time into world-space vertices, eight joints or vertices at a time.
//!
//! A [`Skeleton`], its [`Clip`]s and its [`Skin`] are built once and shared. A character owns only
//! a time and a [`Cursor`]. A [`Pose`] and a [`Palette`] are scratch: keep them per thread and use
//! them for any skeleton. They allocate only to grow.
//!
//! These kernels are for presentation: their last bits differ between SIMD tiers.
//!
//! ```
//! use glam::{Affine3A, Mat4, Vec3};
//! use linefill_anim::*;
//! use linefill_base::Tier;
//!
//! let skeleton = Skeleton::new(
//!     &[Joint { parent: None, rest: Transform::IDENTITY }],
//!     &[Binding { joint: 0, inverse_bind: Mat4::IDENTITY }],
//!     &[],
//! )?;
//! let rise = Channel::new(
//!     Target::Translation(0),
//!     Interpolation::Linear,
//!     vec![0.0, 2.0],
//!     vec![0.0, 0.0, 0.0, 0.0, 8.0, 0.0],
//! )?;
//! let clip = Clip::new(&skeleton, "rise", &[rise])?;
//! let mut builder = SkinBuilder::default();
//! builder.vertex(Vec3::X, Vec3::Y, [(0, 1.0)])?;
//! let (skin, _order) = builder.build();
//!
//! let (tier, mut pose, mut palette) = (Tier::best(), Pose::default(), Palette::default());
//! let mut blocks = vec![VertexBlock::default(); skin.block_count()];
//! clip.sample(tier, &skeleton, 0.5, &mut Cursor::default(), &mut pose);
//! palette.compute(tier, &skeleton, &pose, Affine3A::IDENTITY);
//! skin.write(tier, &palette, &mut blocks);
//! assert_eq!(read_vertex(&blocks, 0).0, Vec3::new(1.0, 2.0, 0.0));
//! # Ok::<(), DataError>(())
//! ```
//!
//! This crate is a part of `linefill`. Depend on that: what it does not re-export may change in any release.
#![forbid(unsafe_code)]

mod channel;
mod clip;
mod error;
mod grouping;
mod interpolate;
mod matrices;
mod mix;
mod palette;
mod pose;
mod rig;
mod skeleton;
mod skin;
mod timeline;
mod track;
pub mod twin;
mod walk;

pub use channel::{Channel, Interpolation, Target};
pub use clip::{Clip, Cursor};
pub use error::DataError;
pub use grouping::SkinBuilder;
pub use mix::Mixer;
pub use palette::Palette;
pub use pose::{Pose, Transform};
pub use skeleton::{Binding, Joint, Skeleton};
pub use skin::{Bounds, Skin, VertexBlock, read_vertex};

/// One number for each of eight joints, morph weights or vertices.
type Row = [f32; 8];
