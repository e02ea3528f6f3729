//! Each map of a material, and what an instance may change.

use std::sync::Arc;

use glam::{Affine2, Affine3A, Vec2, Vec3};
use linefill_draw::{AlphaMode, Filter, MeshInstance, MeshPart, Shown, Sphere, Style, Texture};

use crate::set::*;
use crate::stage::*;

fn plain(color: Color) -> Option<Texture> {
    Some(Texture::new(Arc::new(image([2, 2], |_, _| color))))
}

/// A cube seen from +z, which is 64 pixels wide in the middle.
fn close_up() -> Set {
    Set::new([72, 72], [0.0, 0.0, 1.53], [0.0; 3])
}

#[test]
fn maps_multiply_their_factors_and_only_colours_are_srgb() {
    let mut set = close_up();
    let mesh = set.mesh(|it| {
        (it.base_color, it.metallic, it.roughness, it.emissive) =
            ([0.5, 1.0, 1.0, 1.0], 0.5, 0.8, [0.5, 0.25, 0.0]);
        (it.color_map, it.emissive_map) = (plain([188, 128, 9, 0]), plain([188, 255, 255, 0]));
        it.metallic_roughness_map = plain([0, 100, 200, 0]);
    });
    set.block(mesh, [-0.5; 3], [0.5; 3]);
    let quarter = linear(188) / 2.0;
    for (shown, expected) in [
        (Shown::Picture, srgb([quarter, 0.25, 0.0])),
        (Shown::Color, srgb([quarter, linear(128), linear(9)])),
        (Shown::Roughness, [80, 80, 80, 255]),
        (Shown::Metallic, [100, 100, 100, 255]),
        (Shown::Normals, [128, 128, 255, 255]),
    ] {
        set.view.effects.shown = shown;
        assert_near(set.draw().at(36, 36), expected);
    }
}

#[test]
fn a_normal_map_follows_its_coordinates_however_they_or_the_mesh_are_turned_or_mirrored() {
    let mut set = close_up();
    set.view.effects.shown = Shown::Normals;
    let tilt = Vec3::new(191.0, 160.0, 235.0) / 127.5 - 1.0;
    let (same, mirror) = (Affine2::IDENTITY, Vec3::new(-1.0, 1.0, 1.0));
    // The map's transform, the instance's scale, the map's scale, and the normal that must result.
    for (transform, scale, strength, expected) in [
        (same, Vec3::ONE, 1.0, tilt),
        (same, Vec3::ONE, 2.0, tilt * Vec3::new(2.0, 2.0, 1.0)),
        (Affine2::from_scale(mirror.truncate()), Vec3::ONE, 1.0, tilt * mirror),
        (
            Affine2::from_cols(Vec2::Y, -Vec2::X, Vec2::ZERO),
            Vec3::ONE,
            1.0,
            Vec3::new(-tilt.y, tilt.x, tilt.z),
        ),
        (same, mirror, 1.0, tilt * mirror),
    ] {
        let mut map = plain([191, 160, 235, 255]).unwrap();
        map.transform = transform;
        let mut style =
            Style::from(set.mesh(|it| (it.normal_map, it.normal_scale) = (Some(map), strength)));
        style.mirrored = scale.x < 0.0;
        set.blocks = vec![(style, MeshInstance::new(Affine3A::from_scale(scale)))];
        let codes =
            (expected.normalize() * 127.5 + 128.0).extend(255.0).to_array().map(|it| it as u8);
        assert_near(set.draw().at(30, 40), codes);
    }
    // From inside, the far face's whole normal is turned round.
    let mesh =
        set.mesh(|it| (it.normal_map, it.double_sided) = (plain([191, 160, 235, 255]), true));
    set.blocks = vec![(mesh.into(), MeshInstance::new(Affine3A::from_scale(Vec3::splat(9.0))))];
    assert_near(set.draw().at(30, 40), [191, 95, 235, 255]);
}

