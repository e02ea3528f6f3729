//! The peers' ways of writing one component of every entity from another.
//!
//! Queries are prepared beforehand, and Bevy's change ticks are bypassed: no other side keeps any.

use bevy_ecs::change_detection::DetectChangesMut;
use flecs_ecs::prelude::*;

use super::components::{Part, Velocity, for_extras, movers};
use super::race::Race;
use super::worlds::{Bevy, Flecs, Hecs, Side, Sky};

/// Entities with a position and a velocity, shared equally between up to 1,024 tables.
#[derive(Clone, Copy)]
pub struct Scene {
    pub entities: usize,
    pub tables: usize,
}

impl Scene {
    pub fn build<S: Side>(self) -> S {
        let mut world = S::default();
        for (index, mover) in movers(self.entities).enumerate() {
            let id = world.spawn_mover(mover);
            let mut extras = (0..).map(|bit| (index % self.tables) >> bit & 1 == 1);
            for_extras!(Extra => {
                if extras.next() == Some(true) {
                    world.attach(id, <Extra as bytemuck::Zeroable>::zeroed());
                }
            });
        }
        world
    }
}

pub fn enter<'a, S: Side>(
    race: &mut Race<'a>,
    way: &str,
    world: S,
    mut pass: impl FnMut(&mut S) + 'a,
) {
    race.enter(way, world, move |clock, world| {
        clock.time(|| pass(world));
        world.digest::<Velocity>()
    });
}

/// Slices as arguments tell the compiler that they do not overlap.
#[inline]
pub fn zip<W, R>(written: &mut [W], read: &[R], step: impl Fn(&mut W, &R)) {
    for (written, read) in written.iter_mut().zip(read) {
        step(written, read);
    }
}

/// A `for` loop over the query. Sky and flecs have no iterator, so theirs is over each chunk.
pub fn for_loops<'a, W: Part, R: Part>(
    race: &mut Race<'a>,
    scene: Scene,
    step: impl Fn(&mut W, &R) + Copy + 'a,
) {
    enter(race, "for", scene.build(), move |world: &mut Hecs| {
        for (written, read) in world.query_mut::<(&mut W, &R)>() {
            step(written, read);
        }
    });
    let mut query = hecs::PreparedQuery::<(&mut W, &R)>::new();
    enter(race, "for, prepared", scene.build(), move |world: &mut Hecs| {
        for (written, read) in query.query_mut(world) {
            step(written, read);
        }
    });

    let mut world: Bevy = scene.build();
    let mut query = world.query::<(&mut W, &R)>();
    enter(race, "for", world, move |world| {
        for (mut written, read) in query.iter_mut(world) {
            step(written.bypass_change_detection(), read);
        }
    });

    chunks(race, "for in each chunk", scene, move |written, read| zip(written, read, step));
}

fn chunks<'a, W: Part, R: Part>(
    race: &mut Race<'a>,
    way: &str,
    scene: Scene,
    kernel: impl Fn(&mut [W], &[R]) + Copy + 'a,
) {
    let mut query = sky_ecs::PreparedQuery::<(&mut W, &R)>::new();
    enter(race, way, scene.build(), move |world: &mut Sky| {
        query.for_each_chunk(world, |written, read| kernel(written, read));
    });

    let world: Flecs = scene.build();
    let query = world.query::<(&mut W, &R)>().set_cached().build();
    enter(race, way, world, move |_| {
        query.run(|mut tables| {
            while tables.next() {
                let (mut written, read) = (tables.field_mut::<W>(0), tables.field::<R>(1));
                kernel(written.as_mut_slice(), read.as_slice());
            }
        });
    });
}

fn columns<'a, W: Part, R: Part>(
    race: &mut Race<'a>,
    way: &str,
    scene: Scene,
    kernel: impl Fn(&mut [W], &[R]) + Copy + 'a,
) {
    enter(race, way, scene.build(), move |world: &mut Hecs| hecs_columns(world, kernel));

    let mut world: Bevy = scene.build();
    let mut query = world.query::<(&mut W, &R)>();
    enter(race, way, world, move |world| {
        for (mut written, read) in query.contiguous_iter_mut(world).unwrap() {
            kernel(written.bypass_change_detection(), read);
        }
    });
}

/// Every peer, lending its slices to one kernel.
pub fn slices<'a, W: Part, R: Part>(
    race: &mut Race<'a>,
    way: &str,
    scene: Scene,
    kernel: impl Fn(&mut [W], &[R]) + Copy + 'a,
) {
    columns(race, way, scene, kernel);
    chunks(race, way, scene, kernel);
}

/// The `for` loops, and the callbacks and slices too.
pub fn all_ways<'a, W: Part, R: Part>(
    race: &mut Race<'a>,
    scene: Scene,
    step: impl Fn(&mut W, &R) + Copy + 'a,
) {
    for_loops(race, scene, step);
    columns(race, "columns", scene, move |written, read| zip(written, read, step));

    let mut world: Bevy = scene.build();
    let mut query = world.query::<(&mut W, &R)>();
    enter(race, "for_each", world, move |world| {
        query.iter_mut(world).for_each(|(mut written, read)| {
            step(written.bypass_change_detection(), read);
        });
    });

    let mut query = sky_ecs::PreparedQuery::<(&mut W, &R)>::new();
    enter(race, "for_each", scene.build(), move |world: &mut Sky| {
        query.for_each(world, |written, read| step(written, read));
    });

    let world: Flecs = scene.build();
    let query = world.query::<(&mut W, &R)>().set_cached().build();
    enter(race, "each", world, move |_| query.each(|(written, read)| step(written, read)));
}

pub fn hecs_columns<W: Part, R: Part>(world: &Hecs, mut kernel: impl FnMut(&mut [W], &[R])) {
    for table in world.archetypes() {
        if let (Some(mut written), Some(read)) = (table.get::<&mut W>(), table.get::<&R>()) {
            kernel(&mut written, &read);
        }
    }
}
