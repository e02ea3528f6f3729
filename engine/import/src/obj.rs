//! Writes a posed model as Wavefront OBJ, through the same kernels that draw it.

use std::io::{self, Write};
use std::path::Path;

use glam::{Vec2, Vec3};
use linefill_anim::{Cursor, VertexBlock, read_vertex};
use linefill_base::Tier;

use crate::error::fault;
use crate::{ImportError, Model, save};

impl Model {
    /// Saves the triangles in world space, morphed and skinned, with texture coordinates and
    /// normals. `moment` is a clip's index and a time in seconds, which is clamped to the clip;
    /// `None` is the rest pose.
    ///
    /// # Errors
    /// If there is no such clip, there are no triangles, the pose overflows or the file cannot be
    /// written. An older file at `path` is then left as it was.
    pub fn write_obj(
        &self,
        path: impl AsRef<Path>,
        tier: Tier,
        moment: Option<(usize, f32)>,
    ) -> Result<(), ImportError> {
        if self.vertex_count == 0 {
            return Err(fault!("the scene has no triangles to export").in_file(&self.file));
        }
        let mut pose = self.skeleton.rest_pose().clone();
        if let Some((index, seconds)) = moment {
            let clip =
                self.clips.get(index).ok_or_else(|| self.no_such_clip(&index.to_string()))?;
            clip.sample(tier, &self.skeleton, seconds, &mut Cursor::default(), &mut pose);
        }
        let blocks = self.skinned(tier, &pose);
        if !(0..self.vertex_count).all(|slot| read_vertex(&blocks, slot).0.is_finite()) {
            return Err(fault!("the pose carries a vertex to infinity").in_file(&self.file));
        }
        save(path.as_ref(), |out| self.print_obj(&blocks, out))
    }

    /// Where each vertex reads its colour map, which is always on the first set. No two parts share
    /// a vertex.
    fn color_uvs(&self) -> Vec<Vec2> {
        let given = |slot: usize| Vec2::from(self.mesh.uvs[slot]);
        let mut uvs = Vec::from_iter((0..self.vertex_count).map(given));
        for part in &self.mesh.parts {
            let Some(map) = &part.material.color_map else { continue };
            for &slot in &self.mesh.indices[part.indices.start as usize..part.indices.end as usize]
            {
                let uv = map.transform.transform_point2(given(slot as usize));
                uvs[slot as usize] = if uv.is_finite() { uv } else { Vec2::ZERO };
            }
        }
        uvs
    }

    fn print_obj(&self, blocks: &[VertexBlock], out: &mut dyn Write) -> io::Result<()> {
        let mut normals = 0;
        let mut normal_numbers = Vec::with_capacity(self.vertex_count);
        for (slot, Vec2 { x: u, y: v }) in self.color_uvs().into_iter().enumerate() {
            let (Vec3 { x, y, z }, normal) = read_vertex(blocks, slot);
            // OBJ counts v up from the bottom of the image.
            writeln!(out, "v {x} {y} {z}\nvt {u} {}", 1.0 - v)?;
            let normal = normal.try_normalize();
            if let Some(Vec3 { x, y, z }) = normal {
                writeln!(out, "vn {x} {y} {z}")?;
                normals += 1;
            }
            normal_numbers.push(normal.map(|_| normals));
        }
        for triangle in self.mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|slot| slot + 1);
            match triangle.map(|slot| normal_numbers[slot as usize]) {
                [Some(p), Some(q), Some(r)] => {
                    writeln!(out, "f {a}/{a}/{p} {b}/{b}/{q} {c}/{c}/{r}")?;
                }
                _ => writeln!(out, "f {a}/{a} {b}/{b} {c}/{c}")?,
            }
        }
        Ok(())
    }
}