#[test]
fn each_map_has_its_own_coordinates_and_transform() {
    let mut set = close_up();
    let mut map = Texture::new(Arc::new(image([2, 2], |x, y| {
        [[RED, GREEN], [BLUE, WHITE]][y as usize][x as usize]
    })));
    map.sampler.magnify = Filter::Nearest;
    let mut glow = map.clone();
    (map.transform, glow.second_uvs) = (Affine2::from_translation(Vec2::X * 0.5), true);
    let mut mesh = cube(material(|it| {
        (it.color_map, it.emissive_map, it.emissive) = (Some(map), Some(glow), [0.5; 3])
    }));
    mesh.second_uvs = mesh.uvs.iter().map(|&[u, v]| [u, 1.0 - v]).collect();
    let mesh = set.stage.list.add_mesh(&mesh).unwrap();
    set.block(mesh, [-0.5; 3], [0.5; 3]);
    assert_near(set.draw().at(20, 52), srgb([0.0, 0.0, 0.5]));
    set.view.effects.shown = Shown::Color;
    assert_eq!(set.draw().at(20, 52), GREEN);
}

#[test]
fn far_textures_are_the_mean_of_their_texels_unless_mipmaps_are_off_and_huge_ones_are_scaled_down()
{
    let mut set = close_up();
    set.stage = Stage::limited([72, 72], |limits| limits.image_side = 256);
    let chequer = |side| {
        Texture::new(Arc::new(image([side; 2], |x, y| [BLACK, WHITE][(x + y) as usize % 2])))
    };
    let mut sharp = chequer(256);
    (sharp.sampler.mipmaps, sharp.sampler.minify) = (None, Filter::Nearest);
    let mut codes = |map: Texture, shown| {
        let mesh = set
            .mesh(|it| (it.color_map, it.metallic_roughness_map) = (Some(map.clone()), Some(map)));
        (set.view.effects.shown, set.blocks) = (shown, Vec::new());
        set.block(mesh, [-0.47; 3], [0.47; 3]);
        let picture = set.draw();
        let mut codes: Vec<_> = (20..50).map(|x| picture.at(x, 33)[0]).collect();
        codes.sort_unstable();
        codes.dedup();
        (codes, set.stage.list.take_warnings().len())
    };
    assert_eq!(codes(chequer(256), Shown::Color), (vec![188], 0));
    assert_eq!(codes(chequer(256), Shown::Roughness), (vec![128], 0));
    assert_eq!(codes(sharp, Shown::Color), (vec![0, 255], 0));
    assert_eq!(codes(chequer(512), Shown::Color), (vec![188], 2));
}

#[test]
fn instances_have_their_own_tints_and_textures_and_glass_is_sorted_whatever_order_it_is_given_in() {
    let mut set = Set::new([96, 32], [0.0, 0.0, 6.0], [0.0; 3]);
    let mesh = set.mesh(|it| (it.unlit, it.color_map) = (true, plain([255, 255, 0, 255])));
    let mut faded = Style::from(set.mesh(|it| it.unlit = true));
    faded.faded = true;
    set.block(mesh, [-6.0, -1.0, 0.0], [-4.0, 1.0, 0.1]).tint = [128, 255, 255, 255];
    for (depth, tint) in [(1.0, [255, 0, 0, 102]), (-1.0, [0, 255, 0, 255]), (0.0, [0, 0, 255, 51])]
    {
        set.block(faded, [-1.0, -1.0, depth], [1.0, 1.0, depth + 0.1]).tint = tint;
    }
    let picture = set.draw_with(|frame| {
        let mut style = Style::from(mesh);
        style.texture = Some(frame.texture(&Arc::new(image([1, 1], |_, _| [0, 128, 255, 255]))));
        frame
            .rigid_meshes(style, [MeshInstance::new(Affine3A::from_translation(Vec3::X * 5.0))])
            .unwrap();
    });
    let seen = |x| picture.seen(set.camera(), Vec3::X * x);
    assert_eq!([seen(-5.0), seen(5.0)], [[128, 255, 0, 255], [0, 128, 255, 255]]);
    assert_near(seen(0.0), srgb([0.4, 0.6 * 0.8, 0.6 * 0.2]));
}

