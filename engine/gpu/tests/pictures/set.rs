//! A stage for scenes in perspective, built from blocks, and glTF's formula for their light.

use glam::camera::rh::{proj::directx, view::look_at_mat4};
use glam::{Affine3A, DVec3, Mat4, Quat, Vec2, Vec3};
use linefill_draw::{Frame, Material, Mesh, MeshId, MeshInstance, MeshPart, Quality, Style, View};

use crate::stage::*;

pub struct Set {
    pub stage: Stage,
    pub eye: Vec3,
    pub target: Vec3,
    /// It starts with no light at all, and no effects.
    pub view: View,
    pub blocks: Vec<(Style, MeshInstance)>,
    /// A matt white block.
    pub chalk: MeshId,
    size: Vec2,
}

/// A cube of side 1 round the origin.
pub fn cube(material: Material) -> Mesh {
    let mut mesh = Mesh::default();
    for (face, normal) in (0..).zip(Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis])) {
        let right = if normal.y == 0.0 { Vec3::Y.cross(normal) } else { Vec3::X };
        let up = normal.cross(right);
        let quad = quad_mesh(Material::default(), 1.0);
        mesh.rest.push(quad_vertices((normal - right - up) / 2.0, right, up, normal));
        mesh.uvs.extend(quad.uvs);
        mesh.indices.extend(quad.indices.iter().map(|index| index + 8 * face));
    }
    (mesh.colors, mesh.parts) = (vec![WHITE; 48], vec![MeshPart { indices: 0..36, material }]);
    mesh
}

pub fn material(change: impl FnOnce(&mut Material)) -> Material {
    let mut material = Material::default();
    change(&mut material);
    material
}

impl Set {
    pub fn new(size: [u32; 2], eye: [f32; 3], target: [f32; 3]) -> Self {
        let (mut stage, mut view) = (Stage::new(size), View::default());
        view.effects = linefill_draw::Effects::plain();
        view.quality = Quality::Medium;
        (view.light.sun, view.light.sky, view.light.ground) = Default::default();
        let chalk = stage.list.add_mesh(&cube(Material::default())).unwrap();
        let (eye, target, size) = (eye.into(), target.into(), size.map(|side| side as f32).into());
        Self { stage, eye, target, view, blocks: Vec::new(), chalk, size }
    }

    pub fn mesh(&mut self, change: impl FnOnce(&mut Material)) -> MeshId {
        self.stage.list.add_mesh(&cube(material(change))).unwrap()
    }

    /// Adds a block between two corners.
    pub fn block(
        &mut self,
        style: impl Into<Style>,
        from: [f32; 3],
        to: [f32; 3],
    ) -> &mut MeshInstance {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        let place =
            Affine3A::from_scale_rotation_translation(to - from, Quat::IDENTITY, from.midpoint(to));
        &mut self.blocks.push_mut((style.into(), MeshInstance::new(place))).1
    }

    /// Its top is at height 0.
    pub fn floor(&mut self, mesh: MeshId) {
        self.block(mesh, [-100.0, -1.0, -100.0], [100.0, 0.0, 100.0]);
    }

    pub fn ambient(&mut self, light: f32) {
        (self.view.light.sky, self.view.light.ground) = (Vec3::splat(light), Vec3::splat(light));
    }

    pub fn camera(&self) -> Mat4 {
        directx::perspective(1.0, self.size.x / self.size.y, 0.1, 500.0)
            * look_at_mat4(self.eye, self.target, Vec3::Y)
    }

    pub fn draw(&mut self) -> Picture {
        self.draw_with(|_| {})
    }

    pub fn draw_with(&mut self, more: impl FnOnce(&mut Frame)) -> Picture {
        self.view.world_to_clip = self.camera();
        self.view.sprites_to_clip =
            self.camera() * Mat4::from_rotation_x(-std::f32::consts::FRAC_PI_2);
        self.stage.draw(|frame| {
            *frame.view() = self.view;
            self.blocks
                .iter()
                .try_for_each(|&(style, block)| frame.rigid_meshes(style, [block]))?;
            more(frame);
            Ok(())
        })
    }

    /// Each pixel that looks down, and the point at height 0 that it looks at.
    pub fn ground(&self) -> impl Iterator<Item = ([u32; 2], Vec3)> + use<> {
        let (size, eye, to_world) =
            (self.size, self.eye.as_dvec3(), self.camera().as_dmat4().inverse());
        let pixels = (0..size.y as u32).flat_map(move |y| (0..size.x as u32).map(move |x| [x, y]));
        pixels.filter_map(move |pixel| {
            let across = (Vec2::from(pixel.map(|it| it as f32)) + 0.5) / size * 2.0 - 1.0;
            let way = to_world.project_point3(across.as_dvec2().extend(0.99)) - eye;
            (way.y < 0.0).then(|| (pixel, (eye - way * (eye.y / way.y)).as_vec3()))
        })
    }
}

/// The BRDF of the glTF specification's appendix B, times π and the cosine to the light.
pub fn reflected(material: &Material, [normal, to_eye, to_light]: [Vec3; 3]) -> DVec3 {
    let [n, v, l] = [normal, to_eye, to_light].map(|it| it.as_dvec3().normalize());
    let (h, a2) = ((v + l).normalize(), f64::from(material.roughness).powi(4));
    let color = Vec3::from_slice(&material.base_color).as_dvec3();
    let distribution = a2 / (n.dot(h).powi(2) * (a2 - 1.0) + 1.0).powi(2);
    let root = |cosine: f64| (a2 + (1.0 - a2) * cosine * cosine).sqrt();
    let visibility = 0.5 / (n.dot(l).abs() * root(n.dot(v)) + n.dot(v).abs() * root(n.dot(l)));
    let (specular, glancing) = (distribution * visibility, (1.0 - v.dot(h).abs()).powi(5));
    let dielectric = color.lerp(DVec3::splat(specular), 0.04 + 0.96 * glancing);
    let metal = (color + (1.0 - color) * glancing) * specular;
    dielectric.lerp(metal, material.metallic.into()) * n.dot(l).max(0.0)
}
