//! The built-in character: its rig, body and clips, put together as a glTF file.

mod acts;
mod body;
mod keys;
mod legs;
mod loft;
mod motion;
mod rig;
mod robber_acts;
mod robbers;

use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use self::loft::Surface;
use self::motion::Motion;
use self::rig::Bone;
use crate::glb::{Glb, Usage};

/// Close enough together that a planted foot stays put between keys.
const STEPS_PER_CLIP: usize = 40;

pub fn model() -> Vec<u8> {
    figure(&body::surface(), &motion::ALL.each_ref(), STEPS_PER_CLIP)
}

/// The hotel's robbers, by name. They share a rig and clips, so one file of animations serves all.
pub fn robbers() -> [(&'static str, Vec<u8>); 4] {
    let is_shared =
        |it: &&Motion| ["idle", "walk", "run", "attack", "hit", "die"].contains(&it.name);
    let motions = Vec::from_iter(motion::ALL.iter().filter(is_shared).chain(&motion::ROBBERS));
    robbers::all().map(|(name, surface)| (name, figure(&surface, &motions, STEPS_PER_CLIP / 2)))
}

fn figure(surface: &Surface, motions: &[&Motion], steps: usize) -> Vec<u8> {
    let mut glb = Glb::default();
    let primitive = primitive(&mut glb, surface);
    let inverse_bind = |bone: Bone| Mat4::from_translation(-bone.position()).to_cols_array();
    let inverse_binds = glb.add(None, Bone::ALL.map(inverse_bind));
    let animations =
        Vec::from_iter(motions.iter().map(|motion| animation(&mut glb, motion, surface, steps)));
    let mut nodes = Vec::from(Bone::ALL.map(node));
    nodes.push(json!({ "name": "body", "mesh": 0, "skin": 0 }));
    glb.finish(json!({
        "scene": 0,
        "scenes": [{ "nodes": [Bone::Hips.index(), Bone::ALL.len()] }],
        "nodes": nodes,
        "skins": [{ "joints": Bone::ALL.map(Bone::index), "inverseBindMatrices": inverse_binds }],
        "meshes": [{ "primitives": [primitive] }],
        "materials": [{ "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": 0.8 } }],
        "animations": animations,
    }))
}

fn node(bone: Bone) -> Value {
    let offset = bone.position() - bone.parent().map_or(Vec3::ZERO, Bone::position);
    let mut node = json!({ "name": bone.name(), "translation": offset.to_array() });
    let children = Bone::ALL.into_iter().filter(|other| other.parent() == Some(bone));
    let children: Vec<_> = children.map(Bone::index).collect();
    if !children.is_empty() {
        node["children"] = children.into();
    }
    node
}

fn primitive(glb: &mut Glb, surface: &Surface) -> Value {
    let (vertices, usage) = (|| surface.vertices.iter(), Some(Usage::Vertices));
    json!({
        "attributes": {
            "POSITION": glb.add(usage, vertices().map(|vertex| vertex.position.to_array())),
            "NORMAL": glb.add(usage, vertices().map(|vertex| vertex.normal.to_array())),
            "COLOR_0": glb.add(usage, vertices().map(|vertex| vertex.color)),
            "TEXCOORD_0": glb.add(usage, vertices().map(|vertex| vertex.uv.to_array())),
            "JOINTS_0": glb.add(usage, vertices().map(|vertex| vertex.joints)),
            "WEIGHTS_0": glb.add(usage, vertices().map(|vertex| vertex.weights)),
        },
        "indices": glb.add(Some(Usage::Indices), surface.indices.iter().map(|&index| [index])),
        "material": 0,
    })
}

fn animation(glb: &mut Glb, motion: &Motion, body: &Surface, steps: usize) -> Value {
    let phase = |key: usize| key as f32 / steps as f32;
    let times = glb.add(None, (0..=steps).map(|key| [phase(key) * motion.seconds]));
    let poses: Vec<_> = (0..=steps).map(|key| motion.pose(phase(key), body)).collect();

    let hips = glb.add(None, poses.iter().map(|pose| pose.hips.to_array()));
    let mut tracks = vec![(Bone::Hips, "translation", hips)];
    for bone in Bone::ALL {
        let turns = glb.add(None, poses.iter().map(|pose| pose[bone].to_array()));
        tracks.push((bone, "rotation", turns));
    }
    let (mut channels, mut samplers) = (Vec::new(), Vec::new());
    for (bone, path, values) in tracks {
        let target = json!({ "node": bone.index(), "path": path });
        channels.push(json!({ "sampler": samplers.len(), "target": target }));
        samplers.push(json!({ "input": times, "output": values }));
    }
    json!({ "name": motion.name, "channels": channels, "samplers": samplers })
}
