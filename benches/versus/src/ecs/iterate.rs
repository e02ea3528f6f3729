//! Adds each entity's velocity to its position: so little work that the loop itself shows.

use linefill::ecs::QueryState;

use super::components::{Digest, Position, Velocity, movers};
use super::passes::{self, Scene};
use super::race::Race;
use super::worlds::Ours;
use crate::contest::Contest;

#[inline(always)]
fn advance(position: &mut Position, velocity: &Velocity) {
    position.0 += velocity.0;
}

fn ours(scene: Scene) -> Race<'static> {
    let mut race = Race::default();
    let mut query = QueryState::<(&mut Position, &Velocity)>::new();
    passes::enter(&mut race, "", scene.build(), move |world: &mut Ours| {
        query.write(world).for_each(|(position, velocity)| advance(position, velocity));
    });
    race
}

fn against_vec(entities: usize) -> Race<'static> {
    let mut race = ours(Scene { entities, tables: 1 });
    let columns: (Vec<_>, Vec<_>) = movers(entities).collect();
    race.enter_as("vec", "zip", columns, |clock, (positions, velocities)| {
        clock.time(|| passes::zip(positions, velocities, advance));
        let mut digest = Digest::default();
        positions.iter().zip(&*velocities).for_each(|(first, second)| digest.add(first, second));
        digest.0
    });
    race
}

pub fn small(contest: &mut Contest) {
    against_vec(10_000).run_warm(contest, 1001);
}

pub fn large(contest: &mut Contest) {
    against_vec(1_000_000).run(contest, 61);
}

pub fn for_loop(contest: &mut Contest) {
    let scene = Scene { entities: 10_000, tables: 1 };
    let mut race = Race::default();
    let mut query = QueryState::<(&mut Position, &Velocity)>::new();
    passes::enter(&mut race, "", scene.build(), move |world: &mut Ours| {
        for (position, velocity) in query.write(world) {
            advance(position, velocity);
        }
    });
    passes::for_loops(&mut race, scene, advance);
    race.run_warm(contest, 501);
}

pub fn fragmented(contest: &mut Contest) {
    let scene = Scene { entities: 20_000, tables: 1000 };
    let mut race = ours(scene);
    passes::all_ways(&mut race, scene, advance);
    race.run_warm(contest, 151);
}
