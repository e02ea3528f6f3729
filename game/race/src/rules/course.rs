//! What a level says of its course: the gates to pass, the spikes to miss, and the times to beat.

use linefill::prelude::*;
use linefill_athlete::HALF_HEIGHT;

/// Half a gate's width and depth, and its height. At any speed, a runner is inside it for a tick.
const GATE: Vec3 = Vec3::new(4.0, 7.0, 0.75);
/// Half the width of a runner, to spikes, which let a graze pass.
const GIRTH: f32 = 0.25;

/// Where runners line up, on the ground, facing its +z.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Start;

/// A gate on the ground, across its x. Runners pass them in order of number, and come back to the last
/// after a fall.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Checkpoint {
    pub number: u32,
}

/// The last gate.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Finish;

/// A box that stands on the entity's position, and sends back whoever touches it. It may oscillate.
#[derive(Component, Clone, Copy, Debug)]
pub struct Spikes {
    pub size: Vec3,
}

impl Default for Spikes {
    fn default() -> Self {
        Self { size: Vec3::new(2.0, 0.7, 2.0) }
    }
}

/// The seconds within which each is earned.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Medals {
    pub gold: f32,
    pub silver: f32,
    pub bronze: f32,
}

impl Default for Medals {
    fn default() -> Self {
        Self { gold: 60.0, silver: 75.0, bronze: 100.0 }
    }
}

impl Medals {
    pub fn for_time(&self, seconds: f32) -> Option<&'static str> {
        let all = [("gold", self.gold), ("silver", self.silver), ("bronze", self.bronze)];
        all.into_iter().find(|&(_, most)| seconds <= most).map(|(medal, _)| medal)
    }
}

#[derive(Reflect, Clone, Copy, Debug, Default)]
pub struct Gate {
    pub at: Vec3,
    pub turn: Quat,
}

impl Gate {
    pub fn holds(&self, runner: Vec3) -> bool {
        let local = self.turn.inverse() * (runner - self.at);
        local.x.abs() <= GATE.x && local.z.abs() <= GATE.z && (0.0..=GATE.y).contains(&local.y)
    }
}

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Hazard {
    entity: Entity,
    home: Vec3,
    /// How far from home any of it can be.
    reach: f32,
    turn: Quat,
    size: Vec3,
}

/// All of that, gathered as the level is entered.
#[derive(Resource, Clone, Debug, Default)]
pub struct Course {
    /// The start, the checkpoints and the finish.
    pub gates: Vec<Gate>,
    hazards: Vec<Hazard>,
}

impl Course {
    /// Whether a runner who is somewhere as a tick starts is on spikes.
    pub fn pricks(&self, runner: Vec3, tick: u64, world: &World) -> bool {
        let near =
            self.hazards.iter().filter(|it| it.home.distance_squared(runner) < it.reach * it.reach);
        near.into_iter().any(|it| {
            let path = world.get::<Oscillator3>(it.entity);
            let at = path
                .map_or(it.home, |path| path.position_at_tick(tick, world.resource::<Time>().step));
            let local = it.turn.inverse() * (runner - at) - Vec3::Y * it.size.y / 2.0;
            local.abs().cmplt(it.size / 2.0 + Vec3::new(GIRTH, HALF_HEIGHT - 0.1, GIRTH)).all()
        })
    }
}

fn gates<T: Component>(world: &mut World) -> Vec<(Entity, Gate)> {
    let all = world.query_filtered::<(Entity, &Position3, Option<&Rotation>), With<T>>();
    all.iter()
        .map(|(entity, at, turn)| {
            (entity, Gate { at: at.0, turn: turn.unwrap_or_default().unit() })
        })
        .collect()
}

pub fn survey(world: &mut World) {
    let mut checkpoints = gates::<Checkpoint>(world);
    checkpoints
        .sort_by_key(|&(entity, _)| (world.get::<Checkpoint>(entity).map(|it| it.number), entity));
    let all = [gates::<Start>(world), checkpoints, gates::<Finish>(world)].concat();
    let spikes =
        world.query::<(Entity, &Spikes, &Position3, Option<&Rotation>, Option<&Oscillator3>)>();
    let hazards = spikes.iter().map(|(entity, &Spikes { size }, at, turn, path)| Hazard {
        entity,
        home: path.and_then(|path| path.home).unwrap_or(at.0),
        reach: size.length() + 2.0 * HALF_HEIGHT + path.map_or(0.0, |path| path.distance.abs()),
        turn: turn.unwrap_or_default().unit(),
        size,
    });
    let course = Course {
        gates: all.into_iter().map(|(_, gate)| gate).collect(),
        hazards: hazards.collect(),
    };
    world.insert_resource(course);
}

pub fn faults(world: &mut World) -> Vec<String> {
    let counts = [("Start", gates::<Start>(world).len()), ("Finish", gates::<Finish>(world).len())];
    let wrong = counts.into_iter().filter(|&(_, count)| count != 1);
    let mut faults = Vec::from_iter(
        wrong.map(|(name, count)| format!("needs one {name} with a Position3, and has {count}")),
    );
    let Medals { gold, silver, bronze } = world.get_resource().copied().unwrap_or_default();
    if !(0.0 < gold && gold <= silver && silver <= bronze && bronze <= 3600.0) {
        faults.push("needs Medals whose times rise from gold to bronze, within an hour".into());
    }
    faults
}
