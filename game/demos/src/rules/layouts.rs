//! One simulation in four memory layouts, on more data than the last cache holds.
//!
//! A particle is 64 bytes, of which a tick needs 16. Every layout does the same arithmetic in the same
//! order, so a switch changes the time and not one bit of the motion.

use linefill::ecs::Bundle;
use linefill::prelude::*;
use linefill::profile::{Caches, trace, update};

use super::Arena;

const RADIUS: f32 = 100.0;
/// The pull towards the centre, for each metre from it.
const PULL: f32 = 0.3;
/// With no window to take keys, a bot moves on after this many ticks.
const TICKS_EACH: u64 = 150;

/// How particles lie in memory.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Boxed,
    Structs,
    Columns,
    Lanes,
}

impl Layout {
    pub const ALL: [Self; 4] = [Self::Boxed, Self::Structs, Self::Columns, Self::Lanes];

    /// Its name, which is also that of its system and of the action that chooses it.
    pub fn name(self) -> &'static str {
        ["boxed", "structs", "columns", "lanes"][self as usize]
    }
}

/// What a game's objects also have, and moving them does not need.
#[derive(Component, Clone, Copy, Default)]
struct Cold([u32; 12]);

#[derive(Component, Clone, Copy)]
pub struct Particle {
    pub place: Vec2,
    speed: Vec2,
    cold: Cold,
}

const _: () = assert!(size_of::<Particle>() == 64);

#[derive(Component)]
pub struct Boxed(pub Box<Particle>);

#[derive(Component, Clone, Copy)]
pub struct Place(pub Vec2);

#[derive(Component, Clone, Copy)]
struct Speed(Vec2);

#[derive(Component, Clone, Copy)]
#[component(lanes)]
pub struct LanePlace(pub Vec2);

#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct LaneSpeed(Vec2);

/// Enough that even the 16 bytes of each that a tick needs outgrow this machine's last cache.
pub fn default_count() -> u32 {
    let cache = Caches::detect().map_or(0, |caches| caches.largest());
    (cache * 3 / 2 / 16).clamp(2_000_000, 12_000_000) as u32
}

pub fn set_up(app: &mut App, count: u32) {
    let mut random = Random::new(app.options().seed);
    let particles = (0..count).map(|_| {
        let place = random.direction() * RADIUS * random.unit().sqrt();
        Particle { place, speed: place.perp() * random.range(0.3..0.55), cold: Cold::default() }
    });
    app.world().insert_resource(Arena { radius: RADIUS });
    lay_out(app.world(), particles.collect(), Layout::Boxed);
    let is = |layout| move |present: Res<Layout>| *present == layout;
    app.add_system(
        switch.run_if(|inputs: Res<Inputs>, now: Res<Layout>| chosen(&inputs, *now).is_some()),
    );
    app.add_system(boxed.run_if(is(Layout::Boxed))).add_system(structs.run_if(is(Layout::Structs)));
    app.add_system(columns.run_if(is(Layout::Columns))).add_system(lanes.run_if(is(Layout::Lanes)));
    if !app.options().wants_window() {
        app.add_bot(0, |world, actions| {
            let turn = world.resource::<Time>().tick / TICKS_EACH;
            actions.set(Layout::ALL[turn as usize % Layout::ALL.len()].name(), true);
        });
    }
}

#[inline(always)]
fn advance(place: &mut Vec2, speed: &mut Vec2, step: f32) {
    *speed -= *place * (PULL * step);
    *place += *speed * step;
}

fn boxed(mut all: Query<&mut Boxed>, time: Res<Time>) {
    let step = time.step;
    all.par_for_each(|Boxed(it)| advance(&mut it.place, &mut it.speed, step));
    // A query cannot know what a component points to, so the system tells the cache model itself.
    trace(|trace| {
        for Boxed(particle) in &mut all {
            trace.touch(update(std::slice::from_ref(&**particle)).bytes(0..16));
        }
        trace.complete();
    });
}

fn structs(mut all: Query<&mut Particle>, time: Res<Time>) {
    let step = time.step;
    all.par_for_each(|it| advance(&mut it.place, &mut it.speed, step));
}

fn columns(mut all: Query<(&mut Place, &mut Speed)>, time: Res<Time>) {
    let step = time.step;
    all.par_for_each(|(place, speed)| advance(&mut place.0, &mut speed.0, step));
}

fn lanes(mut all: Query<(&mut LanePlace, &mut LaneSpeed)>, time: Res<Time>) {
    let step = time.step;
    all.par_lanes(lanes!(|(place, speed)| {
        speed.0 -= place.0 * (PULL * step);
        place.0 += speed.0 * step;
    }));
}

fn chosen(inputs: &Inputs, present: Layout) -> Option<Layout> {
    Layout::ALL
        .into_iter()
        .find(|layout| *layout != present && inputs.player(0).pressed(layout.name()))
}

fn switch(world: &mut World) {
    let Some(layout) = chosen(world.resource(), *world.resource()) else { return };
    let mut all = Vec::with_capacity(world.len());
    all.extend(world.query::<&Boxed>().iter().map(|boxed| *boxed.0));
    all.extend(world.query::<&Particle>());
    let whole = |place, speed, cold| Particle { place, speed, cold };
    let columns = world.query::<(&Place, &Speed, &Cold)>();
    columns.iter().for_each(|(place, speed, &cold)| all.push(whole(place.0, speed.0, cold)));
    let lanes = world.query::<(&LanePlace, &LaneSpeed, &Cold)>();
    lanes.iter().for_each(|(place, speed, &cold)| all.push(whole(place.0, speed.0, cold)));
    world.despawn_all::<Or<(With<Boxed>, With<Particle>, With<Cold>)>>();
    world.compact();
    lay_out(world, all, layout);
}

fn lay_out(world: &mut World, all: Vec<Particle>, layout: Layout) {
    fn spawn<B: Bundle>(world: &mut World, all: impl Iterator<Item = B>) {
        _ = world.spawn_batch(all);
    }
    world.insert_resource(layout);
    match layout {
        Layout::Boxed => {
            // In a game that has run for a while, neighbours in a list are not neighbours in the heap.
            let mut boxes = Vec::from_iter(all.iter().map(|&it| Box::new(it)));
            Random::new(0).shuffle(&mut boxes);
            boxes.iter_mut().zip(all).for_each(|(boxed, particle)| **boxed = particle);
            spawn(world, boxes.into_iter().map(Boxed));
        }
        Layout::Structs => spawn(world, all.into_iter()),
        Layout::Columns => {
            spawn(world, all.iter().map(|it| (Place(it.place), Speed(it.speed), it.cold)))
        }
        Layout::Lanes => {
            spawn(world, all.iter().map(|it| (LanePlace(it.place), LaneSpeed(it.speed), it.cold)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn switching_layouts_changes_no_bit_of_the_motion() {
        let places = |order: &'static [Layout]| {
            let mut app = App::new("layouts", Options::default()).unwrap();
            set_up(&mut app, 1001);
            app.add_bot(0, |world, actions| {
                _ = actions.set(order[world.resource::<Time>().tick as usize / 5].name(), true)
            });
            app.advance(5 * order.len() as u64).unwrap();
            assert_eq!(
                (app.world().len(), *app.world().resource::<Layout>()),
                (1001, Layout::Structs)
            );
            Vec::from_iter(app.world().query::<&Particle>().iter().map(|it| it.place))
        };
        use Layout::*;
        let expected = places(&[Structs; 5]);
        assert_eq!(places(&[Boxed, Lanes, Columns, Boxed, Structs]), expected);
        assert_ne!(places(&[Structs; 4]), expected);
    }
}
