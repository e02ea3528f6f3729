//! Gathers the level's entities.
//!
//! It remembers where furniture stands, so a thing is put on top of whatever is under it, cover is
//! found beside what is tall enough, and nobody starts inside a table.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use serde_json::{Map, Value, json};

use super::catalogue::{Body, PIECES, Piece, Stuff};
use super::plan::{HALF_WALL, ROOMS, Room, Side};
use crate::props::shapes::round;

/// The room that a person needs round their middle.
const ELBOW_ROOM: f32 = 0.45;
const WAIST: f32 = 0.78;

/// The box of a piece that never moves.
struct Footprint {
    floor: f32,
    centre: Vec2,
    /// Its own x axis, over x and z.
    across: Vec2,
    size: Vec3,
}

impl Footprint {
    fn is_within(&self, margin: f32, floor: f32, point: Vec2) -> bool {
        let from = point - self.centre;
        let local = Vec2::new(from.dot(self.across), from.dot(self.across.perp()));
        floor == self.floor && local.abs().cmplt(self.size.xz() / 2.0 + margin).all()
    }
}

pub struct Level {
    prefabs: Map<String, Value>,
    entities: Vec<Value>,
    footprints: Vec<Footprint>,
    room: &'static Room,
}

impl Default for Level {
    fn default() -> Self {
        let prefabs = PIECES.iter().map(|piece| (piece.name.into(), piece.prefab())).collect();
        Self { prefabs, entities: Vec::new(), footprints: Vec::new(), room: &ROOMS[0] }
    }
}

/// A box between two corners, as a collider.
pub fn solid(from: [f32; 3], to: [f32; 3], stuff: Stuff) -> Value {
    let (from, to) = (Vec3::from(from), Vec3::from(to));
    json!({
        "shape": { "Box": { "size": (to - from).abs().to_array() } },
        "position": from.midpoint(to).to_array(),
        "material": { "id": stuff as u8 },
    })
}

/// A turn of some degrees about y. At 0 a thing faces south, and at 90 east.
pub fn rotation(facing: f32) -> Value {
    json!(Quat::from_rotation_y(facing.to_radians()).to_array())
}

impl Level {
    pub fn add(&mut self, entity: Value) -> &mut Value {
        self.entities.push(entity);
        self.entities.last_mut().expect("it was just added")
    }

    pub fn add_solids(&mut self, name: &str, colliders: Vec<Value>) {
        self.add(json!({ "name": name, "Colliders3": colliders, "Position3": [0, 0, 0] }));
    }

    pub fn prefab(&mut self, name: &str) -> &mut Value {
        self.prefabs.entry(name).or_insert(json!({}))
    }

    pub fn instance(&mut self, prefab: &str, at: [f32; 3], facing: f32) -> &mut Value {
        self.add(json!({ "prefab": prefab, "Position3": at, "Rotation": rotation(facing) }))
    }

    /// Chooses the room in which what follows is placed.
    pub fn enter(&mut self, name: &str) -> &mut Self {
        self.room = ROOMS.iter().find(|room| room.name == name).expect("the plan has the room");
        self
    }

    /// Marks a place from which the room is seen well.
    pub fn view_from(&mut self, [x, z]: [f32; 2], facing: f32) -> &mut Self {
        let (name, at) = (self.room.name, [x, self.room.level + 1.6, z]);
        self.add(json!({ "name": name, "tags": ["room"], "Position3": at, "Rotation": rotation(facing) }));
        self
    }

    /// Stands a piece on the floor, or on the furniture that is there.
    pub fn put(&mut self, name: &str, at: [f32; 2], facing: f32) -> &mut Self {
        let (piece, floor, centre) = (Piece::named(name), self.room.level, Vec2::from(at));
        let under = self.footprints.iter().filter(|it| it.is_within(0.0, floor, centre));
        let height = match piece.lift {
            0.0 if !matches!(piece.body, Body::Flat) => {
                under.fold(0.0, |height, it| it.size.y.max(height))
            }
            ..0.0 => self.room.height + piece.lift,
            lift => lift,
        };
        if matches!(piece.body, Body::Fixed(_)) && height == 0.0 {
            let across = round(-facing / 360.0);
            self.footprints.push(Footprint { floor, centre, across, size: piece.size.into() });
        }
        self.instance(name, [at[0], floor + height, at[1]], facing);
        self
    }

    pub fn put_each(&mut self, name: &str, places: &[[f32; 2]]) -> &mut Self {
        places.iter().fold(self, |level, &at| level.put(name, at, 0.0))
    }

    /// Puts pieces with their backs to a wall, each at an x or a z along it.
    pub fn line(&mut self, side: Side, pieces: &[(&str, f32)]) -> &mut Self {
        for &(name, along) in pieces {
            let Piece { size, body, .. } = Piece::named(name);
            let out = if matches!(body, Body::Flat) { 0.0 } else { size[2] / 2.0 + 0.04 };
            self.put(name, self.room.beside(side, along, out), side.facing());
        }
        self
    }

    /// The entity that was added last.
    pub fn latest(&mut self) -> &mut Value {
        self.entities.last_mut().expect("the building comes first")
    }

    /// The point some height over a spot on this floor, where a person must have room to stand.
    pub fn standing(&self, [x, z]: [f32; 2], height: f32) -> [f32; 3] {
        let floor = self.room.level;
        assert!(
            self.is_clear(floor, Vec2::new(x, z)),
            "{}: no room to stand at {x}, {z}",
            self.room.name
        );
        [x, floor + height, z]
    }

    fn room_at(floor: f32, point: Vec2, margin: f32) -> Option<&'static Room> {
        ROOMS.iter().find(|room| {
            let [low, high] = room.corners(margin);
            room.level == floor && point.cmpgt(low).all() && point.cmplt(high).all()
        })
    }

    fn is_clear(&self, floor: f32, point: Vec2) -> bool {
        Self::room_at(floor, point, HALF_WALL + ELBOW_ROOM).is_some()
            && !self.footprints.iter().any(|it| it.is_within(ELBOW_ROOM, floor, point))
    }

    /// Adds cover on opposite sides of each piece that has room on both.
    pub fn mark_cover(&mut self) {
        let mut spots = Vec::<Vec3>::new();
        for it in self
            .footprints
            .iter()
            .filter(|it| it.size.y >= WAIST && it.size.xz().min_element() > 0.6)
        {
            let room = |point| {
                Self::room_at(it.floor, point, 0.0).filter(|it| it.has_floor()).map(|it| it.name)
            };
            let is_good = |&spot: &Vec2| {
                self.is_clear(it.floor, spot)
                    && room(spot).is_some()
                    && room(spot) == room(it.centre)
            };
            for (way, depth) in [(it.across, it.size.x), (it.across.perp(), it.size.z)] {
                let pair = [-1.0, 1.0]
                    .map(|side| it.centre + way * side * (depth / 2.0 + ELBOW_ROOM + 0.15));
                for spot in pair.iter().filter(|_| pair.iter().all(is_good)) {
                    let spot = Vec3::new(spot.x, it.floor, spot.y);
                    if spots.iter().all(|other| other.distance(spot) > 1.5) {
                        spots.push(spot);
                    }
                }
            }
        }
        self.entities
            .extend(spots.iter().map(|at| json!({ "Cover": {}, "Position3": at.to_array() })));
    }

    pub fn text(self) -> String {
        let rules = json!({ "PhysicsRules": { "layers": ["people", "props", "glass"] } });
        crate::level_file::text(&rules, &self.prefabs, &self.entities)
    }
}
