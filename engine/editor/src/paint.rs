//! Draws what egui has laid out, as triangles in the frame's overlay.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::{ClippedPrimitive, ImageData, Primitive};
use egui::{ColorImage, TextureId, TexturesDelta};
use linefill::Image;
use linefill::client::workbench::{Frame, Rect};
use linefill::glam::Vec2;

/// Within what the overlay takes.
pub const LONGEST_TEXTURE_SIDE: usize = 2040;

pub fn in_pixels(rect: egui::Rect, scale: f32) -> Rect {
    let [min, max] =
        [rect.min, rect.max].map(|corner| (Vec2::new(corner.x, corner.y) * scale).round());
    Rect { min, max }
}

/// Each of egui's textures, and the same with straight alpha.
#[derive(Default)]
pub struct Textures(HashMap<TextureId, (ColorImage, Option<Arc<Image>>)>);

impl Textures {
    /// Takes in what is new, to be done before a frame is painted.
    pub fn set(&mut self, changes: &mut TexturesDelta) {
        for (id, deltas) in changes.set.drain() {
            let (whole, straight) = self.0.entry(id).or_default();
            for delta in deltas {
                let ImageData::Color(part) = delta.image;
                let Some([left, top]) = delta.pos else {
                    *whole = (*part).clone();
                    continue;
                };
                let width = whole.width();
                for (row, pixels) in (top..).zip(part.pixels().chunks(part.width().max(1))) {
                    whole.pixels_mut()[row * width + left..][..pixels.len()]
                        .copy_from_slice(pixels);
                }
            }
            let pixels = whole.pixels().iter().map(|it| it.to_srgba_unmultiplied()).collect();
            *straight =
                Image::new(whole.width() as u32, whole.height() as u32, pixels).map(Arc::new);
        }
    }

    /// Forgets what is no longer used, to be done after.
    pub fn free(&mut self, changes: &mut TexturesDelta) {
        changes.free.drain().for_each(|id| _ = self.0.remove(&id));
    }

    pub fn paint(&self, shapes: &[ClippedPrimitive], scale: f32, frame: &mut Frame) {
        for ClippedPrimitive { clip_rect, primitive } in shapes {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some((_, Some(picture))) = self.0.get(&mesh.texture_id) else { continue };
            let (TextureId::Managed(key) | TextureId::User(key)) = mesh.texture_id;
            let corners = Vec::from_iter(mesh.vertices.iter().map(|it| {
                (
                    Vec2::new(it.pos.x, it.pos.y) * scale,
                    Vec2::new(it.uv.x, it.uv.y),
                    it.color.to_srgba_unmultiplied(),
                )
            }));
            let triangles =
                mesh.triangles().map(|indices| indices.map(|index| corners[index as usize]));
            frame
                .whole_overlay()
                .clipped(in_pixels(*clip_rect, scale))
                .mesh((key, picture), triangles);
        }
    }
}
