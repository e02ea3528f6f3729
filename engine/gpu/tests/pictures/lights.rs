//! The sun, its shadows, and lamps, against their formulas.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use linefill_base::Random;
use linefill_draw::{
    AlphaMode, Beam, Filter, Lamp, Material, Occlusion, Quality, Shown, Style, Texture,
};

use crate::set::*;
use crate::stage::*;

/// Compares the floor with a formula wherever that is below tone mapping's knee. Returns how many
/// pixels are lit.
#[track_caller]
fn assert_floor(set: &Set, picture: &Picture, light: impl Fn(Vec3) -> DVec3) -> usize {
    let near = set.ground().filter(|(_, point)| point.distance(set.eye) < 50.0);
    let below_knee =
        near.map(|(pixel, point)| (pixel, light(point))).filter(|it| it.1.max_element() < 0.74);
    let lit = below_knee.filter(|&([x, y], light)| {
        let found = DVec3::from_array([0, 1, 2].map(|at| linear(picture.at(x, y)[at])));
        assert!(
            ((found - light).abs() - light * 0.025).max_element() < 0.002,
            "{found} for {light} at {x}, {y}"
        );
        light.max_element() > 0.01
    });
    lit.count()
}

#[test]
fn the_sun_is_reflected_as_gltf_specifies() {
    let mut set = Set::new([64, 48], [0.0, 2.0, 4.0], [0.0; 3]);
    let (sun, towards_sun) = (Vec3::new(0.6, 0.5, 0.4), Vec3::new(0.3, 0.5, -1.0));
    (set.view.light.sun, set.view.light.towards_sun) = (sun, towards_sun);
    for (metallic, roughness) in [(0.0, 1.0), (0.0, 0.3), (1.0, 0.5), (0.5, 0.7)] {
        let finish = material(|it| {
            (it.base_color, it.metallic, it.roughness) = ([0.9, 0.5, 0.2, 1.0], metallic, roughness)
        });
        let mesh = set.mesh(|it| *it = finish.clone());
        set.blocks.clear();
        set.floor(mesh);
        let picture = set.draw();
        let light = |at| reflected(&finish, [Vec3::Y, set.eye - at, towards_sun]) * sun.as_dvec3();
        assert!(assert_floor(&set, &picture, light) > 1000);
    }
}

#[test]
fn a_lamp_falls_off_by_its_formula_on_solid_and_translucent_floors_wherever_the_camera_is() {
    let mut point = Lamp::new(Vec3::new(0.5, 1.2, -0.5), Vec3::new(1.0, 0.6, 0.3), 4.0);
    let (mut spot, mut parallel) = (point, point);
    (spot.beam, spot.direction) =
        (Beam::Spot { inner: 0.3, outer: 0.9 }, Vec3::new(-1.0, -2.0, 1.0));
    (parallel.beam, parallel.color) = (Beam::Parallel, point.color / 2.0);
    point.color *= 0.9;
    let mut set = Set::new([64, 48], [0.0; 3], [0.0; 3]);
    let (finish, glass) = (Material::default(), set.mesh(|it| it.alpha = AlphaMode::Blend));
    // Outside the lamp's range, and inside it.
    for (eye, mesh) in
        [([0.0, 4.0, 5.0], set.chalk), ([1.0, 2.0, 1.0], set.chalk), ([0.0, 4.0, 5.0], glass)]
    {
        (set.eye, set.blocks) = (eye.into(), Vec::new());
        set.floor(mesh);
        for lamp in [point, spot, parallel] {
            let picture = set.draw_with(|frame| frame.lamp(lamp));
            let light = |at: Vec3| {
                let (to_lamp, axis) = (lamp.position - at, lamp.direction.normalize());
                let falloff = (1.0 - (to_lamp.length() / lamp.range).powi(4)).max(0.0)
                    / to_lamp.length_squared();
                let (to_light, share) = match lamp.beam {
                    Beam::Parallel => (-axis, 1.0),
                    Beam::Spot { inner, outer } => {
                        let [inner, outer] =
                            [inner, outer].map(|angle| f64::from(angle).cos() as f32);
                        let inside = (axis.dot(-to_lamp.normalize()) - outer) / (inner - outer);
                        (to_lamp, falloff * inside.clamp(0.0, 1.0).powi(2))
                    }
                    _ => (to_lamp, falloff),
                };
                reflected(&finish, [Vec3::Y, set.eye - at, to_light])
                    * (lamp.color * share).as_dvec3()
            };
            assert!(assert_floor(&set, &picture, light) > 150, "{lamp:?}");
        }
    }
}

