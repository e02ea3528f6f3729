//! Reads the lights of `KHR_lights_punctual` that the scene shows.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::{Affine3A, Quat, Vec3, Vec4};
use linefill_draw::{Beam, Lamp};

use super::scene::Scene;
use super::schema::{Document, Light, LightKind, Whole};
use crate::error::{Fault, Place, ensure};
use crate::{ModelLamp, limits};

/// The light at which a lamp without a range ends. It would show white paint as 3 of 255.
const FAINTEST: f32 = 1e-3;
const MOST_INTENSITY: f32 = 1e9;

pub(super) fn read(document: &Document, scene: &Scene) -> Result<Vec<ModelLamp>, Fault> {
    limits::LIGHTS.allows([scene.lights.len()])?;
    let places = if scene.lights.is_empty() { Vec::new() } else { rest_places(scene) };
    let read = |&(node, light): &(usize, Whole)| -> Result<_, Fault> {
        let lights = &document.extensions.punctual.lights;
        let local = lamp(light.of("lights", lights)?);
        let joint = scene.nodes[node].joint as usize;
        let mut at_rest = local.placed(places[joint]);
        ensure!(at_rest.position.is_finite(), "the nodes' transforms carry a light to infinity");
        at_rest.direction = at_rest.direction.normalize_or(local.direction);
        Ok(ModelLamp { joint, local, at_rest })
    };
    scene.lights.iter().map(|light| read(light).at(format_args!("nodes[{}]", light.0))).collect()
}

fn lamp(light: &Light) -> Lamp {
    // A lux on a matt white surface gives back 1 / π nits.
    let color = light.color.map_or(Vec3::ONE, Vec3::from).clamp(Vec3::ZERO, Vec3::ONE)
        * (light.intensity.unwrap_or(1.0).clamp(0.0, MOST_INTENSITY) / PI);
    let seen_within = (color.max_element() / FAINTEST).sqrt().max(FAINTEST);
    let range = light.range.filter(|&range| range > 0.0).unwrap_or(seen_within);
    let mut lamp = Lamp::new(Vec3::ZERO, color, range);
    lamp.direction = Vec3::NEG_Z;
    lamp.beam = match light.kind {
        LightKind::Point => Beam::Point,
        LightKind::Directional => Beam::Parallel,
        LightKind::Spot => {
            let outer = light.spot.outer_cone_angle.unwrap_or(FRAC_PI_4).clamp(0.0, FRAC_PI_2);
            Beam::Spot { inner: light.spot.inner_cone_angle.clamp(0.0, outer), outer }
        }
    };
    lamp
}

/// From each joint's space to the model's.
fn rest_places(scene: &Scene) -> Vec<Affine3A> {
    let mut places = Vec::<Affine3A>::with_capacity(scene.joints.len());
    for joint in &scene.joints {
        let turn = Quat::from_vec4(Vec4::from(joint.rest.rotation).normalize_or(Vec4::W));
        let own = Affine3A::from_scale_rotation_translation(
            joint.rest.scale,
            turn,
            joint.rest.translation,
        );
        places.push(joint.parent.map_or(own, |parent| places[parent as usize] * own));
    }
    places
}
