//! Moves, turns and scales the selection. Each frame of a drag starts again from where it began, so
//! rounding never adds up.

use std::sync::Arc;

use linefill::ecs::reflect::Value;
use linefill::prelude::*;

use super::Work;
use super::components::value_in;
use crate::document::{Id, Key};
use crate::scene::Place;
use crate::values::{Parts, rounded};

#[derive(Clone, Copy, Debug)]
pub enum Motion {
    Shift(Vec3),
    /// About the pivot.
    Turn(Quat),
    /// By a factor along one of each entity's own axes, or else along all of them and from the pivot.
    Stretch(f32, Option<usize>),
}

struct Held {
    id: Id,
    entry: Arc<Value>,
    place: Place,
    leader: Option<Place>,
    /// Whether it has a model or children, which scale only as a whole.
    is_rigid: bool,
    /// Its oscillator's name and home, if it has one of its own.
    home: Option<(&'static str, Vec3)>,
}

/// The selection as it was when it was taken hold of.
pub struct Grip {
    held: Vec<Held>,
    pivot: Vec3,
}

fn multiply(value: &mut Value, factors: &[f32]) {
    for (item, factor) in value.each_mut().iter_mut().zip(factors) {
        *item = item.number().map_or(item.clone(), |number| rounded(number * factor));
    }
}

/// Scales the lengths in a collider or a sprite. What is round scales by `factor` alone.
fn stretch(value: &mut Value, axes: &[f32], factor: f32) {
    for item in value.each_mut() {
        for (key, field) in item.pairs_mut() {
            match &**key {
                "position" | "size" => multiply(field, axes),
                "radius" => multiply(field, &[factor]),
                "half_length" => multiply(field, &axes[1..]),
                "Polygon" | "vertices" => {
                    field.each_mut().iter_mut().for_each(|it| multiply(it, axes))
                }
                _ => stretch(field, axes, factor),
            }
        }
    }
}

impl Work {
    /// Whether an entry can only be scaled as a whole.
    pub fn is_rigid(&self, id: Id) -> bool {
        let has_children = |root| self.scene.world().hierarchy().children(root).next().is_some();
        self.has::<ModelInstance>(id) || self.scene.root(id).is_some_and(has_children)
    }

    /// Where the gizmo stands: at the last of the selection that has a place.
    pub fn pivot(&self) -> Option<(Id, Place)> {
        self.selection.iter().rev().find_map(|&id| Some((id, self.place_of(id)?)))
    }
}

impl Grip {
    /// Takes the selection, and whatever lies under it and would not follow by itself.
    pub fn on(work: &Work) -> Self {
        let (world, all) = (work.scene.world(), work.scene.with_descendants(&work.selection));
        let held = all.iter().filter_map(|&id| {
            let (root, place) = (work.scene.root(id)?, work.place_of(id)?);
            let leader = Place::of_leader(world, root);
            let is_led = work
                .scene
                .parent(id)
                .is_some_and(|it| all.contains(&it) && work.place_of(it).is_some());
            let flat = world
                .get::<Oscillator2>(root)
                .and_then(|it| Some(("Oscillator2", Position2(it.home?).in_space())));
            let home =
                flat.or_else(|| Some(("Oscillator3", world.get::<Oscillator3>(root)?.home?)));
            let held = Held {
                id,
                entry: work.entry(id)?,
                place,
                leader,
                is_rigid: work.is_rigid(id),
                home,
            };
            (leader.is_none() || !is_led).then_some(held)
        });
        Self { held: held.collect(), pivot: work.pivot().map_or(Vec3::ZERO, |it| it.1.at) }
    }

    pub fn apply(&self, work: &mut Work, motion: Motion) {
        let moved = |at: Vec3| match motion {
            Motion::Shift(by) => at + by,
            Motion::Turn(turn) => self.pivot + turn * (at - self.pivot),
            Motion::Stretch(factor, None) => self.pivot + (at - self.pivot) * factor,
            Motion::Stretch(..) => at,
        };
        for held in &self.held {
            let (mut entry, mut place) =
                ((*held.entry).clone(), Place { at: moved(held.place.at), ..held.place });
            match motion {
                Motion::Turn(turn) => place.turn = (turn * place.turn).normalize(),
                Motion::Stretch(factor, axis) if factor != 1.0 => {
                    place.scale *= if held.is_rigid { factor } else { 1.0 };
                    held.stretch(work, &mut entry, factor, axis.filter(|_| !held.is_rigid));
                }
                _ => {}
            }
            place.write(&mut entry, Some(held.place), held.leader);
            if let Some((oscillator, home)) = held.home.filter(|it| moved(it.1) != it.1) {
                let Vec3 { x, y, z } = moved(home);
                let home = if place.is_flat {
                    crate::values::numbers(&[x, -z])
                } else {
                    crate::values::numbers(&[x, y, z])
                };
                entry.slot(oscillator).set("home", home);
            }
            work.document.set(Key::Entry(held.id), Some(entry));
        }
        work.sync();
    }
}

impl Held {
    /// A `Scale` sizes no collider, so each is resized itself.
    fn stretch(&self, work: &mut Work, entry: &mut Value, factor: f32, axis: Option<usize>) {
        let Some(part) = work.scene.part(&work.document.contents, &self.entry, 0) else { return };
        let [x, y, z] =
            [0, 1, 2].map(|it| if axis.is_none_or(|axis| axis == it) { factor } else { 1.0 });
        let axes = if self.place.is_flat { &[x, z][..] } else { &[x, y, z] };
        let sprite = (!self.is_rigid).then_some("Sprite");
        for name in ["Colliders2", "Colliders3", "DiscBody"].into_iter().chain(sprite) {
            if let Some((before, info)) = value_in(&part, name).zip(work.component_info(name)) {
                let mut after = before.clone();
                stretch(&mut after, axes, factor);
                work.write(entry, &info, (Some(before), &after));
            }
        }
    }
}
