//! A level's picture for the lobby, by rays through its boxes.

use glam::{Vec2, Vec3, vec2};
use image::RgbaImage;

use super::scene::{Block, Scene};
use crate::ease;
use crate::props::workshop::rgb;

const SIZE: [u32; 2] = [256, 144];
/// Half the picture's height at a distance of 1.
const LENS: f32 = 0.42;
const TO_SUN: Vec3 = Vec3::new(0.5, 0.77, 0.39);

pub fn draw(scene: &Scene) -> RgbaImage {
    let [eye, focus] = scene.view;
    let ahead = (focus - eye).normalize();
    let right = ahead.cross(Vec3::Y).normalize();
    RgbaImage::from_fn(SIZE[0], SIZE[1], |x, y| {
        let sample = |within: Vec2| {
            let size = Vec2::from(SIZE.map(|side| side as f32));
            let at = (vec2(x as f32, y as f32) + within - size / 2.0) / size.y * 2.0 * LENS;
            shade(scene, eye, (ahead + right * at.x - right.cross(ahead) * at.y).normalize())
        };
        let color = (sample(vec2(0.25, 0.25)) + sample(vec2(0.75, 0.75))) / 2.0;
        // Few levels make a small file.
        color.extend(1.1).to_array().map(|it| ((it * 64.0).round() * 4.0) as u8).into()
    })
}

/// How far a ray goes to the first box, with that box and its normal there.
fn cast(scene: &Scene, from: Vec3, way: Vec3) -> Option<(f32, &Block, Vec3)> {
    let hits = scene.blocks.iter().filter_map(|block| {
        let (start, along) =
            (block.turn.inverse() * (from - block.centre), block.turn.inverse() * way);
        let [near, far] =
            [-0.5, 0.5].map(|side| (block.size * side * along.signum() - start) / along);
        let normal =
            block.turn * Vec3::AXES[near.max_position()] * -along[near.max_position()].signum();
        (near.max_element() > 0.0 && near.max_element() < far.min_element()).then_some((
            near.max_element(),
            block,
            normal,
        ))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}

fn shade(scene: &Scene, eye: Vec3, way: Vec3) -> Vec3 {
    let [zenith, horizon, sun] = scene.weather.map(rgb);
    let sky =
        horizon.lerp(zenith * if way.y < 0.0 { 0.7 } else { 1.0 }, ease(0.0, 0.45, way.y.abs()));
    let hit = cast(scene, eye, way);
    let mut color = hit.map_or(sky, |(distance, block, normal)| {
        let point = eye + way * distance + normal * 0.01;
        let lit =
            if cast(scene, point, TO_SUN).is_none() { normal.dot(TO_SUN).max(0.0) } else { 0.0 };
        let lamps = scene
            .lights
            .iter()
            .map(|&(at, color)| rgb(color) * 0.7 * ease(7.0, 0.0, at.distance(point)));
        (rgb(block.color) * (sun * lit * 0.8 + 0.45 + lamps.sum::<Vec3>()))
            .lerp(sky, 0.8 * ease(60.0, 260.0, distance))
    });
    for &(at, glow) in &scene.lights {
        let along = (at - eye).dot(way);
        if along > 0.0 && hit.is_none_or(|hit| hit.0 > along) {
            color += rgb(glow) * ease(0.75, 0.2, (eye + way * along).distance(at));
        }
    }
    color
}
