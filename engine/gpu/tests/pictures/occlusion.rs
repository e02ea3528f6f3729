//! What screen-space ambient occlusion must and must not darken.

use std::sync::Arc;

use glam::Vec3;
use linefill_draw::{Lamp, Occlusion, Quality, Shown, Texture};

use crate::set::*;
use crate::stage::*;

/// A floor, with walls along x = −2 and z = −2.
fn corner(quality: Quality) -> Set {
    let mut set = Set::new([160, 120], [1.5, 2.0, 2.0], [-1.0, 0.0, -1.0]);
    set.view.quality = quality;
    (set.view.effects.occlusion, set.view.effects.shown) = (Occlusion::default(), Shown::Occlusion);
    set.floor(set.chalk);
    set.block(set.chalk, [-3.0, 0.0, -9.0], [-2.0, 4.0, 9.0]);
    set.block(set.chalk, [-9.0, 0.0, -3.0], [9.0, 4.0, -2.0]);
    set
}

fn open(set: &mut Set, points: &[[f32; 3]]) -> Vec<f32> {
    let picture = set.draw();
    points
        .iter()
        .map(|&point| f32::from(picture.seen(set.camera(), point.into())[0]) / 255.0)
        .collect()
}

#[test]
fn open_floor_is_unshaded_at_any_angle_and_an_inside_corner_is_clearly_darker() {
    for &quality in Quality::ALL {
        let mut set = corner(quality);
        let found = open(&mut set, &[[0.0; 3], [0.0, 0.0, -1.93], [-1.93, 0.0, -1.93]]);
        assert!(
            found[0] > 0.97 && found[1] < 0.75 && found[2] < found[1] - 0.1,
            "{quality:?}: {found:?}"
        );
        set.blocks.truncate(1);
        for height in [0.15, 2.0, 30.0] {
            set.eye.y = height;
            assert!(
                set.draw().image.pixels().iter().all(|pixel| pixel[0] > 247),
                "{quality:?} from {height}"
            );
        }
    }
}

#[test]
fn the_blur_smooths_a_surface_and_does_not_cross_a_depth_edge() {
    for (quality, blur_passes) in [(Quality::Low, 1), (Quality::Low, 8), (Quality::High, 8)] {
        let mut set = corner(quality);
        // A post in open air, in front of the darkest part.
        set.block(set.chalk, [0.42, 1.3, 0.77], [0.48, 1.7, 0.83]);
        set.view.effects.occlusion.radius = 1.2;
        set.view.effects.shown = Shown::Depth;
        let (with_post, post) = (set.draw(), set.blocks.pop().unwrap());
        let without = set.draw();
        (set.view.effects.shown, set.view.effects.occlusion.blur_passes) =
            (Shown::Occlusion, blur_passes);
        let behind = set.draw();
        set.blocks.push(post);
        let blurred = set.draw();
        let is_post = |at: usize| with_post.image.pixels()[at] != without.image.pixels()[at];
        let (mut beside, mut lightened) = (0, 0);
        for at in 160..160 * 119 {
            let [found, alone] = [&blurred, &behind].map(|it| i32::from(it.image.pixels()[at][0]));
            if is_post(at) {
                assert!(found > 247, "{quality:?}: the post took on {found}");
            } else if alone < 190 && [at - 1, at + 1, at - 160, at + 160].into_iter().any(is_post) {
                (beside, lightened) = (beside + 1, lightened + found - alone);
            }
        }
        // The post hides some of what shades them. Mixing with its white would add 30 or more.
        assert!(beside > 20 && lightened / beside < 12, "{quality:?}: {lightened} over {beside}");
    }
}

#[test]
fn no_pattern_stays_on_the_screen_as_the_camera_slides_along_a_wall() {
    let mut set = corner(Quality::High);
    set.blocks.remove(1);
    (set.eye, set.target) = (Vec3::new(0.0, 1.5, 0.0), Vec3::new(0.0, 0.0, -1.8));
    // Nothing varies along the wall, so whatever varies along a row is noise.
    let noise = |set: &mut Set| {
        let picture = set.draw();
        let rows = (0..120).map(|y| (60..100).map(|x| picture.at(x, y)[0]).collect::<Vec<_>>());
        rows.map(|row| row.iter().max().unwrap() - row.iter().min().unwrap()).max().unwrap()
    };
    assert!(noise(&mut set) <= 6, "{}", noise(&mut set));
    set.view.effects.occlusion.blur_passes = 0;
    assert!(noise(&mut set) > 30);
}

