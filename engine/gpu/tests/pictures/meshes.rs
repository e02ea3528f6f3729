//! Light, materials and depth of meshes, and how they meet sprites.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use linefill_draw::{AlphaMode, Filter, Image, Light, Material, Texture, Wrap};

use crate::stage::*;

/// Asserts the formula that [`Light`] gives for a matt surface, which leaves out its faint sheen.
#[track_caller]
fn assert_lit(found: Color, color: [f64; 3], normal: Vec3) {
    let (light, normal) = (Light::default(), normal.normalize());
    let sun = light.sun * normal.dot(light.towards_sun.normalize()).max(0.0);
    let light = sun + light.ground.lerp(light.sky, (normal.y + 1.0) / 2.0);
    for channel in 0..3 {
        let expected = color[channel] * f64::from(light[channel]);
        assert!(
            (linear(found[channel]) - expected).abs() < 0.03 * expected + 0.014,
            "{found:?} for {normal}"
        );
    }
}

fn blocky(image: &Arc<Image>, wrap: [Wrap; 2]) -> Texture {
    let mut texture = Texture::new(image.clone());
    (texture.sampler.wrap, texture.sampler.magnify) = (wrap, Filter::Nearest);
    texture
}

#[test]
fn a_lit_mesh_is_the_product_of_its_colours_and_the_light() {
    let mut stage = Stage::new([96, 16]);
    let mut material = Material::default();
    material.base_color = [0.9, 0.7, 0.8, 1.0];
    let image = Arc::new(image([2, 2], |_, _| [250, 240, 200, 0]));
    material.color_map = Some(Texture::new(image));
    let mut mesh = quad_mesh(material, 1.0);
    mesh.colors.fill([204, 255, 153, 255]);
    let mesh = stage.list.add_mesh(&mesh).unwrap();
    let normals =
        [Vec3::Z, Vec3::Y * 1e-6, -Vec3::Y, Vec3::new(30.0, 40.0, 50.0), -Vec3::X, Vec3::ZERO];
    let tint = |n: usize| [255 - 20 * n as u8, 200, 150 + 20 * n as u8, 255];
    let picture = stage.draw(|frame| {
        frame.view().light.shadow_distance = 0.0;
        for (n, block) in frame.meshes(mesh, (0..6).map(tint))?.iter_mut().enumerate() {
            let (corner, right) = (Vec3::X * 16.0 * n as f32, Vec3::new(16.0, 0.0, -8.0));
            *block = quad_vertices(corner, right, Vec3::new(0.0, 16.0, -4.0), normals[n]);
        }
        Ok(())
    });
    let surface = [0.9 * linear(250) * 0.8, 0.7 * linear(240), 0.8 * linear(200) * 0.6];
    for (n, normal) in normals.into_iter().enumerate() {
        let normal = if normal == Vec3::ZERO { Vec3::new(2.0, 1.0, 4.0) } else { normal };
        let color = [0, 1, 2].map(|channel| surface[channel] * linear(tint(n)[channel]));
        assert_lit(picture.at(16 * n as u32 + 8, 8), color, normal);
    }
    assert_eq!(picture.stats.draw_calls(), 1);
}

#[test]
fn only_a_double_sided_mesh_shows_its_back_and_is_lit_from_that_side() {
    let mut stage = Stage::new([32, 16]);
    let meshes = [false, true].map(|double_sided| {
        let mut material = Material::default();
        (material.double_sided, material.base_color) = (double_sided, [0.6; 4]);
        stage.list.add_mesh(&quad_mesh(material, 1.0)).unwrap()
    });
    let picture = stage.draw(|frame| {
        for (mesh, x) in meshes.into_iter().zip([0.0, 16.0]) {
            let away = quad_vertices(Vec3::X * x, Vec3::Y * 16.0, Vec3::X * 16.0, -Vec3::Z);
            frame.meshes(mesh, [WHITE])?[0] = away;
        }
        Ok(())
    });
    assert_eq!(picture.at(8, 8), BLACK);
    assert_lit(picture.at(24, 8), [0.6; 3], Vec3::Z);
}

#[test]
fn textures_are_upright_and_wrap_as_asked() {
    let mut stage = Stage::new([48, 16]);
    let texel = |x: u32, y: u32| [[RED, GREEN], [BLUE, WHITE]][y as usize][x as usize];
    let image = Arc::new(image([2, 2], texel));
    let ways =
        [(Wrap::Repeat, [0, 1, 0, 1]), (Wrap::Mirror, [0, 1, 1, 0]), (Wrap::Clamp, [0, 1, 1, 1])];
    let meshes = [0, 1, 2].map(|n| {
        let (mut material, wrap) = (unlit(), [ways[n].0, ways[(n + 1) % 3].0]);
        material.color_map = Some(blocky(&image, wrap));
        stage.list.add_mesh(&quad_mesh(material, 2.0)).unwrap()
    });
    let picture = stage.draw(|frame| {
        for (n, mesh) in meshes.into_iter().enumerate() {
            frame.meshes(mesh, [WHITE])?[0] = facing(Vec3::X * 16.0 * n as f32, 16.0);
        }
        Ok(())
    });
    for (x, y) in (0..48 * 16).map(|index| (index % 48, index / 48)) {
        let (across, down) = (ways[x / 16].1, ways[(x / 16 + 1) % 3].1);
        assert_eq!(picture.at(x as u32, 15 - y as u32), texel(across[x % 16 / 4], down[y / 4]));
    }
}

