//! A player that sees what is on the screen and has the same three actions.
//!
//! It keeps a plan for the next two thirds of a second. Every few ticks it tries some changes to the
//! plan on a copy of its surroundings, and keeps whichever ends deepest and least hurt.

use linefill::ecs::QueryState;
use linefill::glam::IVec2;
use linefill::prelude::*;

use super::*;

/// The ticks of one move. The button is down for only the first, so a move is one press at most.
const MOVE_TICKS: u32 = 5;
const MOVES: usize = 8;
const TRIES: usize = 20;
/// How far it sees foes above and below the hero, in pixels.
const SIGHT: [f32; 2] = [80.0, 160.0];

#[derive(Clone, Copy, Default)]
struct Move {
    steer: f32,
    press: bool,
}

type Plan = [Move; MOVES];

/// Copies of all that can touch the hero soon.
#[derive(Default)]
struct Scene {
    hero: Hero,
    shaft: Shaft,
    foes: Vec<(Body, Foe)>,
    shots: Vec<(Body, Shot)>,
}

pub struct Bot {
    plan: Plan,
    ticks: u32,
    random: Random,
    seen: Scene,
    imagined: Scene,
    /// For each cell, roughly how many tiles of travel it is from the bottom.
    distances: [[f32; COLUMNS]; 3 * ROWS],
    foes: QueryState<(&'static Body, &'static Foe)>,
    shots: QueryState<(&'static Body, &'static Shot)>,
}

impl Default for Bot {
    fn default() -> Self {
        let (plan, ticks, random, seen, imagined) = Default::default();
        let (foes, shots) = (QueryState::new(), QueryState::new());
        Self {
            plan,
            ticks,
            random,
            seen,
            imagined,
            distances: [[0.0; COLUMNS]; 3 * ROWS],
            foes,
            shots,
        }
    }
}

impl Bot {
    /// Chooses the next tick's actions.
    pub fn play(&mut self, world: &World, actions: &mut Actions) {
        let is_new_move = self.ticks.is_multiple_of(MOVE_TICKS);
        self.ticks += 1;
        if is_new_move {
            self.look(world);
            self.survey();
            self.replan();
        }
        let Move { steer, press } = self.plan[0];
        actions.set(LEFT, steer < 0.0).set(RIGHT, steer > 0.0).set(BUTTON, press && is_new_move);
    }

    fn look(&mut self, world: &World) {
        let Scene { hero, shaft, foes, shots } = &mut self.seen;
        (*hero, *shaft) = (*world.resource::<Hero>(), world.resource::<Shaft>().clone());
        let sight = hero.body.position.y - SIGHT[1]..hero.body.position.y + SIGHT[0];
        let sees = |body: &Body| body.is_live && sight.contains(&body.position.y);
        foes.clear();
        foes.extend(self.foes.read(world).iter().filter(|it| sees(it.0)).map(|it| (*it.0, *it.1)));
        shots.clear();
        shots
            .extend(self.shots.read(world).iter().filter(|it| sees(it.0)).map(|it| (*it.0, *it.1)));
    }

    /// Works out the distances from the bottom up. A block can be entered only from above.
    fn survey(&mut self) {
        let mut below = [0.0; COLUMNS];
        for (tiles, distances) in self.seen.shaft.rows.iter().zip(&mut self.distances).rev() {
            *distances = std::array::from_fn(|column| match tiles[column] {
                Tile::Air => below[column] + 1.0,
                Tile::Block | Tile::Ore => below[column] + 3.0,
                Tile::Rock | Tile::Spikes => f32::INFINITY,
            });
            let rightwards = (1..COLUMNS).map(|column| (column, column - 1));
            for (from, to) in rightwards.clone().chain(rightwards.rev().map(|(a, b)| (b, a))) {
                if !tiles[from].is_solid() && !tiles[to].is_solid() {
                    distances[from] = distances[from].min(distances[to] + 1.0);
                }
            }
            below = *distances;
        }
    }

    /// The distance from a point, by way of the best cell beside or below it.
    fn distance_from(&self, point: Vec2) -> f32 {
        let by_way_of = |step: IVec2| {
            let cell = Shaft::cell_at(point) + step;
            let distance = self.distances.get(cell.y as usize)?.get(cell.x as usize)?;
            let is_open = step.y > 0 || !self.seen.shaft.tile(cell).is_breakable();
            let way = (Shaft::center_of(cell) - point).abs().element_sum() / TILE;
            is_open.then_some(distance + way)
        };
        let steps = [IVec2::ZERO, IVec2::NEG_X, IVec2::X, IVec2::Y];
        steps.into_iter().filter_map(by_way_of).fold(1000.0, f32::min)
    }

    fn replan(&mut self) {
        self.plan.copy_within(1.., 0);
        let mut best = self.judge(self.plan);
        for _ in 0..TRIES {
            let (mut plan, random) = (self.plan, &mut self.random);
            let start = random.below(MOVES).min(random.below(MOVES));
            let (length, steer) = (1 + random.below(MOVES), random.below(3) as f32 - 1.0);
            let eagerness = [0.0, 0.0, 0.4, 1.0][random.below(4)];
            for step in plan.iter_mut().skip(start).take(length) {
                *step = Move { steer, press: random.unit() < eagerness };
            }
            let worth = self.judge(plan);
            if worth > best {
                (self.plan, best) = (plan, worth);
            }
        }
    }

    /// What a plan is worth, in tiles of descent.
    fn judge(&mut self, plan: Plan) -> f32 {
        self.imagined.copy(&self.seen);
        // Only the nearest that it comes to the bottom counts, or it would put off every jump.
        let (mut worth, mut nearest) = (0.0, self.distance_from(self.seen.hero.body.position));
        for (index, Move { steer, press }) in plan.into_iter().enumerate() {
            // What happens later is less sure, and there is still time to change it.
            let weight = 1.0 - 0.08 * index as f32;
            for tick in 0..MOVE_TICKS {
                self.imagined.step(steer, press && tick == 0, &mut |Event(what, _)| {
                    worth += weight * value_of(what);
                });
            }
            nearest = nearest.min(self.distance_from(self.imagined.hero.body.position));
            worth -= nearest / MOVES as f32;
        }
        worth - nearest
    }
}

fn value_of(what: What) -> f32 {
    match what {
        What::Hurt | What::Died => -100.0,
        What::Killed(..) => 3.5,
        What::Broke(_) => 2.0,
        What::Fired | What::Clicked | What::Jumped => -0.1,
        _ => 0.0,
    }
}

impl Scene {
    fn copy(&mut self, other: &Self) {
        (self.hero, self.shaft) = (other.hero, other.shaft.clone());
        self.foes.clone_from(&other.foes);
        self.shots.clone_from(&other.shots);
    }

    /// A tick of the rules, in their own order.
    fn step(&mut self, steer: f32, pressed: bool, tell: &mut impl FnMut(Event)) {
        let Self { hero, shaft, foes, shots } = self;
        hero.step(steer, pressed, shaft, &mut |event @ Event(what, feet)| {
            shots.extend((what == What::Fired).then(|| Shot::fired_from(feet)));
            tell(event);
        });
        for (body, foe) in foes.iter_mut().filter(|(body, _)| body.is_live) {
            foe.step(body, hero, shaft, tell);
        }
        for (body, shot) in shots.iter_mut().filter(|(body, _)| body.is_live) {
            shot.step(body, foes.iter_mut().map(|(body, foe)| (body, foe)), hero, shaft, tell);
        }
    }
}
