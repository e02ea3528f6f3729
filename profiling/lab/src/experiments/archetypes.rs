//! The engine's own ECS, with the same entities spread over more and more tables.
//!
//! An entity gets a tag for each set bit of its table's number, so 14 tags make 16,384 tables.

use glam::Vec2;
use linefill_base::StateHasher;
use linefill_ecs::{Bundle, Component, Entity, QueryState, World, lanes};

use super::prelude::*;

pub const EXPERIMENT: Experiment = Experiment {
    title: "Archetype fragmentation",
    question: "An ECS keeps the entities that have the same set of components, an archetype, in one \
        table. Tags such as `Burning` or `Asleep` hold no data, but each mixture of them is another \
        table. The entities and the query stay the same. How many tables does it take to double the \
        query's time?",
    drawings,
    trials: &[Trial {
        title: "Moving every entity",
        across: Across::Parts("tables"),
        item: "entity",
        steps: |setup| doubling(1, entities(setup) / 4).into_iter().step_by(2).collect(),
        run,
        explain: &[fragmented, doubled, blocks],
        seconds: 4,
    }],
    exercise: "Replace the tags with one component that holds 14 flags, and time it. What has become \
        slower for a query that wants only the burning entities?",
};

const STEP: f32 = 1.0 / 60.0;

#[derive(Component, Clone, Copy)]
struct Place(Vec2);

#[derive(Component, Clone, Copy)]
struct Speed(Vec2);

#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct LanePlace(Vec2);

#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct LaneSpeed(Vec2);

macro_rules! tags {
    ($($tag:ident)*) => {
        $(#[derive(Component)] struct $tag;)*
        const TAGS: &[fn(&mut World, &[Entity])] =
            &[$(|world, list| _ = world.insert_batch(list, |_| $tag)),*];
    };
}
tags!(Tag0 Tag1 Tag2 Tag3 Tag4 Tag5 Tag6 Tag7 Tag8 Tag9 Tag10 Tag11 Tag12 Tag13);

fn entities(setup: &Setup) -> usize {
    (setup.largest() / 16).min(4 << TAGS.len())
}

fn world<B: Bundle>(count: usize, tables: usize, bundle: fn(Vec2) -> B) -> (World, Vec<Entity>) {
    let (mut world, mut random) = (World::new(), Random::new(1));
    let all = Vec::from_iter(world.spawn_batch((0..count).map(|_| bundle(random.direction()))));
    // show: making the tables
    for (bit, add_tag) in TAGS.iter().enumerate() {
        let has_tag = |at: &usize| (at % tables) >> bit & 1 == 1;
        let chosen = (0..count).filter(has_tag).map(|at| all[at]);
        add_tag(&mut world, &Vec::from_iter(chosen));
    }
    // end
    world.compact();
    (world, all)
}

fn hash(places: impl Iterator<Item = Vec2>) -> u64 {
    let mut hasher = StateHasher::new();
    places.for_each(|place| hasher.bytes(bytemuck::bytes_of(&place)));
    hasher.finish()
}

/// Queries describe their own accesses to the model.
fn run(step: &mut Step, tables: usize) {
    let count = entities(step.setup);

    let (mut rows, all) = world(count, tables, |it| (Place(Vec2::ZERO), Speed(it)));
    let mut state = QueryState::<(&mut Place, &Speed)>::new();
    let mut tick = |world: &mut World| {
        let mut query = state.write(world);
        // show: rows
        query.for_each(|(place, speed)| {
            place.0 += speed.0 * STEP;
        });
        // end
    };
    tick(&mut rows);
    let answer = hash(all.iter().filter_map(|&it| Some(rows.get::<Place>(it)?.0)));
    step.measure("rows", count, || tick(&mut rows)).answer(answer);

    let (mut blocks, all) = world(count, tables, |it| (LanePlace(Vec2::ZERO), LaneSpeed(it)));
    let mut state = QueryState::<(&mut LanePlace, &LaneSpeed)>::new();
    let mut tick = |world: &mut World| {
        let mut query = state.write(world);
        // show: lanes
        query.lanes(lanes!(|(place, speed)| {
            place.0 += speed.0 * STEP;
        }));
        // end
    };
    tick(&mut blocks);
    let answer = hash(all.iter().filter_map(|&it| Some(blocks.get::<LanePlace>(it)?.0)));
    step.measure("lanes", count, || tick(&mut blocks)).answer(answer);
}

fn drawings(_: &Setup) -> Vec<Drawing> {
    let tables = ["a table", "another table", "another", "another"];
    let place = (8, Used, "xy");
    let half_block =
        [(16, Used, "four x"), (16, Idle, "empty"), (16, Used, "four y"), (16, Idle, "empty")];
    vec![
        Drawing::array("one table's places", &[place]),
        Drawing::array(
            "tables of four, in rows",
            &[place, place, place, place, (32, Idle, "empty")],
        )
        .apart(tables),
        Drawing::array("tables of four, in lanes", &half_block).apart(tables),
    ]
}

fn fragmented(curves: &Curves) -> Option<String> {
    curves.along("rows", curves.last()?, curves.first()?)?.because(
        "Each table starts a new loop at a new address. With few rows in it, that start is most of \
         the work, the CPU has no run of lines to fetch ahead along, and the last line is part empty.",
        "Starting each table cost too little to show.",
    )
}

fn doubled(curves: &Curves) -> Option<String> {
    let whole = curves.of("rows").next()?;
    let slow = curves.of("rows").rev().take_while(|it| it.ns.median >= 2.0 * whole.ns.median);
    let tables = slow.last().filter(|it| it.is_slower_than(whole))?.at;
    let rows = entities(curves.setup) / tables;
    Some(format!(
        "The time had doubled by {tables} tables, of {rows} rows each. It is the rows in a table that \
         matter, not the number of tables."
    ))
}

fn blocks(curves: &Curves) -> Option<String> {
    curves.along("lanes", curves.last()?, curves.first()?)?.because(
        "Lanes work in blocks of eight. A table with fewer rows pays for a whole block, and then for \
         putting its empty lanes back one by one.",
        "The lanes were not held back by small tables.",
    )
}
