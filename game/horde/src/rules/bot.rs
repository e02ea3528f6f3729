//! A bot that sees what a player sees and presses what a player presses.
//!
//! It tries sixteen ways to run, and takes the one that best trades danger against its errand.

use std::f32::consts::TAU;

use linefill::ecs::QueryState;
use linefill::maths::sin_cos;
use linefill::prelude::*;

use super::boosts::Boost;
use super::challenge::{Challenge, Task, ZONE_RADIUS};
use super::crowd::Crowd;
use super::hero::{self, Hero, Medkit};
use super::room::Room;
use super::run::{Run, Stage};
use super::shots::Spit;
use super::zombies::{Kind, Scent};
use super::{SECOND, action};

/// The seconds that it looks ahead.
const FORESIGHT: f32 = 0.3;
/// The gap at which a zombie begins to worry it.
const WARY: f32 = 55.0;
const FAVOURITES: [Boost; 9] = {
    use Boost::*;
    [Spread, Damage, Rate, Critical, Blast, Armour, Healing, Pierce, Health]
};

#[derive(Default)]
pub struct Bot {
    errand: Scent,
    heading: Vec2,
    /// Where each danger will be, and its radius.
    dangers: Vec<(Vec2, f32)>,
    heroes: QueryState<(&'static Hero, &'static Position2)>,
    spits: QueryState<(&'static Position2, &'static Velocity2), With<Spit>>,
    medkits: QueryState<&'static Position2, With<Medkit>>,
}

impl Bot {
    pub fn play(&mut self, world: &World, actions: &mut Actions) {
        let (run, room, crowd) =
            (world.resource::<Run>(), world.resource::<Room>(), world.resource::<Crowd>());
        if run.stage == Stage::Picking && run.age > SECOND {
            let rank =
                |at: &usize| FAVOURITES.iter().position(|&it| it == run.offer[*at]).unwrap_or(99);
            actions.set(action::PICK, (0..3).min_by_key(rank).unwrap_or(0) as f32 + 1.0);
        }
        let hero = self.heroes.read(world).single().map(|(hero, at)| (hero.clone(), at.0));
        let Some((hero, at)) = hero.filter(|_| run.stage == Stage::Fighting) else {
            return;
        };

        self.dangers.clear();
        for zombie in crowd.near(at, WARY + 40.0) {
            let traits = zombie.kind.traits();
            let step = (at - zombie.at).clamp_length_max(traits.speed * FORESIGHT * 0.6);
            self.dangers.push((zombie.at + step, traits.radius));
        }
        for (Position2(place), Velocity2(velocity)) in self.spits.read(world).iter() {
            self.dangers
                .extend([0.5, 1.0, 1.5].map(|share| (place + velocity * FORESIGHT * share, -8.0)));
        }

        let nest = nearest(at, crowd.nests().map(|nest| nest.at));
        let medkit = nearest(at, self.medkits.read(world).iter().map(|medkit| medkit.0));
        let errand = errand(world, &hero, at, nest, medkit).map_or(Vec2::ZERO, |goal| {
            self.errand.lead_to(room, goal);
            self.errand.direction(at, goal)
        });
        self.heading = self.safest_way(room, at, hero.stats().speed * FORESIGHT, errand);
        let Vec2 { x, y } = self.heading;
        for (action, value) in action::MOVE.into_iter().zip([-x, x, -y, y]) {
            actions.set(action, value.max(0.0));
        }
        let is_cornered = crowd.near(at, hero::RADIUS + 7.0).any(|it| it.kind != Kind::Nest);
        actions.set(action::DASH, is_cornered && hero.dash_wait == 0);

        let seen = |range| {
            let zombies = crowd.near(at, range).map(|zombie| zombie.at);
            nearest(at, zombies.filter(|&zombie| room.is_in_sight(at, zombie)))
        };
        let range = hero.stats().range;
        let nest = nest.filter(|&nest| nest.distance(at) < range && room.is_in_sight(at, nest));
        if let Some(target) = seen(WARY).or(nest).or_else(|| seen(110.0)).or_else(|| seen(range)) {
            let aim = (target - at).normalize_or_zero();
            actions.set(action::AIM[0], aim.x).set(action::AIM[1], aim.y).set(action::FIRE, true);
        }
    }

    fn safest_way(&self, room: &Room, at: Vec2, stride: f32, errand: Vec2) -> Vec2 {
        let cost = |way: Vec2| {
            let to = (1..=3)
                .fold(at, |from, _| room.slide(from, from + way * stride / 3.0, hero::RADIUS));
            let worry = |&(danger, radius): &(Vec2, f32)| {
                let nearness = (1.0 - (danger.distance(to) - radius) / WARY).max(0.0);
                nearness * nearness * nearness
            };
            let blocked = (at + way * stride).distance(to) / stride;
            self.dangers.iter().map(worry).sum::<f32>() + 0.3 * blocked
                - 0.25 * way.dot(errand)
                - 0.03 * way.dot(self.heading)
                + 0.04 * way.length()
        };
        let ways = (0..16).map(|step| sin_cos(step as f32 * TAU / 16.0).into()).chain([Vec2::ZERO]);
        let best = ways.map(|way| (cost(way), way)).min_by(|one, other| one.0.total_cmp(&other.0));
        best.map_or(Vec2::ZERO, |(_, way)| way)
    }
}

/// Where it would like to be, unless it is there.
fn errand(
    world: &World,
    hero: &Hero,
    at: Vec2,
    nest: Option<Vec2>,
    medkit: Option<Vec2>,
) -> Option<Vec2> {
    let (challenge, room) = (world.resource::<Challenge>(), world.resource::<Room>());
    let is_wanted =
        |medkit: &Vec2| hero.health < hero.stats().health - 20.0 && medkit.distance(at) < 180.0;
    medkit.filter(is_wanted).or(match challenge.task {
        Task::Zone => Some(challenge.zone).filter(|zone| zone.distance(at) > ZONE_RADIUS * 0.4),
        Task::Nests => {
            nest.filter(|&nest| nest.distance(at) > 110.0 || !room.is_in_sight(at, nest))
        }
        _ => Some(room.middle()).filter(|middle| middle.distance(at) > 90.0),
    })
}

fn nearest(to: Vec2, points: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    points.min_by(|one, other| one.distance_squared(to).total_cmp(&other.distance_squared(to)))
}
