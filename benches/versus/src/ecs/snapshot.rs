//! Saves a world of a million entities and restores it, against copying as many bytes out and back.

use linefill::ecs::Snapshot;

use super::components::{Digest, Position, Velocity, movers};
use super::race::Race;
use super::worlds::{Ours, Side};
use crate::contest::Contest;

const COUNT: usize = 1_000_000;

/// What a world keeps for each entity: its components, its index in its table, and its slot.
#[derive(Clone)]
struct Arrays {
    positions: Vec<Position>,
    velocities: Vec<Velocity>,
    indices: Vec<u32>,
    slots: Vec<[u32; 3]>,
}

impl Arrays {
    fn copy_from(&mut self, source: &Self) {
        self.positions.copy_from_slice(&source.positions);
        self.velocities.copy_from_slice(&source.velocities);
        self.indices.copy_from_slice(&source.indices);
        self.slots.copy_from_slice(&source.slots);
    }
}

pub fn there_and_back(contest: &mut Contest) {
    let mut race = Race::default();
    let mut snapshot = Snapshot::default();
    race.enter("", Ours::with_movers(COUNT).0, move |clock, world| {
        clock.time(|| world.snapshot_into(&mut snapshot));
        // Only a restore that works can undo this.
        world.query::<&mut Position>().for_each(|position| position.0.x += 1.0);
        clock.time(|| world.restore(&snapshot));
        world.digest::<Velocity>()
    });

    let (positions, velocities) = movers(COUNT).unzip();
    let indices: Vec<_> = (0..COUNT as u32).collect();
    let slots = indices.iter().map(|&row| [1, 1, row]).collect();
    let arrays = Arrays { positions, velocities, indices, slots };
    let mut saved = arrays.clone();
    race.enter_as("vec", "copy_from_slice", arrays, move |clock, arrays| {
        clock.time(|| saved.copy_from(arrays));
        arrays.positions.iter_mut().for_each(|position| position.0.x += 1.0);
        clock.time(|| arrays.copy_from(&saved));
        let mut digest = Digest::default();
        let rows = arrays.positions.iter().zip(&arrays.velocities);
        rows.for_each(|(position, velocity)| digest.add(position, velocity));
        digest.0
    });
    race.run(contest, 41);
}
