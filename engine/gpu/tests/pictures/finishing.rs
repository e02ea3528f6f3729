//! The passes after lighting: sky, particles, bloom, tone mapping, anti-aliasing and added ones.

use glam::{Vec2, Vec3};
use linefill_draw::{AlphaMode, Billboard, Effects, ImageId, Lamp, Quality, Shown, Sky, Style};
use linefill_shaders::{MaterialShader, PostShader};

use crate::set::*;
use crate::stage::*;

fn facing_a_wall() -> Set {
    Set::new([96, 64], [0.0, 0.0, 6.0], [0.0; 3])
}

#[test]
fn unlit_colours_and_the_background_come_through_every_effect_unchanged() {
    let mut set = facing_a_wall();
    (set.view.effects, set.view.light) = (Effects::default(), Default::default());
    (set.view.effects.exposure, set.view.clear) = (0.7, [250, 128, 3, 255]);
    let unlit = set.mesh(|it| it.unlit = true);
    set.block(unlit, [-3.0, -1.0, 0.0], [-1.0, 1.0, 0.1]).tint = [128, 255, 1, 255];
    set.block(set.chalk, [1.0, -1.0, 0.0], [3.0, 1.0, 0.1]);
    let picture = set.draw_with(|frame| frame.lamp(Lamp::new(Vec3::Z * 2.0, Vec3::ONE, 9.0)));
    assert_eq!(
        [picture.seen(set.camera(), Vec3::X * -2.0), picture.at(2, 2)],
        [[128, 255, 1, 255], set.view.clear]
    );
    set.view.clear = [0; 4];
    let picture = set.draw();
    assert_eq!([picture.at(2, 2)[3], picture.seen(set.camera(), Vec3::X * 2.0)[3]], [0, 255]);
}

#[test]
fn bright_light_keeps_rising_without_clipping_and_only_light_above_one_glows() {
    let mut set = facing_a_wall();
    let mut last = 0;
    for light in [0.5, 0.9, 1.2, 2.0, 4.0] {
        let mesh = set.mesh(|it| it.emissive = [light, light / 4.0, 0.0]);
        (set.blocks, set.view.effects.bloom) = (Vec::new(), 0.0);
        set.block(mesh, [-0.5; 3], [0.5; 3]);
        let plain = set.draw();
        let [red, green, ..] = plain.at(48, 32);
        assert!(
            red > last && red < 255 && green < red - 30 && (light != 0.5 || red.abs_diff(188) < 2),
            "{light}: {red}"
        );
        (last, set.view.effects.bloom) = (red, 0.5);
        let glowing = set.draw();
        let halo = [8, 12, 20].map(|apart| glowing.at(48 + apart, 32)[0]);
        match light > 1.0 {
            true => assert!(
                halo[0] > halo[1] && halo[1] > halo[2] && halo[0] == glowing.at(39, 32)[0],
                "{halo:?}"
            ),
            false => assert_eq!(glowing.image, plain.image),
        }
    }
}

#[test]
fn anti_aliasing_brings_a_slanted_edge_nearer_to_its_true_coverage() {
    let mut stage = Stage::new([96, 96]);
    let mesh = stage.list.add_mesh(&quad_mesh(unlit(), 1.0)).unwrap();
    for (slope, is_upright) in [(0.09, false), (-0.3, false), (0.17, true)] {
        let mut error = |anti_aliasing, quality| {
            let turned = |x: f32, y: f32| {
                if is_upright { Vec3::new(96.0 - y, x, 0.0) } else { Vec3::new(x, y, 0.0) }
            };
            let picture = stage.draw(|frame| {
                (frame.view().effects.anti_aliasing, frame.view().quality) =
                    (anti_aliasing, quality);
                let corner = turned(0.0, 48.0);
                let sides =
                    [turned(96.0, 48.0 + 96.0 * slope), turned(0.0, 200.0)].map(|it| it - corner);
                frame.meshes(mesh, [WHITE])?[0] =
                    quad_vertices(corner, sides[0], sides[1], Vec3::Z);
                Ok(())
            });
            let pixels =
                (16..80).flat_map(|x| (8..88).map(move |y| (x as f32 + 0.5, y as f32 + 0.5)));
            let errors = pixels.map(|(x, y)| {
                let (covered, at) = ((y + 0.5 - 48.0 - x * slope).clamp(0.0, 1.0), turned(x, y));
                (linear(picture.at(at.x as u32, at.y as u32)[0]) as f32 - covered).powi(2)
            });
            errors.sum::<f32>()
        };
        let errors =
            [error(false, Quality::High), error(true, Quality::Low), error(true, Quality::High)];
        assert!(errors[1] < errors[0] * 0.7 && errors[2] < errors[0] * 0.3, "{slope}: {errors:?}");
    }
}

