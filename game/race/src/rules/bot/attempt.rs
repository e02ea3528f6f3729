//! One try at getting from a ledge to the next: run up, jump, perhaps swing, and land.
//!
//! It reacts only to the body that it is shown, so it does the same in forethought as in the race.

use linefill::net::Body;
use linefill::prelude::*;
use linefill_athlete::{HALF_HEIGHT, Hands, level};

use super::chart::{Ledge, flight, gravity};
use crate::rules::course::Course;
use crate::rules::runner::Runner;

/// How far in from a ledge's edges it aims to land, and to take off.
const LANDING: f32 = 1.3;
const TAKE_OFF: f32 = 0.9;
/// About how many ticks a jump takes.
const HANG: u64 = 45;

/// One way of going about it.
#[derive(Clone, Copy)]
pub struct Style {
    /// It jumps this far from where it means to land, if it has not come to the edge by then.
    early: f32,
    /// It jumps this far before spikes.
    leap: f32,
    /// It lets go this far past an anchor.
    release: f32,
}

pub const STYLES: [Style; 5] = [
    Style { early: 7.0, leap: 2.8, release: 3.5 },
    Style { early: 0.0, leap: 0.0, release: 5.5 },
    Style { early: 4.5, leap: 0.0, release: 2.0 },
    Style { early: 0.0, leap: 1.8, release: 4.5 },
    Style { early: 0.0, leap: 3.6, release: 7.0 },
];

#[derive(Clone, Copy)]
pub enum Goal {
    /// A point of the ledge that it is on.
    Gate(Vec3),
    /// Another ledge, perhaps by an anchor.
    Ledge(Ledge, Option<Entity>),
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    RunningUp,
    /// It has jumped for the goal, in this direction.
    Flying(Vec3),
    /// The same, and it has done with the anchor.
    Landing(Vec3),
}

#[derive(Clone, Copy)]
pub struct Attempt {
    from: Ledge,
    goal: Goal,
    style: Style,
    /// The share of full speed at which it runs.
    vigour: f32,
    step: Step,
    held_jump: bool,
}

impl Attempt {
    pub fn new(from: Ledge, goal: Goal, style: Style, vigour: f32) -> Self {
        Self { from, goal, style, vigour, step: Step::RunningUp, held_jump: false }
    }

    pub fn hands(&mut self, body: &Body<Runner>, tick: u64, world: &World) -> Hands {
        let (feet, mut hands) = (body.position - Vec3::Y * HALF_HEIGHT, Hands::idle(body.rotation));
        let is_grounded = body.character.ground().is_some();
        match (self.step, self.goal) {
            (Step::Flying(heading) | Step::Landing(heading), Goal::Ledge(to, anchor))
                if !is_grounded =>
            {
                let anchor = anchor.and_then(|anchor| world.get::<Position3>(anchor));
                match anchor.filter(|_| self.step == Step::Flying(heading)) {
                    Some(Position3(anchor)) => {
                        (hands.walk, hands.hook) =
                            (heading, body.character.hook || body.character.velocity.y < 2.0);
                        if (feet - anchor).dot(heading) > self.style.release {
                            self.step = Step::Landing(heading);
                        }
                    }
                    None => hands.walk = come_down(body, feet, (&to, heading), tick, world),
                }
                hands.turn_to(heading);
            }
            _ => self.run_up(body, feet, tick, world, &mut hands),
        }
        // A button that stays down is pressed only once.
        hands.jump &= !std::mem::replace(&mut self.held_jump, hands.jump);
        hands
    }

    fn run_up(
        &mut self,
        body: &Body<Runner>,
        feet: Vec3,
        tick: u64,
        world: &World,
        hands: &mut Hands,
    ) {
        let (from, middle) = (&self.from, self.from.middle(tick));
        let (aim, is_swing) = match self.goal {
            Goal::Gate(gate) => (gate, false),
            Goal::Ledge(to, anchor) => {
                match anchor.and_then(|anchor| world.get::<Position3>(anchor)) {
                    Some(Position3(anchor)) => (anchor, true),
                    None => (to.nearest(to.middle(tick.wrapping_add(HANG)), feet, LANDING), false),
                }
            }
        };
        let (edge, distance) = (from.nearest(middle, aim, TAKE_OFF), level(aim - feet).length());
        let is_at_edge =
            level(edge - feet).length() < 1.2 || distance <= level(aim - edge).length();
        let way = level(if is_at_edge { aim } else { edge } - feet).normalize_or_zero();
        (self.step, hands.walk) = (Step::RunningUp, way * self.vigour);
        hands.turn_to(way);
        if body.character.ground().is_none() {
            return;
        }
        let is_off = |point: Vec3, ledge: &Ledge| {
            level(ledge.nearest(ledge.middle(tick), point, 0.0) - point).length() > 0.05
        };
        let ahead = feet + level(body.character.velocity) / 25.0;
        let is_due = match self.goal {
            Goal::Gate(_) => false,
            Goal::Ledge(to, _) => {
                let beyond =
                    from.nearest(middle, aim, 0.0) + level(aim - edge).normalize_or_zero() * 0.2;
                let is_flush = !is_off(beyond, &to) && (aim.y - beyond.y).abs() < 0.35;
                is_swing && is_off(ahead, from)
                    || !is_swing
                        && !is_flush
                        && (is_off(ahead, from) || distance < self.style.early)
            }
        };
        if is_due {
            self.step = Step::Flying(level(aim - feet).normalize_or(way));
        }
        let (leap, course) = (self.style.leap, world.resource::<Course>());
        let soon = tick.wrapping_add((leap * 6.0) as u64);
        hands.jump = is_due || leap > 0.0 && course.pricks(body.position + way * leap, soon, world);
    }
}

/// Keeps going, unless that would miss the ledge.
fn come_down(
    body: &Body<Runner>,
    feet: Vec3,
    (to, heading): (&Ledge, Vec3),
    tick: u64,
    world: &World,
) -> Vec3 {
    let (velocity, gravity) = (body.character.velocity, gravity(world, &body.character.gait));
    let seconds = flight(velocity.y, to.middle(tick).y - feet.y, gravity).unwrap_or(0.0).max(0.0);
    let (spot, then) =
        (feet + level(velocity) * seconds, tick.wrapping_add((seconds * 60.0) as u64));
    let miss = level(to.nearest(to.middle(then), spot, LANDING) - spot);
    (heading + miss * 2.0).clamp_length_max(1.0)
}
