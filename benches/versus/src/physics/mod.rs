//! Rigid bodies and rays, against Box2D, Box3D, Rapier and parry.
//!
//! Every side has one thread, 60 steps a second of four substeps, the same gravity, friction and
//! density, and no sleep. On every side a substep is one pass that solves and one that relaxes.
//! All else, continuous collision included, is each engine's default. `peers.toml` builds the peers
//! without assertions and with their widest vectors.

mod box2d;
mod box3d;
mod heap;
mod ours;
mod plans;
mod race;
mod rapier;
mod rays;

use linefill::glam::{Quat, Vec3};

use crate::contest::{Contest, OURS};
use plans::Plan;
use race::{Engine, Side};

const FLAT: [Side; 3] =
    [(OURS, ours::build::<2>), ("box2d", box2d::build), ("rapier2d", rapier::flat::build)];
const SOLID: [Side; 3] =
    [(OURS, ours::build::<3>), ("box3d", box3d::build), ("rapier3d", rapier::solid::build)];

fn simulate(contest: &mut Contest, plan: &Plan, sides: &[Side]) {
    let at_their_best = option_env!("CFLAGS").is_some_and(|flags| flags.contains("-DNDEBUG"));
    assert!(at_their_best, "the peers were built without peers.toml: use `make versus`");
    race::run(contest, plan, sides);
}

pub fn pyramid(contest: &mut Contest) {
    simulate(contest, &plans::pyramid(), &FLAT);
}

pub fn mixed_2d(contest: &mut Contest) {
    simulate(contest, &plans::mixed_2d(), &FLAT);
}

pub fn pile(contest: &mut Contest) {
    simulate(contest, &plans::pile(), &SOLID);
}

pub fn mixed_3d(contest: &mut Contest) {
    simulate(contest, &plans::mixed_3d(), &SOLID);
}

pub fn rays(contest: &mut Contest) {
    let plan = plans::strewn(rays::HALF_SIDE);
    let mut ours = ours::Ours::<3>::new(&plan);
    ours.step();
    rays::race(contest, &plan, ours.for_queries(), &rays::TREES);
}