#[test]
fn the_sky_is_behind_meshes_with_the_sun_where_its_light_comes_from() {
    let mut set = facing_a_wall();
    set.view.sky = Some(Sky::new(Vec3::Z * 0.5, Vec3::Y * 0.5, Vec3::X * 0.5));
    (set.view.light.sun, set.view.light.towards_sun) = (Vec3::ONE, Vec3::new(-0.5, 0.3, -1.0));
    let unlit = set.mesh(|it| it.unlit = true);
    set.block(unlit, [-0.5; 3], [0.5; 3]).tint = RED;
    let picture = set.draw();
    let sun = picture.seen(set.camera(), set.eye + set.view.light.towards_sun);
    let [low, level, high] = [2, 32, 63].map(|y| picture.at(90, y));
    assert_near(low, srgb([0.5, 0.0, 0.0]));
    assert!(
        level[1] > 180
            && high[2] > high[1]
            && sun.iter().all(|&code| code > 240)
            && picture.at(48, 32) == RED
    );
}

#[test]
fn particles_face_the_camera_in_order_and_fade_into_solid_surfaces() {
    let mut set = facing_a_wall();
    set.eye = Vec3::X * 6.0;
    let unlit = set.mesh(|it| it.unlit = true);
    set.block(unlit, [-1.0, -9.0, -9.0], [0.0, 9.0, 9.0]).tint = BLACK;
    let upright = set.stage.image([2, 2], |x, y| if (x, y) == (0, 0) { RED } else { BLUE });
    let puff = |image, x, z, tint, glow| {
        let mut puff = Billboard::new(image, Vec3::new(x, 0.0, z), Vec2::splat(1.2));
        (puff.tint, puff.glow) = (tint, glow);
        puff
    };
    let white = ImageId::WHITE;
    let puffs = [
        puff(white, 2.0, 0.0, [188, 0, 0, 102], 0.0),
        puff(white, 1.0, 0.0, [0, 188, 0, 255], 0.0),
        puff(white, 3.0, 0.0, BLUE, 0.25),
        puff(white, 0.15, 2.5, [188, 0, 0, 255], 0.0),
        puff(white, -0.5, 4.0, WHITE, 0.0),
        puff(upright, 1.0, -2.5, [188; 4], 0.0),
    ];
    let picture = set.draw_with(|frame| puffs.into_iter().for_each(|puff| frame.billboard(puff)));
    let seen = |x, y, z| picture.seen(set.camera(), Vec3::new(x, y, z));
    assert_near(seen(0.0, 0.0, 0.0), srgb([0.4 * linear(188), 0.6 * linear(188), 0.25]));
    assert_near(seen(0.15, 0.0, 2.5), srgb([0.5 * linear(188), 0.0, 0.0]));
    assert_eq!(seen(-0.5, 0.0, 4.0), BLACK);
    assert!(
        seen(1.0, 0.45, -2.05)[0] > 100
            && seen(1.0, -0.45, -2.05)[0] == 0
            && seen(1.0, 0.45, -2.95)[0] == 0
    );
}

