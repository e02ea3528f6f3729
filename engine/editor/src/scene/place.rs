//! Where an entity is, in either dimension, and how an entry says so.
//!
//! The plane is the ground, with its y along −z, so that one gizmo serves both.

use linefill::ecs::reflect::Value;
use linefill::maths;
use linefill::prelude::*;

use crate::values::{Parts, numbers, rounded};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub at: Vec3,
    pub turn: Quat,
    pub scale: f32,
    pub is_flat: bool,
}

fn point(at: Vec3, is_flat: bool) -> Value {
    if is_flat { numbers(&[at.x, -at.z]) } else { numbers(&at.to_array()) }
}

/// Gives an entry a position.
pub fn add_position(entry: &mut Value, at: Vec3, is_flat: bool) {
    entry.set(if is_flat { "Position2" } else { "Position3" }, point(at, is_flat));
}

/// Takes away all that an entry says of its place.
pub fn remove_place(entry: &mut Value) {
    for key in ["Position2", "Position3", "Angle", "Rotation", "Scale", "Offset2", "Offset3"] {
        entry.remove(key);
    }
}

impl Place {
    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let scale = world.get::<Scale>(entity).unwrap_or_default().0;
        let place = match world.get::<Position3>(entity) {
            Some(at) => {
                let turn = world.get::<Rotation>(entity).unwrap_or_default().unit();
                Self { at: at.0, turn, scale, is_flat: false }
            }
            None => {
                let turn = Quat::from_rotation_y(world.get::<Angle>(entity).unwrap_or_default().0);
                Self { at: world.get::<Position2>(entity)?.in_space(), turn, scale, is_flat: true }
            }
        };
        Some(place).filter(|it| it.at.is_finite())
    }

    /// The place that an entity's offset is measured from, if it follows a parent.
    pub fn of_leader(world: &World, entity: Entity) -> Option<Self> {
        let own = world.hierarchy().parent(entity).and(Self::of(world, entity))?;
        let (at, turn, scale) = match (world.get::<Offset2>(entity), world.get::<Offset3>(entity)) {
            (Some(it), _) => {
                (Position2(it.position).in_space(), Quat::from_rotation_y(it.angle), it.scale)
            }
            (_, Some(it)) => (it.position, Rotation(it.rotation).unit(), it.scale),
            _ => return None,
        };
        let (turn, scale) = (own.turn * turn.inverse(), own.scale / scale);
        Some(Self { at: own.at - turn * at * scale, turn, scale, ..own })
            .filter(|it| it.at.is_finite())
    }

    /// The same place, as measured from another.
    fn within(self, leader: Self) -> Self {
        let back = leader.turn.inverse();
        let (at, scale) = (back * (self.at - leader.at) / leader.scale, self.scale / leader.scale);
        Self { at, turn: back * self.turn, scale, ..self }
    }

    /// Writes into an entry what differs from `old`, or with none its position and any turn or scale. With a
    /// leader, that is an offset.
    pub fn write(self, entry: &mut Value, old: Option<Self>, leader: Option<Self>) {
        let local = |place: Self| leader.map_or(place, |leader| place.within(leader));
        let (new, old) = (local(self).values(), old.map(|old| local(old).values()));
        let plain = Self { at: Vec3::NAN, turn: Quat::IDENTITY, scale: 1.0, ..self };
        let (holder, keys) = match (leader, self.is_flat) {
            (Some(_), true) => (Some("Offset2"), ["position", "angle", "scale"]),
            (Some(_), false) => (Some("Offset3"), ["position", "rotation", "scale"]),
            (None, true) => (None, ["Position2", "Angle", "Scale"]),
            (None, false) => (None, ["Position3", "Rotation", "Scale"]),
        };
        for ((key, new), old) in
            keys.into_iter().zip(new).zip(old.unwrap_or_else(|| plain.values()))
        {
            match holder {
                _ if new == old => {}
                Some(holder) => entry.slot(holder).set(key, new),
                None => entry.set(key, new),
            }
        }
    }

    fn values(self) -> [Value; 3] {
        let turn = if self.turn.w < 0.0 { -self.turn } else { self.turn };
        let facing = match self.is_flat {
            true => rounded(2.0 * maths::atan2(turn.y, turn.w)),
            false => numbers(&turn.to_array()),
        };
        [point(self.at, self.is_flat), facing, rounded(self.scale)]
    }
}