#[test]
fn shade_fades_and_does_not_pop_as_what_casts_it_leaves_the_picture() {
    for quality in [Quality::Low, Quality::High] {
        let mut set = corner(quality);
        set.blocks.pop();
        let (point, mut last, mut kept) = (Vec3::new(-1.85, 0.0, 0.0), None::<f32>, None);
        // The wall goes out at the left, half a pixel at a time, and then the point does.
        for step in 0.. {
            let x = -0.6 + step as f32 * 0.012;
            (set.eye, set.target) = (Vec3::new(x, 2.5, 0.01), Vec3::new(x, 0.0, 0.0));
            let across = |x: f32| set.camera().project_point3(Vec3::X * x).x;
            let is_wall_gone = across(-2.0) < -1.0;
            if across(point.x) < -0.995 {
                break;
            }
            let found = open(&mut set, &[point.into()])[0];
            assert!(
                (found - last.replace(found).unwrap_or(found)).abs() < 0.1,
                "{quality:?} at {step}"
            );
            kept = kept.or(is_wall_gone.then_some(found));
        }
        // With a margin, the wall still shades when it is out of the picture.
        assert_eq!(kept.unwrap() < 0.9, quality == Quality::High, "{quality:?}: {kept:?}");
    }
}

#[test]
fn radius_bias_and_fade_do_what_they_say() {
    let mut set = corner(Quality::Medium);
    let mut tuned = |change: fn(&mut Occlusion)| {
        set.view.effects.occlusion = Occlusion::default();
        change(&mut set.view.effects.occlusion);
        open(&mut set, &[[0.0, 0.0, -1.9], [0.0, 0.0, -1.3]])
    };
    let usual = tuned(|_| {});
    assert!(usual[0] < 0.8 && usual[1] == 1.0 && tuned(|it| it.radius = 2.0)[1] < 0.92);
    assert_eq!(tuned(|it| it.bias = 1.5), [1.0; 2]);
    assert_eq!(tuned(|it| (it.fade_start, it.fade_end) = (1.0, 3.0)), [1.0; 2]);
    assert_eq!(tuned(|it| (it.fade_start, it.fade_end) = (f32::INFINITY, f32::INFINITY)), usual);
    let halfway = tuned(|it| (it.fade_start, it.fade_end) = (0.0, 9.0))[0];
    assert!((halfway - (1.0 + usual[0]) / 2.0).abs() < 0.05, "{halfway}");
}

#[test]
fn it_multiplies_the_materials_own_and_dims_only_ambient_light() {
    let mut set = corner(Quality::Medium);
    let point = [0.0, 0.0, -1.9];
    let by_screen = open(&mut set, &[point])[0];
    let map = Texture::new(Arc::new(image([1, 1], |_, _| [51, 255, 255, 255])));
    set.blocks[0].0.mesh =
        set.mesh(|it| (it.occlusion_map, it.occlusion_strength) = (Some(map), 0.5));
    assert!((open(&mut set, &[point])[0] - by_screen * 0.6).abs() < 0.01);

    set.view.effects.shown = Shown::Picture;
    set.ambient(0.5);
    let dimmed = linear(set.draw().seen(set.camera(), point.into())[0]) as f32;
    assert!((dimmed - 0.5 * by_screen * 0.6).abs() < 0.01, "{dimmed}");

    set.ambient(0.0);
    set.view.light.sun = Vec3::splat(0.4);
    let lamp = Lamp::new(Vec3::Y, Vec3::ONE, 9.0);
    let with = set.draw_with(|frame| frame.lamp(lamp));
    (set.view.effects.occlusion.strength, set.blocks[0].0.mesh) = (0.0, set.chalk);
    // Only the margin differs, which may move an edge's pixel.
    assert!(with.differences(&set.draw_with(|frame| frame.lamp(lamp)), 1) < 20);
}