#[test]
fn masks_cut_and_blends_mix_with_what_is_behind_them() {
    let mut stage = Stage::new([48, 16]);
    let image = Arc::new(image([2, 1], |x, _| [0, 255, 0, [51, 153][x as usize]]));
    let [solid, masked, blended] =
        [AlphaMode::Opaque, AlphaMode::Mask(0.4), AlphaMode::Blend].map(|alpha| {
            let mut material = unlit();
            material.alpha = alpha;
            let texture = blocky(&image, [Wrap::Clamp; 2]);
            material.color_map = (alpha != AlphaMode::Opaque).then_some(texture);
            stage.list.add_mesh(&quad_mesh(material, 1.0)).unwrap()
        });
    let picture = stage.draw(|frame| {
        let (before, behind) = (Vec3::new(16.0, 0.0, 1.0), Vec3::new(32.0, 0.0, -1.0));
        frame
            .meshes(blended, [WHITE; 2])?
            .copy_from_slice(&[before, behind].map(|at| facing(at, 16.0)));
        frame.meshes(masked, [WHITE])?[0] = facing(Vec3::Z, 16.0);
        frame.meshes(solid, [RED])?[0] = facing(Vec3::ZERO, 48.0);
        Ok(())
    });
    let expected = [RED, GREEN, srgb([0.8, 0.2, 0.0]), srgb([0.4, 0.6, 0.0]), RED, RED];
    for (x, expected) in (4..).step_by(8).zip(expected) {
        assert_near(picture.at(x, 8), expected);
    }
}

#[test]
fn flat_sprites_are_a_backdrop_to_meshes() {
    let mut stage = Stage::new([32, 16]);
    let mesh = stage.list.add_mesh(&quad_mesh(unlit(), 1.0)).unwrap();
    let picture = stage.draw(|frame| {
        frame.meshes(mesh, [RED])?[0] = facing(Vec3::Z * -99.0, 16.0);
        frame.sprite(square(64.0, GREEN).with_layer(62), Vec2::ZERO, 0.0, 0);
        Ok(())
    });
    assert_eq!([picture.at(8, 8), picture.at(24, 8)], [RED, GREEN]);
}

#[test]
fn a_mesh_wades_through_sprites_that_lie_on_a_floor() {
    let mut stage = Stage::new([320, 240]);
    let mesh = stage.list.add_mesh(&quad_mesh(unlit(), 1.0)).unwrap();
    let mut camera = Default::default();
    for (translucent, floor) in [(false, false), (true, false), (true, true), (false, true)] {
        let picture = stage.draw(|frame| {
            camera = tilt(frame);
            // A wall from one unit under the plane to one above it, with sprites at its left half.
            let wall =
                quad_vertices(Vec3::new(-3.0, -1.0, 0.0), Vec3::X * 6.0, Vec3::Y * 2.0, Vec3::Z);
            frame.meshes(mesh, [RED])?[0] = wall;
            if floor {
                let corner = Vec3::new(-50.0, 0.0, 50.0);
                let floor = quad_vertices(corner, Vec3::X * 100.0, Vec3::Z * -100.0, Vec3::Y);
                frame.meshes(mesh, [BLUE])?[0] = floor;
            }
            for tile in 0..16 * 32 {
                let at = Vec2::new((tile % 16) as f32 - 15.5, (tile / 16) as f32 - 15.5) * 0.25;
                frame.sprite(square(0.25, GREEN).with_translucent(translucent), at, 0.0, 0);
            }
            Ok(())
        });
        let seen = |x, y, z| picture.seen(camera, Vec3::new(x, y, z));
        assert_eq!([seen(-2.0, 0.1, 0.0), seen(2.0, 0.1, 0.0)], [RED, RED]);
        assert_eq!(seen(-2.0, -0.1, 0.0), GREEN);
        assert_eq!(seen(2.0, -0.5, 0.0), if floor { BLUE } else { RED });
        for step in 0..40 * 40 {
            let [x, z] = [step % 40, step / 40].map(|step| step as f32 * 0.07 + 0.2);
            assert_eq!(seen(-x, 0.0, z), GREEN, "the floor shows through at {x}, {z}");
        }
    }
}