#[test]
fn a_scene_with_only_a_sun_looks_the_same_whichever_later_passes_run() {
    let mut set = Set::new([64, 48], [0.0, 3.0, 5.0], [0.0; 3]);
    set.view.light = Default::default();
    let mesh = set.mesh(|it| (it.base_color, it.roughness) = ([0.7, 0.4, 0.2, 1.0], 0.6));
    set.floor(mesh);
    let alone = set.draw();
    let lamp = Lamp::new(Vec3::Y, Vec3::ONE, 9.0);
    assert!(set.draw_with(|frame| frame.lamp(lamp)).differences(&alone, 9) > 100);
    let faulty = [
        (f32::NAN, 1.0, 9.0),
        (1.0, f32::NAN, 9.0),
        (1.0, -1.0, 9.0),
        (1.0, 1.0, -9.0),
        (90.0, 1.0, 9.0),
    ];
    let faulty =
        faulty.map(|(height, color, range)| Lamp::new(Vec3::Y * height, Vec3::splat(color), range));
    assert_eq!(
        set.draw_with(|frame| faulty.into_iter().for_each(|it| frame.lamp(it))).image,
        alone.image
    );
    set.view.effects.lamps = false;
    assert_eq!(set.draw_with(|frame| frame.lamp(lamp)).image, alone.image);
    // Ambient light now comes from the G-buffer.
    set.view.effects.occlusion = Occlusion::default();
    assert_eq!(set.draw().differences(&alone, 1), 0);
}

#[test]
fn a_thousand_lamps_are_shaded_only_near_the_pixels_that_they_reach() {
    let (mut set, mut random) = (Set::new([160, 120], [0.0, 22.0, 9.0], [0.0; 3]), Random::new(4));
    set.floor(set.chalk);
    set.view.effects.shown = Shown::Lamps;
    let mut place = || Vec3::new(random.range(-14.0..14.0), 0.2, random.range(-11.0..9.0));
    let places: Vec<_> = (0..1000).map(|_| place()).collect();
    for range in [0.5, 1.0] {
        let lamps = places.iter().map(|&place| Lamp::new(place, Vec3::ONE, range));
        let picture = set.draw_with(|frame| lamps.for_each(|lamp| frame.lamp(lamp)));
        let (mut shaded, mut reached) = (0, 0);
        for ([x, y], point) in set.ground() {
            let near = places.iter().filter(|place| place.distance(point) < range).count();
            assert!(usize::from(picture.at(x, y)[0]) >= near);
            (shaded, reached) = (shaded + usize::from(picture.at(x, y)[0]), reached + near);
        }
        assert!(
            picture.stats.lamps == 1000 && reached > 5000 && shaded < 2 * reached,
            "{shaded} for {reached}"
        );
    }
}

#[test]
fn lamps_behind_a_wall_shade_nothing_and_one_that_peeps_out_lights_what_it_should() {
    let mut set = Set::new([96, 64], [0.0, 2.0, 9.0], [0.0; 3]);
    set.floor(set.chalk);
    let lamp = Lamp::new(Vec3::new(0.0, 0.8, -3.0), Vec3::splat(0.4), 3.0);
    let open = set.draw_with(|frame| frame.lamp(lamp));
    let black = set.mesh(|it| it.unlit = true);
    set.block(black, [-9.0, 0.0, 3.0], [0.4, 9.0, 3.1]).tint = BLACK;
    let peeping = set.draw_with(|frame| frame.lamp(lamp));
    let beside = || (53..96).flat_map(|x| (0..64).map(move |y| (x, y)));
    assert!(beside().all(|(x, y)| peeping.at(x, y) == open.at(x, y)));
    assert!(beside().filter(|&(x, y)| peeping.at(x, y) != BLACK).count() > 15);

    set.view.effects.shown = Shown::Lamps;
    let hidden =
        (0..70_000).map(|n| Lamp::new(Vec3::new(-4.0, 1.0, n as f32 * -1e-4), Vec3::ONE, 0.5));
    let counted = set.draw_with(|frame| hidden.for_each(|lamp| frame.lamp(lamp)));
    assert_eq!((counted.stats.lamps, counted.count(BLACK)), (70_000, 96 * 64));
}

