//! Runs any course that is made of boxes, with no hints from the level.
//!
//! It charts the ledges, and tries its next move in its head, through the function that predicts a
//! client's runner. It makes the move if that ends well, and otherwise waits and tries another way.

mod attempt;
pub mod chart;

use linefill::ecs::QueryState;
use linefill::net::{Body, Match};
use linefill::prelude::*;
use linefill::sim::{PlayerInput, Predictor};
use linefill_athlete::{HALF_HEIGHT, Hands, level};

use super::SECOND;
use super::course::Course;
use super::runner::Runner;
use attempt::{Attempt, Goal, STYLES};
use chart::{Chart, Ways};

/// The longest move that it thinks through, and how long it must then be able to stand.
const HORIZON: u32 = 6 * SECOND;
const SETTLING: u32 = 12;
/// How far it must get in that time for an unfinished move to be worth making.
const STRETCH: f32 = 40.0;
/// It thinks on one tick in this many, so that a server's bots take turns.
const PONDERING: u32 = 4;
/// After waiting this long it tries from another spot.
const PATIENCE: u32 = 7 * SECOND;

/// How things stood as a move began.
#[derive(Clone, Copy)]
struct Outset {
    gate: usize,
    falls: u32,
    /// From the ledge that it was on to the next gate.
    distance: f32,
}

pub struct Bot {
    seat: usize,
    vigour: f32,
    runners: QueryState<(Entity, &'static Runner)>,
    chart: Option<Chart>,
    /// The gate that it last passed, and the ways to the next.
    ways: Option<(usize, Ways)>,
    /// The move in hand, and the ticks after which it has gone wrong.
    attempt: Option<(Attempt, Outset, u32)>,
    waited: u32,
    buffers: Predictor,
}

impl Bot {
    pub fn new(seat: usize, seed: u64) -> Self {
        let (runners, chart, ways, attempt, waited, buffers) = Default::default();
        let vigour = Random::new(seed).range(0.86..0.99);
        Self { seat, vigour, runners, chart, ways, attempt, waited, buffers }
    }

    pub fn play(&mut self, world: &World, actions: &mut Actions) {
        let own = self
            .runners
            .read(world)
            .iter()
            .find(|(_, runner)| runner.seat == self.seat)
            .map(|it| it.0);
        let Some(body) = own.and_then(|entity| Body::<Runner>::of(world, entity)) else { return };
        let (tick, gates) = (world.resource::<Time>().tick, &world.resource::<Course>().gates);
        let Some(next) = gates.get(body.pilot.gate.saturating_add(1)) else { return };
        let chart = self.chart.get_or_insert_with(|| {
            Chart::of(
                world,
                &Vec::from_iter(gates.iter().map(|gate| gate.at)),
                &body.character.gait,
            )
        });
        if world.resource::<Match>().ticks_played(tick) < Some(0) {
            return;
        }
        if self.ways.as_ref().is_none_or(|(gate, _)| *gate != body.pilot.gate) {
            self.ways = Some((body.pilot.gate, chart.ways_to(chart.under(next.at, None, tick))));
        }
        if self.attempt.is_some_and(|(_, outset, left)| {
            left == 0 || self.verdict(&outset, &body, tick).is_some()
        }) {
            (self.attempt, self.waited) = (None, 0);
        }
        let is_its_turn = tick.wrapping_add(self.seat as u64).is_multiple_of(PONDERING.into());
        if self.attempt.is_none() && is_its_turn {
            self.think(&body, tick, world);
        }
        let hands = match &mut self.attempt {
            Some((attempt, _, left)) => {
                *left -= 1;
                attempt.hands(&body, tick, world)
            }
            None => self.wait(&body, tick),
        };
        hands.write(actions);
    }

    /// The ledge that a body stands on, with its way to the next gate.
    fn footing(
        &self,
        body: &Body<Runner>,
        tick: u64,
    ) -> Option<(usize, &(f32, Option<chart::Link>))> {
        let feet = body.position - Vec3::Y * HALF_HEIGHT;
        let ledge = self.chart.as_ref()?.under(feet, Some(body.character.ground()?), tick)?;
        Some((ledge, &self.ways.as_ref()?.1[ledge]))
    }

