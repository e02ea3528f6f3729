//! Who is near a point, among ten thousand.
//!
//! Each tick counting-sorts the zombies by tile, row by row. The zombies in a row of tiles are then one
//! slice, so a search reads a few short runs of memory.

use linefill::glam::IVec2;
use linefill::prelude::*;

use super::room::{Room, tile_of};
use super::zombies::{Kind, LARGEST_RADIUS, Zombie};

#[derive(Clone, Copy)]
pub struct Member {
    pub entity: Entity,
    pub at: Vec2,
    pub kind: Kind,
    pub is_risen: bool,
}

/// It is made again before a tick reads it, so it is no part of the state.
#[derive(Resource, Default)]
#[reflect(opaque)]
pub struct Crowd {
    size: IVec2,
    /// Where each tile's members begin, and then where the last ends.
    starts: Vec<u32>,
    members: Vec<Member>,
    unsorted: Vec<Member>,
}

impl Crowd {
    #[cfg(test)]
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn nests(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.kind == Kind::Nest)
    }

    #[inline]
    fn index(&self, point: Vec2) -> usize {
        let tile = tile_of(point).min(self.size - 1).max(IVec2::ZERO);
        (tile.y * self.size.x + tile.x) as usize
    }

    /// How many are in the tile at a point.
    #[inline]
    pub fn density(&self, point: Vec2) -> u32 {
        let index = self.index(point);
        self.starts[index + 1] - self.starts[index]
    }

    /// Those whose bodies are within a distance of a point.
    pub fn near(&self, point: Vec2, distance: f32) -> impl Iterator<Item = &Member> {
        let reach = distance + LARGEST_RADIUS;
        let (first, last) = (self.index(point - reach), self.index(point + reach));
        let width = self.size.x.max(1) as usize;
        let across = last % width - first % width + 1;
        let rows = (first..=last).step_by(width).filter(|_| !self.members.is_empty());
        rows.flat_map(move |left| {
            &self.members[self.starts[left] as usize..self.starts[left + across] as usize]
        })
        .filter(move |member| {
            let touching = distance + member.kind.traits().radius;
            member.at.distance_squared(point) < touching * touching
        })
    }
}

pub fn index_crowd(
    zombies: Query<(Entity, &Position2, &Zombie)>,
    room: Res<Room>,
    time: Res<Time>,
    mut crowd: ResMut<Crowd>,
) {
    let crowd = &mut *crowd;
    crowd.size = room.size;
    crowd.unsorted.clear();
    crowd.unsorted.extend(zombies.iter().map(|(entity, position, zombie)| Member {
        entity,
        at: position.0,
        kind: zombie.kind,
        is_risen: zombie.is_risen(&time),
    }));
    crowd.starts.clear();
    crowd.starts.resize(room.size.element_product() as usize + 1, 0);
    for member in &crowd.unsorted {
        let index = crowd.index(member.at);
        crowd.starts[index] += 1;
    }
    let mut total = 0;
    for start in &mut crowd.starts {
        total += *start;
        *start = total;
    }
    // Each tile is filled from its end, which leaves its start behind.
    crowd.members.clone_from(&crowd.unsorted);
    for member in &crowd.unsorted {
        let index = crowd.index(member.at);
        crowd.starts[index] -= 1;
        crowd.members[crowd.starts[index] as usize] = *member;
    }
}
