//! Lays and links waypoints.

use std::collections::BTreeSet;

use linefill::ecs::reflect::Value;
use linefill::prelude::*;

use super::Work;
use crate::document::{ENTITY, Id};
use crate::scene::FIRST_STOP;
use crate::values::{self};

/// The seconds that a click on a wait goes through.
const WAITS: [f32; 6] = [0.0, 1.0, 2.0, 3.0, 5.0, 10.0];

impl Work {
    fn next_stop(&self, id: Id) -> Option<Id> {
        self.scene.owner(self.scene.next_stop(self.scene.root(id)?)?)
    }

    /// Has a waypoint lead to another or end its patrol, or gives a walker its first stop.
    pub fn link(&mut self, from: Id, to: Option<Id>) {
        let name = to.and_then(|to| self.name_of(to)).map_or(Value::Null, Value::Text);
        match self.has::<Waypoint>(from) {
            true => self.set_field(from, ["Waypoint", "next"], name),
            false => {
                self.set_field(from, ["Blackboard", FIRST_STOP], values::map([(ENTITY, name)]))
            }
        }
        self.sync();
    }

    /// Adds a waypoint and selects it. After a waypoint or a walker, it comes before whatever was next.
    pub fn add_stop(&mut self, after: Option<Id>, at: Vec3) {
        let next = after.and_then(|after| self.next_stop(after));
        let id = self.put(values::literal(r#"{"Waypoint": {}}"#), at, None);
        after.into_iter().for_each(|after| self.link(after, Some(id)));
        next.into_iter().for_each(|next| self.link(id, Some(next)));
    }

    /// Makes a waypoint's wait the next longer one, or none after the longest.
    pub fn lengthen_wait(&mut self, id: Id) {
        let wait = self
            .scene
            .root(id)
            .and_then(|root| self.scene.world().get::<Waypoint>(root))
            .map_or(0.0, |it| it.wait);
        let longer = WAITS.into_iter().find(|&it| it > wait).unwrap_or(0.0);
        self.set_field(id, ["Waypoint", "wait"], values::rounded(longer));
        self.sync();
    }

    /// Has whatever leads to a doomed waypoint lead to the next that is not.
    pub(super) fn close_patrols(&mut self, doomed: &BTreeSet<Id>) {
        if !doomed.iter().any(|&id| self.has::<Waypoint>(id)) {
            return;
        }
        let all = self
            .scene
            .app
            .world()
            .query_filtered::<Entity, Or<(With<Waypoint>, With<Blackboard>)>>();
        let all = Vec::from_iter(all.iter());
        let all =
            BTreeSet::from_iter(all.into_iter().filter_map(|entity| self.scene.owner(entity)));
        for &id in all.difference(doomed) {
            let (mut next, mut passed) = (self.next_stop(id), BTreeSet::new());
            while let Some(gone) = next.filter(|it| doomed.contains(it) && passed.insert(*it)) {
                next = self.next_stop(gone);
            }
            if !passed.is_empty() {
                self.link(id, next.filter(|it| !doomed.contains(it) && *it != id));
            }
        }
    }
}