    /// Whether a move has ended well or badly, if it has ended.
    fn verdict(&self, outset: &Outset, body: &Body<Runner>, tick: u64) -> Option<bool> {
        if body.pilot.falls != outset.falls {
            return Some(false);
        }
        let distance = self.footing(body, tick)?.1.0;
        let has_passed = body.pilot.gate != outset.gate;
        (has_passed || distance != outset.distance)
            .then_some(has_passed || distance < outset.distance)
    }

    fn think(&mut self, body: &Body<Runner>, tick: u64, world: &World) {
        let style = STYLES[(self.waited / PONDERING) as usize % STYLES.len()];
        let (Some(chart), Some((ledge, &(distance, link)))) =
            (&self.chart, self.footing(body, tick))
        else {
            return;
        };
        let gate = world.resource::<Course>().gates[body.pilot.gate + 1];
        let goal = match link {
            Some(link) => Goal::Ledge(chart.ledges[link.to], link.anchor),
            None => Goal::Gate(
                gate.at
                    + (gate.turn * Vec3::X)
                        * (gate.turn * Vec3::X).dot(body.position - gate.at).clamp(-2.0, 2.0),
            ),
        };
        // It tries harder for a jump that it cannot make at its own pace.
        let vigour = if self.waited < SECOND { self.vigour } else { 1.0 };
        let attempt = Attempt::new(chart.ledges[ledge], goal, style, vigour);
        let outset = Outset { gate: body.pilot.gate, falls: body.pilot.falls, distance };
        if let Some(ticks) = self.foresee((attempt, &outset), body.clone(), tick, world) {
            self.attempt = Some((attempt, outset, ticks + SECOND));
        }
    }

    /// How many ticks a move takes, if it ends well.
    fn foresee(
        &mut self,
        (mut attempt, outset): (Attempt, &Outset),
        mut body: Body<Runner>,
        mut tick: u64,
        world: &World,
    ) -> Option<u32> {
        let (mut input, mut actions, mut buffers) =
            (PlayerInput::default(), Actions::default(), std::mem::take(&mut self.buffers));
        let mut step = |body: &mut Body<Runner>, hands: Hands, tick: &mut u64| {
            hands.write(&mut actions);
            input.advance(&actions);
            body.step(&input, *tick, world, &mut buffers);
            *tick = tick.wrapping_add(1);
        };
        let (from, lowest) = (body.position, body.position.y - 12.0);
        let ending = (1..HORIZON).find_map(|ticks| {
            let hands = attempt.hands(&body, tick, world);
            step(&mut body, hands, &mut tick);
            let verdict =
                self.verdict(outset, &body, tick).or((body.position.y < lowest).then_some(false));
            verdict.map(|is_good| is_good.then_some(ticks))
        });
        // A ledge that is too long for one move is run in several.
        let stretch =
            (level(body.position - from).length() > STRETCH).then_some(HORIZON - 1 - SECOND);
        let ticks = ending.unwrap_or(stretch).filter(|_| {
            let hands = Hands::idle(body.rotation);
            (0..SETTLING).for_each(|_| step(&mut body, hands, &mut tick));
            body.pilot.time.is_some()
                || body.pilot.falls == outset.falls && body.character.ground().is_some()
        });
        self.buffers = buffers;
        ticks
    }

    /// It stands, but now and then shifts to the middle of its ledge. With no way on, it walks off.
    fn wait(&mut self, body: &Body<Runner>, tick: u64) -> Hands {
        let mut hands = Hands::idle(body.rotation);
        self.waited += u32::from(body.character.ground().is_some());
        match (self.footing(body, tick), &self.chart) {
            (Some((ledge, (distance, _))), Some(chart))
                if distance.is_finite() && self.waited < 4 * PATIENCE =>
            {
                let is_shifting = self.waited % PATIENCE > PATIENCE - SECOND / 2;
                let to_middle = level(chart.ledges[ledge].middle(tick) - body.position);
                hands.walk = to_middle.clamp_length_max(1.0) * f32::from(is_shifting);
            }
            _ if self.waited > SECOND => hands.walk = hands.facing,
            _ => {}
        }
        self.waited *= u32::from(self.waited < 5 * PATIENCE);
        hands
    }
}
