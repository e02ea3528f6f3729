//! A level of painted boxes and lamps, as it is built.

use glam::{Quat, Vec3};
use serde_json::{Map, Value, json};

use crate::props::workshop::rgb;

/// The colours of the models in `models/bulbs`.
const BULBS: [(&str, u32); 6] = [
    ("red", 0xff4838),
    ("amber", 0xffa838),
    ("green", 0x58ff60),
    ("cyan", 0x38d8ff),
    ("blue", 0x4868ff),
    ("violet", 0xd850ff),
];
pub const LAMP_HEIGHT: f32 = 2.4;

pub struct Block {
    pub centre: Vec3,
    pub size: Vec3,
    pub turn: Quat,
    pub color: u32,
}

pub struct Scene {
    pub name: &'static str,
    /// The zenith, the horizon and the sun.
    pub weather: [u32; 3],
    pub resources: Value,
    /// Where its thumbnail is seen from, and what is in the middle of that.
    pub view: [Vec3; 2],
    /// For the thumbnail: all that is solid, and all that glows.
    pub blocks: Vec<Block>,
    pub lights: Vec<(Vec3, u32)>,
    prefabs: Map<String, Value>,
    entities: Vec<Value>,
}

fn bytes(color: u32) -> [u8; 3] {
    rgb(color).to_array().map(|it| (it * 255.0).round() as u8)
}

fn model(name: &str) -> Value {
    json!({ "model": format!("builtin:/models/sport/{name}.glb") })
}

fn prefab(name: &str) -> Value {
    let still = |mut entity: Value, shown: &str| {
        (entity["ModelInstance"], entity["Scenery"]) = (model(shown), json!({}));
        entity
    };
    match name {
        "anchor" => json!({
            "Anchor": {}, "ModelInstance": model(name), "Colliders3": [{ "shape": { "Sphere": { "radius": 0.5 } } }],
            "Lamp": { "color": [255, 190, 90], "intensity": 6, "range": 6 },
        }),
        "spikes" => json!({ "Spikes": {}, "ModelInstance": model(name) }),
        "checkpoint" => still(json!({ "Checkpoint": {} }), "gate"),
        "finish" => still(json!({ "Finish": {} }), name),
        "vein" => still(json!({ "Vein": {} }), name),
        "arrow" | "pylon" | "trap" => still(json!({ "Look": { "casts_shadow": false } }), name),
        lamp => {
            let (bulb, color) =
                BULBS.into_iter().find(|(bulb, _)| lamp.starts_with(bulb)).expect("it is a lamp");
            let light = json!({
                "Offset3": { "position": [0, LAMP_HEIGHT, 0] },
                "Lamp": { "color": bytes(color), "intensity": 11, "range": 8 },
                "ModelInstance": { "model": format!("builtin:/models/bulbs/{bulb}.glb"), "scale": 3.5 },
            });
            json!([still(json!({}), "post"), light])
        }
    }
}

impl Scene {
    pub fn new(name: &'static str, weather: [u32; 3]) -> Self {
        let (blocks, lights, prefabs, entities, view) = Default::default();
        Self { name, weather, resources: json!({}), view, blocks, lights, prefabs, entities }
    }

    pub fn add(&mut self, mut entity: Value, at: Vec3, turn: Quat) -> &mut Value {
        entity["Position3"] = json!(at.to_array());
        if !turn.abs_diff_eq(Quat::IDENTITY, 1e-4) {
            entity["Rotation"] = json!(turn.to_array());
        }
        self.entities.push(entity);
        self.entities.last_mut().expect("it was just added")
    }

    pub fn block(&mut self, centre: Vec3, size: Vec3, turn: Quat, color: u32) -> &mut Value {
        self.blocks.push(Block { centre, size, turn, color });
        let shape = json!([{ "shape": { "Box": { "size": size.to_array() } } }]);
        self.add(json!({ "Painted": bytes(color), "Colliders3": shape }), centre, turn)
    }

    pub fn put(&mut self, name: &str, at: Vec3, turn: Quat) -> &mut Value {
        self.prefabs.entry(name).or_insert_with(|| prefab(name));
        match name {
            "anchor" => self.lights.push((at, 0xffc860)),
            "vein" => self.lights.push((at + Vec3::Y, 0x60e0ff)),
            "spikes" => self.blocks.push(Block {
                centre: at,
                size: Vec3::new(1.9, 0.9, 1.9),
                turn,
                color: 0xc82830,
            }),
            _ => {}
        }
        self.add(json!({ "prefab": name }), at, turn)
    }

    /// A post that stands on a spot, with a bulb of one of the colours.
    pub fn lamp(&mut self, bulb: &str, at: Vec3) {
        let color =
            BULBS.into_iter().find(|(name, _)| *name == bulb).expect("there is such a bulb").1;
        self.lights.push((at + Vec3::Y * LAMP_HEIGHT, color));
        self.put(&format!("{bulb} lamp"), at, Quat::IDENTITY);
    }

    pub fn text(mut self) -> String {
        let ([zenith, horizon, sun], file) = (self.weather.map(bytes), self.name.to_lowercase());
        self.resources["Weather"] = json!({ "zenith": zenith, "horizon": horizon, "sun": sun });
        self.resources["LevelCard"] = json!({ "name": self.name, "thumbnail": format!("builtin:/sprites/levels/{file}.png") });
        crate::level_file::text(&self.resources, &self.prefabs, &self.entities)
    }
}