#[test]
fn glass_shows_over_the_sprites_behind_it_though_they_are_drawn_later() {
    let mut set = Set::new([64, 48], [0.0, 3.0, 3.0], [0.0; 3]);
    (set.view.effects, set.view.clear) = (Effects::default(), BLUE);
    let glass = set.mesh(|it| {
        (it.unlit, it.alpha, it.base_color) = (true, AlphaMode::Blend, [1.0, 0.0, 0.0, 0.4])
    });
    set.block(glass, [-1.0, 0.1, -1.0], [1.0, 1.0, 1.0]);
    for (alpha, expected) in [(255, [0.4, 0.6, 0.0]), (51, [0.4, 0.6 * 0.2, 0.6 * 0.8])] {
        let sprite = square(20.0, [0, 255, 0, alpha]).with_translucent(alpha < 255);
        let picture = set.draw_with(|frame| frame.sprite(sprite, Vec2::ZERO, 0.0, 0));
        assert_near(picture.at(32, 26), srgb(expected));
    }
}

#[test]
fn a_programs_own_material_and_post_passes_run_and_may_use_any_names() {
    let stripes = "\u{feff}fn ambient(scene: f32) -> f32 { return step(0.0, scene); }\r\n\
        fn material(given: Surface) -> Surface {
            var surface = given;
            surface.emissive = vec3f(given.parameters * ambient(given.position.x), given.seconds);
            surface.alpha = ambient(given.position.y);
            return surface;
        }";
    let swap = "fn post(pixel: Pixel) -> vec4f { return frame_color(vec2f(1.0 - pixel.uv.x, pixel.uv.y)) + pixel.parameters; }";
    let probe = "fn post(pixel: Pixel) -> vec4f { return vec4f(frame_distance(pixel.uv) / 10.0, frame_normal(pixel.uv).z, pixel.color.b, 1.0); }";
    let mut set = facing_a_wall();
    let posts = [swap, probe].map(|source| PostShader::compile("post", source).unwrap());
    set.stage
        .renderer
        .set_shaders(&[MaterialShader::compile("stripes", stripes).unwrap()], &posts)
        .unwrap();
    let empty = set
        .draw_with(|frame| (0..3).for_each(|index| frame.post_pass(index, [0.0, 0.0, 0.5, 0.0])));
    assert_near(empty.at(9, 9), srgb([1.0, 0.0, 0.5]));

    let mut style = Style::from(set.mesh(|it| it.alpha = AlphaMode::Mask(0.5)));
    (style.shader, set.view.seconds) = (Some(0), 0.25);
    set.block(style, [-2.0, -2.0, 0.0], [2.0, 2.0, 1.0]).parameters = [0.5, 0.125];
    let (left, right) = (srgb([0.0, 0.0, 0.25]), srgb([0.5, 0.125, 0.25]));
    let picture = set.draw();
    [([38, 42], left), ([58, 42], right), ([58, 22], BLACK)]
        .into_iter()
        .for_each(|([x, y], it)| assert_near(picture.at(x, y), it));
    assert_near(set.draw_with(|frame| frame.post_pass(0, [0.0; 4])).at(38, 42), right);
    assert_near(
        set.draw_with(|frame| frame.post_pass(1, [0.0; 4])).at(38, 42),
        srgb([0.5, 1.0, 0.25]),
    );
}

#[test]
fn a_wrong_shader_is_refused_with_its_name_and_line() {
    for (source, words) in [
        ("\nfn material(it: Surface) -> Surface { return it.colour; }", ["mine.wgsl:2", "colour"]),
        ("", ["mine.wgsl", "fn material(surface: Surface) -> Surface"]),
        (
            "fn material(it: f32) -> f32 { return it; }",
            ["mine.wgsl", "fn material(surface: Surface)"],
        ),
        (
            "@group(0) @binding(0) var<uniform> mine: f32; fn material(it: Surface) -> Surface { return it; }",
            ["mine", "resources"],
        ),
        (&" ".repeat(1 << 21), ["mine.wgsl", "limit"]),
    ] {
        let error = MaterialShader::compile("mine.wgsl", source).unwrap_err();
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
    }
}

