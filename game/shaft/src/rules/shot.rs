//! Bullets, which fly straight down for a short way.

use linefill::prelude::*;

use super::{Body, Event, Foe, Hero, Shaft, Tile, What, pool};

/// As wide as the hero, so that they fit through any hole that they shoot.
const HALF: Vec2 = Vec2::new(Hero::HALF.x, 3.0);
/// Pixels a second.
const SPEED: f32 = 450.0;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    /// In ticks.
    pub age: u32,
}

impl Shot {
    /// The ticks for which one flies.
    pub const LIFE: u32 = 16;

    pub(super) fn fired_from(feet: Vec2) -> (Body, Self) {
        (
            Body { velocity: Vec2::NEG_Y * SPEED, ..Body::at(feet + Vec2::Y * HALF.y) },
            Self::default(),
        )
    }

    /// Moves for a tick, and ends on the first foe or tiles that it meets.
    pub(super) fn step<'a>(
        &mut self,
        body: &mut Body,
        mut foes: impl Iterator<Item = (&'a mut Body, &'a mut Foe)>,
        hero: &mut Hero,
        shaft: &mut Shaft,
        tell: &mut impl FnMut(Event),
    ) {
        self.age += 1;
        body.drift();
        let target = foes.find(|(foe, _)| foe.is_live && foe.is_near(body, HALF + Foe::HALF));
        body.is_live = target.is_none() && !shaft.blocks(body.position, HALF);
        if let Some((target, foe)) = target {
            foe.take_shot(target, hero, tell);
        } else if !body.is_live {
            strike(body.position, shaft, tell);
        }
        body.is_live &= self.age < Self::LIFE;
    }
}

fn strike(place: Vec2, shaft: &mut Shaft, tell: &mut impl FnMut(Event)) {
    let mut has_broken = false;
    for cell in Shaft::cells_under(place, HALF) {
        let tile = shaft.tile(cell);
        if tile.is_breakable() {
            has_broken = true;
            shaft.set(cell, Tile::Air);
            tell(Event(What::Broke(tile), Shaft::center_of(cell)));
        }
    }
    if !has_broken {
        tell(Event(What::Glanced, place));
    }
}

pub(super) fn launch(mut events: EventReader<Event>, mut shots: Query<(&mut Body, &mut Shot)>) {
    for &Event(_, feet) in events.read().filter(|event| event.0 == What::Fired) {
        let (body, shot) = Shot::fired_from(feet);
        pool::revive(&mut shots, body, shot);
    }
}

pub(super) fn fly(
    mut shots: Query<(&mut Body, &mut Shot), Without<Foe>>,
    mut foes: Query<(&mut Body, &mut Foe)>,
    mut hero: ResMut<Hero>,
    mut shaft: ResMut<Shaft>,
    mut events: EventWriter<Event>,
) {
    for (body, shot) in shots.iter_mut().filter(|(body, _)| body.is_live) {
        shot.step(body, foes.iter_mut(), &mut hero, &mut shaft, &mut |event| events.send(event));
    }
}
