//! Gathers triangles by their finish, and writes them as one mesh.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec2, Vec3};
use linefill_base::Random;
use serde_json::{Value, json};

use super::finish::Finish;
use crate::glb::{Glb, Usage};

#[derive(Default)]
struct Part {
    vertices: Vec<(Vec3, Vec3, Vec2, [u8; 4])>,
    indices: Vec<u16>,
}

/// Shapes take the finish, colour and place that were last set.
#[derive(Default)]
pub struct Workshop {
    pub random: Random,
    parts: BTreeMap<Finish, Part>,
    finish: Finish,
    color: Vec3,
    place: Affine3A,
}

/// A colour written as `0xrrggbb`, from 0 to 1.
pub fn rgb(hex: u32) -> Vec3 {
    Vec3::from([16, 8, 0].map(|shift| (hex >> shift & 255) as f32 / 255.0))
}

impl Workshop {
    pub fn paint(&mut self, finish: Finish, color: u32) -> &mut Self {
        // A cubic that is within half a per cent of the sRGB curve.
        let linear = |it: f32| it * (it * (it * 0.305_306 + 0.682_171) + 0.012_523);
        (self.finish, self.color) = (finish, rgb(color).map(linear));
        self
    }

    /// Makes some shapes about another origin, turned by a vector's length round its direction.
    pub fn at(&mut self, origin: [f32; 3], turn: [f32; 3], make: impl FnOnce(&mut Self)) {
        let (outer, turn) = (self.place, Quat::from_scaled_axis(turn.into()));
        self.place = outer * Affine3A::from_rotation_translation(turn, origin.into());
        make(self);
        self.place = outer;
    }

    /// `uv` is in metres, except on a picture.
    pub fn vertex(&mut self, position: Vec3, normal: Vec3, uv: Vec2) -> u16 {
        let color = self.color.extend(1.0).to_array().map(|it| (it * 255.0).round() as u8);
        let normal = self.place.transform_vector3(normal).normalize();
        let vertices = &mut self.parts.entry(self.finish).or_default().vertices;
        vertices.push((self.place.transform_point3(position), normal, uv, color));
        (vertices.len() - 1).try_into().expect("a part has under 65,536 vertices")
    }

    /// A convex face, with its front on the side of its normals.
    pub fn face(&mut self, corners: &[u16]) {
        let part = self.parts.entry(self.finish).or_default();
        for pair in corners[1..].windows(2) {
            let mut triangle = [corners[0], pair[0], pair[1]];
            let [a, b, c] = triangle.map(|at| part.vertices[usize::from(at)]);
            let front = (b.0 - a.0).cross(c.0 - a.0);
            if front.dot(a.1 + b.1 + c.1) < 0.0 {
                triangle.swap(1, 2);
            }
            if front.length() > 1e-9 {
                part.indices.extend(triangle);
            }
        }
    }

    /// A sheet of quads, given the position, normal and coordinates at each column and row.
    pub fn grid(&mut self, [columns, rows]: [u16; 2], at: impl Fn(u16, u16) -> (Vec3, Vec3, Vec2)) {
        let mut last = 0;
        for row in 0..=rows {
            for column in 0..=columns {
                let (position, normal, uv) = at(column, row);
                let before = std::mem::replace(&mut last, self.vertex(position, normal, uv));
                if row > 0 && column > 0 {
                    self.face(&[last, before, before - columns - 1, last - columns - 1]);
                }
            }
        }
    }

    pub fn glb(self) -> Vec<u8> {
        let (mut glb, mut images) = (Glb::default(), Vec::<Value>::new());
        let (mut primitives, mut materials) = (Vec::new(), Vec::new());
        for (finish, Part { vertices, indices }) in &self.parts {
            let (usage, all) = (Some(Usage::Vertices), || vertices.iter());
            let colors = glb.add(usage, all().map(|it| it.3));
            glb.normalize(colors);
            let mut attributes = json!({
                "POSITION": glb.add(usage, all().map(|it| it.0.to_array())),
                "NORMAL": glb.add(usage, all().map(|it| it.1.to_array())),
                "COLOR_0": colors,
            });
            let images_before = images.len();
            materials.push(finish.material(vertices[0].3, |png| {
                images.push(json!({ "bufferView": glb.view(&png), "mimeType": "image/png" }));
                images.len() - 1
            }));
            if images.len() > images_before {
                let uvs = all().map(|it| (it.2 / finish.metres()).to_array());
                attributes["TEXCOORD_0"] = glb.add(usage, uvs).into();
            }
            let indices = glb.add(Some(Usage::Indices), indices.iter().map(|&index| [index]));
            let material = materials.len() - 1;
            primitives.push(
                json!({ "attributes": attributes, "indices": indices, "material": material }),
            );
        }
        let mut document = json!({
            "scene": 0,
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": primitives }],
            "materials": materials,
        });
        if materials.iter().any(|material| material.get("extensions").is_some()) {
            document["extensionsUsed"] = json!(["KHR_materials_emissive_strength"]);
        }
        if !images.is_empty() {
            document["textures"] = (0..images.len()).map(|at| json!({ "source": at })).collect();
            document["images"] = images.into();
        }
        glb.finish(document)
    }
}