/// Every pass at once.
fn still_life(size: [u32; 2]) -> (Set, impl Fn(&mut linefill_draw::Frame) + Copy) {
    let mut set = Set::new(size, [3.0, 2.0, 4.5], [0.0, 0.9, 0.0]);
    (set.view.effects, set.view.light, set.view.sky) =
        (Effects::default(), Default::default(), Some(Sky::default()));
    set.view.light.towards_sun = Vec3::new(-0.8, 0.7, 0.3);
    let floor = set.mesh(|it| (it.base_color, it.roughness) = ([0.4, 0.3, 0.2, 1.0], 0.5));
    let gold = set
        .mesh(|it| (it.base_color, it.metallic, it.roughness) = ([1.0, 0.7, 0.3, 1.0], 1.0, 0.3));
    let glass = set.mesh(|it| (it.base_color, it.alpha) = ([0.2, 0.9, 0.5, 0.4], AlphaMode::Blend));
    let bulb = set.mesh(|it| it.emissive = [9.0, 1.0, 0.5]);
    set.floor(floor);
    set.block(set.chalk, [-3.0, 0.0, -1.5], [1.5, 1.8, -1.2]);
    set.block(set.chalk, [-1.5, 0.0, -1.2], [-0.5, 1.0, 0.0]);
    set.block(gold, [0.0, 0.0, 0.3], [0.7, 0.7, 1.0]);
    set.block(glass, [1.5, 0.01, 0.8], [2.2, 1.0, 1.5]);
    set.block(bulb, [0.5, 1.2, -1.2], [0.7, 1.4, -1.0]);
    (set, |frame| {
        frame.lamp(Lamp::new(Vec3::new(0.6, 1.2, -0.6), Vec3::new(0.6, 0.1, 0.05), 3.0));
        frame.billboard(Billboard::new(
            ImageId::WHITE,
            Vec3::new(-1.5, 0.2, 1.5),
            Vec2::splat(0.6),
        ));
        frame.sprite(square(0.6, BLUE), Vec2::new(0.5, -2.0), 0.4, 0);
    })
}

#[test]
fn a_whole_scene_matches_its_stored_pictures_and_each_pass_is_timed() {
    let (mut set, more) = still_life([240, 160]);
    for quality in [Quality::Low, Quality::High] {
        set.view.quality = quality;
        set.draw_with(more).assert_like_stored(quality.name());
    }
    set.stage.renderer.wait().unwrap();
    let names: Vec<_> = set.stage.renderer.pass_times().iter().map(|&(name, _)| name).collect();
    let expected = "copy instances, shadows, geometry, occlusion, occlusion blur, ambient, lamps, sky, translucent, \
        particles, bloom, tone mapping, anti-aliasing, sprites, overlay";
    assert_eq!(names.join(", "), expected);
    assert!(!set.stage.renderer.pass_times()[2].1.is_zero());
}

#[test]
fn every_buffer_can_be_shown_at_any_size_and_differs_from_the_others() {
    let (mut set, more) = still_life([60, 40]);
    for size in [[60, 40], [1, 1], [33, 2]] {
        set.stage.renderer.resize(size);
        set.view.quality = if size[0] == 33 { Quality::Low } else { Quality::Medium };
        let mut pictures = Vec::new();
        for &shown in Shown::ALL {
            set.view.effects.shown = shown;
            let picture = set.draw_with(more).image;
            assert!(size[1] < 40 || !pictures.contains(&picture), "{shown:?}");
            pictures.push(picture);
        }
    }
    // Sprites alone have no buffers.
    (set.blocks, set.view.sky) = (Vec::new(), None);
    assert_eq!(
        set.draw_with(|frame| frame.sprite(square(99.0, RED), Vec2::ZERO, 0.0, 0)).at(16, 0),
        RED
    );
}
