//! Draws a [`DrawList`](linefill_draw::DrawList) with Vulkan 1.3, in a window or offscreen.
//!
//! The driver is loaded at run time. A frame is written straight into the GPU's mapped memory.
//!
//! ```
//! use glam::Vec2;
//! use linefill_draw::{DrawList, Sprite};
//! use linefill_gpu::{Renderer, Settings};
//!
//! let mut renderer = Renderer::offscreen([64, 64], &Settings::default())?;
//! let mut list = DrawList::new(renderer.limits(), linefill_base::Tier::best());
//! renderer.draw(&mut list, |frame| {
//!     frame.sprite(Sprite::default().with_tint([255, 0, 0, 255]), Vec2::ZERO, 0.0, 0);
//!     Ok(())
//! })?;
//! assert_eq!(renderer.read_back()?.pixels()[32 * 64 + 32], [255, 0, 0, 255]);
//! # Ok::<(), linefill_gpu::GpuError>(())
//! ```
//!
//! This crate is a part of `linefill`. Depend on that: what it does not re-export may change in any release.

mod error;
mod mapped;
mod passes;
mod renderer;
mod resident;
mod settings;
mod slot;
mod targets;
mod vulkan;

pub use error::GpuError;
pub use renderer::Renderer;
pub use settings::{DeviceChoice, Settings};
pub use slot::FrameTimes;
pub use vulkan::{DeviceInfo, DeviceKind, ValidationLog, list_devices};
