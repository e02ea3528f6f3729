//! What lives in the shaft: how each species moves, and what meeting it does.

use linefill::maths::sin_cos;
use linefill::prelude::*;

use super::{Body, Difficulty, Event, Hero, STEP, Shaft, What};

/// A stomp reaches further than a bite, so near misses go the player's way.
const STOMP_REACH: Vec2 = Vec2::new(13.0, 13.0);
const BITE_REACH: Vec2 = Vec2::new(9.0, 10.0);
/// A foe further than this above or below the hero waits where its layout put it.
const ACTIVE: f32 = 260.0;

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Species {
    /// Drifts from wall to wall.
    #[default]
    Jelly,
    /// Sleeps until the hero comes level with it, then gives chase.
    Bat,
    /// Paces its ledge. Shots glance off it.
    Beetle,
    /// Drifts like a jelly, and cannot be stomped.
    Urchin,
    /// Crouches, then leaps at the hero.
    Frog,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Foe {
    pub species: Species,
    /// The shots that it takes to kill.
    pub health: u32,
    pub faces_left: bool,
    /// Whether a bat is chasing, or a frog is in the air.
    pub is_roused: bool,
    /// The ticks for which it has moved. A frog's starts again when it lands.
    pub age: u32,
    /// The ticks left of the stun from a shot.
    pub stun: u32,
}

impl Foe {
    pub const HALF: Vec2 = Vec2::splat(6.0);
    /// The ticks for which a frog sits between leaps, at least.
    pub const FROG_REST: u32 = 60;

    pub fn new(species: Species, faces_left: bool) -> Self {
        let health = if species == Species::Bat { 1 } else { 2 };
        Self { species, health, faces_left, ..Self::default() }
    }

    /// Moves for a tick, and is stomped by the hero or hurts them if they meet.
    pub(super) fn step(
        &mut self,
        body: &mut Body,
        hero: &mut Hero,
        shaft: &Shaft,
        tell: &mut impl FnMut(Event),
    ) {
        let to_hero = hero.body.position - body.position;
        body.previous = body.position;
        if self.stun > 0 {
            self.stun -= 1;
        } else if to_hero.y.abs() < ACTIVE {
            self.age += 1;
            let pace = Difficulty::at(shaft.depth).pace;
            match self.species {
                Species::Jelly => self.float(body, 18.0 * pace, shaft),
                Species::Urchin => self.float(body, 30.0 * pace, shaft),
                Species::Beetle => self.walk(body, 24.0 * pace, shaft),
                Species::Frog => self.hop(body, to_hero, 55.0 * pace, shaft),
                Species::Bat if self.is_roused => self.chase(body, to_hero, 58.0 * pace, shaft),
                Species::Bat if to_hero.y < 12.0 && to_hero.length() < 120.0 => {
                    self.is_roused = true;
                    tell(Event(What::Woke, body.position));
                }
                Species::Bat => {}
            }
        }
        if hero.body.is_live {
            self.meet(body, hero, tell);
        }
    }

    fn heading(&self) -> f32 {
        if self.faces_left { -1.0 } else { 1.0 }
    }

    fn float(&mut self, body: &mut Body, speed: f32, shaft: &Shaft) {
        let bob = sin_cos(self.age as f32 * 3.0 * STEP).1;
        body.velocity = Vec2::new(self.heading() * speed, 9.0 * bob);
        self.faces_left ^= body.slide(Self::HALF, shaft).wall;
    }

    fn walk(&mut self, body: &mut Body, speed: f32, shaft: &Shaft) {
        body.velocity.x = self.heading() * speed;
        body.fall();
        let bumps = body.slide(Self::HALF, shaft);
        let ahead = body.position + Vec2::new(self.heading(), -1.0) * (Self::HALF + 1.0);
        let is_at_edge = bumps.floor && !shaft.tile(Shaft::cell_at(ahead)).is_solid();
        self.faces_left ^= bumps.wall || is_at_edge;
    }

    fn hop(&mut self, body: &mut Body, to_hero: Vec2, speed: f32, shaft: &Shaft) {
        if !self.is_roused {
            self.faces_left = to_hero.x < 0.0;
            if self.age >= Self::FROG_REST && to_hero.length() < 100.0 {
                (body.velocity, self.is_roused) = (Vec2::new(self.heading() * speed, 260.0), true);
            }
        }
        body.fall();
        if body.slide(Self::HALF, shaft).floor && self.is_roused {
            (body.velocity.x, self.is_roused, self.age) = (0.0, false, 0);
        }
    }

    fn chase(&mut self, body: &mut Body, to_hero: Vec2, speed: f32, shaft: &Shaft) {
        body.velocity = body.velocity.lerp(to_hero.normalize_or_zero() * speed, 0.06);
        self.faces_left = to_hero.x < 0.0;
        body.slide(Self::HALF, shaft);
    }

    fn meet(&mut self, body: &mut Body, hero: &mut Hero, tell: &mut impl FnMut(Event)) {
        let was_above = hero.body.previous.y - Hero::HALF.y >= body.previous.y - 2.0;
        let can_stomp = was_above && !hero.is_grounded && self.species != Species::Urchin;
        if can_stomp && body.is_near(&hero.body, STOMP_REACH) {
            hero.stomp(tell);
            self.die(body, hero, tell);
        } else if body.is_near(&hero.body, BITE_REACH) {
            hero.hurt(tell);
        }
    }

    pub(super) fn take_shot(
        &mut self,
        body: &mut Body,
        hero: &mut Hero,
        tell: &mut impl FnMut(Event),
    ) {
        if self.species == Species::Beetle {
            tell(Event(What::Glanced, body.position + Vec2::Y * Self::HALF.y));
        } else if self.health > 1 {
            (self.health, self.stun) = (self.health - 1, 10);
            tell(Event(What::Hit, body.position));
        } else {
            self.die(body, hero, tell);
        }
    }

    fn die(&self, body: &mut Body, hero: &mut Hero, tell: &mut impl FnMut(Event)) {
        body.is_live = false;
        tell(Event(hero.count_kill(self.species), body.position));
    }
}

pub(super) fn act(
    mut foes: Query<(&mut Body, &mut Foe)>,
    mut hero: ResMut<Hero>,
    shaft: Res<Shaft>,
    mut events: EventWriter<Event>,
) {
    for (body, foe) in foes.iter_mut().filter(|(body, _)| body.is_live) {
        foe.step(body, &mut hero, &shaft, &mut |event| events.send(event));
    }
}