#[test]
fn shadows_fall_where_rays_say_in_every_cascade_even_from_out_of_sight() {
    let towards_sun = Vec3::new(0.5, 1.0, 0.3);
    // The last is far above the picture.
    let slabs = [
        ([-0.5, 0.5, -3.0], 0.8),
        ([1.0, 1.0, -9.0], 2.0),
        ([-6.0, 2.0, -26.0], 7.0),
        ([26.0, 60.0, 10.0], 2.5),
    ];
    for (quality, far_away) in
        [(Quality::Low, 0.0), (Quality::Medium, 4000.0), (Quality::High, 0.0)]
    {
        let shift = Vec3::X * far_away;
        let mut set = Set::new([160, 120], [far_away, 3.0, 1.0], [far_away, 0.0, -7.0]);
        (set.view.light.sun, set.view.light.towards_sun, set.view.quality) =
            (Vec3::splat(0.7), towards_sun, quality);
        set.block(set.chalk, [far_away - 99.0, -1.0, -99.0], [far_away + 99.0, 0.0, 99.0]);
        let black = set.mesh(|it| (it.base_color, it.emissive) = ([0.0; 4], [0.0, 0.0, 0.5]));
        for (corner, side) in slabs {
            let corner = Vec3::from(corner) + shift;
            set.block(black, corner.into(), (corner + Vec3::new(side, 0.01, side)).into());
        }
        let (picture, mut shaded) = (set.draw(), [0; 4]);
        for ([x, y], point) in set.ground().filter(|(_, point)| point.distance(set.eye) < 38.0) {
            let inside = slabs.map(|(corner, side)| {
                let at = point - shift + towards_sun * corner[1] - Vec3::from(corner);
                at.x.min(at.z).min(side - at.x).min(side - at.z)
            });
            let ([red, _, blue, _], blur) =
                (picture.at(x, y), 0.05 + 0.012 * point.distance(set.eye));
            if blue > red.saturating_add(20) {
                continue;
            } else if let Some(slab) = inside.iter().position(|&inside| inside > blur) {
                assert_eq!(red, 0, "{quality:?} at {point}");
                shaded[slab] += 1;
            } else if inside.iter().all(|&inside| inside < -blur) {
                assert!(red >= 195, "{quality:?}: {red} at {point}");
            }
        }
        assert!(shaded.iter().all(|&count| count > 20), "{quality:?}: {shaded:?}");
    }
}

#[test]
fn holes_glass_and_what_is_told_not_to_cast_no_shadow() {
    let mut set = Set::new([96, 64], [0.0, 1.5, 4.0], [0.0; 3]);
    (set.view.light.sun, set.view.light.towards_sun) = (Vec3::splat(0.7), Vec3::Y);
    set.floor(set.chalk);
    let mut half = Texture::new(Arc::new(image([2, 1], |x, _| [255, 255, 255, x as u8 * 255])));
    (half.sampler.magnify, half.sampler.mipmaps) = (Filter::Nearest, None);
    let masked = set.mesh(|it| (it.alpha, it.color_map) = (AlphaMode::Mask(0.5), Some(half)));
    let (glass, mut told) = (set.mesh(|it| it.alpha = AlphaMode::Blend), Style::from(set.chalk));
    told.casts_shadow = false;
    for (style, x) in [(masked.into(), -2.0), (glass.into(), 0.0), (told, 1.0)] {
        set.block(style, [x, 5.0, -1.0], [(x + 1.0).max(0.0), 5.01, 1.0]);
    }
    let picture = set.draw();
    let is_lit = [-1.5, -0.5, 0.5, 1.5].map(|x| picture.seen(set.camera(), Vec3::X * x)[0] > 100);
    assert_eq!(is_lit, [true, false, true, true]);
}
