//! Gems and hearts.

use linefill::prelude::*;

use super::{Body, Event, Hero, Shaft, Tile, What, pool};

const HALF: Vec2 = Vec2::splat(4.0);
const REACH: Vec2 = Vec2::new(11.0, 13.0);
/// A gem within this many pixels flies to the hero.
const PULL: f32 = 34.0;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Loot {
    /// One that a layout hung in the air.
    #[default]
    Gem,
    /// One that was knocked loose, and bounces.
    LooseGem,
    Heart,
}

/// Throws gems out of dead foes and broken ore.
pub(super) fn scatter(mut events: EventReader<Event>, mut loot: Query<(&mut Body, &mut Loot)>) {
    for &Event(what, place) in events.read() {
        let throws: &[f32] = match what {
            What::Killed(..) => &[-35.0, 35.0],
            What::Broke(Tile::Ore) => &[-60.0, -20.0, 20.0, 60.0],
            _ => &[],
        };
        for &across in throws {
            let body =
                Body { velocity: Vec2::new(across, 150.0 - across.abs()), ..Body::at(place) };
            pool::revive(&mut loot, body, Loot::LooseGem);
        }
    }
}

pub(super) fn gather(
    mut all: Query<(&mut Body, &Loot)>,
    mut hero: ResMut<Hero>,
    shaft: Res<Shaft>,
    mut events: EventWriter<Event>,
) {
    for (body, &loot) in all.iter_mut().filter(|(body, _)| body.is_live) {
        let to_hero = hero.body.position - body.position;
        if hero.body.is_live && loot != Loot::Heart && to_hero.length() < PULL {
            body.velocity = body.velocity.lerp(to_hero.normalize_or_zero() * 320.0, 0.15);
            body.slide(HALF, &shaft);
        } else if loot == Loot::LooseGem {
            bounce(body, &shaft);
        } else {
            body.previous = body.position;
        }
        if hero.body.is_live && body.is_near(&hero.body, REACH) {
            body.is_live = false;
            events.send(Event(What::Took(loot), body.position));
            if loot == Loot::Heart {
                hero.heal();
            }
        }
    }
}

fn bounce(body: &mut Body, shaft: &Shaft) {
    body.fall();
    let before = body.velocity;
    let bumps = body.slide(HALF, shaft);
    if bumps.wall {
        body.velocity.x = -before.x;
    }
    if bumps.floor {
        body.velocity *= 0.7;
        body.velocity.y = -0.5 * before.y;
    }
}