#[test]
fn a_faded_mesh_shows_only_its_nearest_layer_and_hides_no_sprite() {
    let mut set = close_up();
    let mut mesh = cube(material(|it| (it.unlit, it.double_sided) = (true, true)));
    mesh.colors[32..40].fill(RED);
    mesh.colors[40..].fill(GREEN);
    let mut style = Style::from(set.stage.list.add_mesh(&mesh).unwrap());
    style.faded = true;
    set.block(style, [-0.5; 3], [0.5; 3]).tint = [255, 255, 255, 153];
    let picture = set.draw_with(|frame| {
        frame.view().sprites_to_clip = glam::Mat4::IDENTITY;
        frame.sprite(square(2.0, BLUE), Vec2::ZERO, 0.0, 0);
    });
    assert_near(picture.at(36, 33), srgb([0.6, 0.0, 0.4]));
}

#[test]
fn the_glass_parts_of_a_posed_mesh_are_sorted_and_clear_texels_keep_their_colour_where_they_show() {
    let mut set = close_up();
    let glass = |base_color| {
        material(|it| {
            (it.unlit, it.double_sided, it.alpha, it.base_color) =
                (true, true, AlphaMode::Blend, base_color)
        })
    };
    let mut mesh = cube(glass([1.0, 0.0, 0.0, 0.6]));
    mesh.parts[0].indices = 24..30;
    mesh.parts.push(MeshPart { indices: 30..36, material: glass([0.0, 1.0, 0.0, 0.6]) });
    let (id, mut posed) = (set.stage.list.add_mesh(&mesh).unwrap(), MeshInstance::from(WHITE));
    posed.bounds = Some(Sphere { center: Vec3::ZERO, radius: 1.0 });
    let picture =
        set.draw_with(|frame| frame.meshes(id, [posed]).unwrap().copy_from_slice(&mesh.rest));
    assert_near(picture.at(36, 33), srgb([0.6, 0.24, 0.0]));

    for alpha in [AlphaMode::Opaque, AlphaMode::Mask(0.0)] {
        let mut style = Style::from(set.mesh(|it| (it.unlit, it.alpha) = (true, alpha)));
        let picture = set.draw_with(|frame| {
            style.texture = Some(frame.texture(&Arc::new(image([1, 1], |_, _| [0, 255, 0, 0]))));
            frame.rigid_meshes(style, [WHITE.into()]).unwrap();
        });
        assert_eq!(picture.at(36, 36), GREEN);
    }
}

#[test]
fn a_bottles_far_side_goes_under_its_near_side() {
    let mut set = close_up();
    let mut mesh = cube(material(|it| {
        (it.unlit, it.double_sided, it.alpha, it.base_color[3]) =
            (true, true, AlphaMode::Blend, 0.6);
    }));
    // The face towards +z comes before the other in the mesh.
    mesh.colors[32..40].fill(RED);
    mesh.colors[40..].fill(GREEN);
    let mesh = set.stage.list.add_mesh(&mesh).unwrap();
    set.block(mesh, [-0.5; 3], [0.5; 3]);
    assert_near(set.draw().at(36, 33), srgb([0.6, 0.24, 0.0]));
}

#[test]
fn still_meshes_draw_what_moving_ones_do_and_stay_until_replaced() {
    let mut set = Set::new([96, 64], [0.0, 9.0, 14.0], [0.0; 3]);
    set.view.light = Default::default();
    let meshes = [set.chalk, set.mesh(|it| (it.alpha, it.base_color[3]) = (AlphaMode::Blend, 0.5))];
    for n in 0..900 {
        let [x, z] = [n % 30, n / 30].map(|it| it as f32 * 3.0 - 45.0);
        set.block(
            meshes[n as usize % 7 / 6],
            [x, 0.0, z],
            [x + 1.5, (n % 5) as f32 + 0.5, z + 1.5],
        )
        .tint = numbered(n * 977);
    }
    let (moving, blocks) = (set.draw(), std::mem::take(&mut set.blocks));
    set.draw_with(|frame| frame.set_still_meshes(blocks).unwrap());
    let still = set.draw();
    assert_eq!(still.differences(&moving, 1), 0);
    assert!((100..600).contains(&still.stats.mesh_instances) && still.stats.mesh_draws == 5);
    assert_eq!(set.draw_with(|frame| frame.set_still_meshes([]).unwrap()).count(BLACK), 96 * 64);
}
