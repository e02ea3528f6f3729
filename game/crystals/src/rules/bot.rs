//! Gathers, banks when it has enough, dashes into those who carry, and hooks its way up to the gems.

use linefill::ecs::QueryState;
use linefill::net::{Match, Player};
use linefill::prelude::*;
use linefill_athlete::{Anchor, Hands, level};

use super::SECOND;
use super::arena::Arena;
use super::loot::Crystal;
use super::raider::Raider;
use super::sentry::Mood;

/// It makes up its mind, and looks for the way, once in this many ticks.
const THINKING: u32 = 10;
/// How near it must be to someone to go after them, and to dash.
const STALKING: f32 = 9.0;
const DASHING: f32 = 3.6;
/// How near a sentry may come before it veers off.
const WARY: f32 = 4.0;
/// How long it tries for one crystal.
const PATIENCE: u32 = 8 * SECOND;

#[derive(Clone, Copy, Default, PartialEq)]
enum Errand {
    #[default]
    Bank,
    Rob(Entity),
    /// A crystal, and the anchor over it if there is no way to walk there.
    Fetch(Entity, Option<Vec3>),
}

#[derive(Default)]
pub struct Bot {
    seat: usize,
    /// How many it carries before it goes home, and how many someone must for it to go after them.
    greed: u32,
    envy: u32,
    ticks: u32,
    errand: Errand,
    /// When it began that, and the crystal that it last gave up on.
    since: u32,
    abandoned: Option<Entity>,
    corners: Vec<Vec3>,
    /// Where it was when it last thought.
    last_place: Vec3,
    raiders: QueryState<(Entity, &'static Player, &'static Raider, &'static Position3)>,
    crystals: QueryState<(Entity, &'static Crystal, &'static Position3)>,
    sentries: QueryState<(&'static Mood, &'static Position3)>,
    anchors: QueryState<&'static Position3, With<Anchor>>,
}

impl Bot {
    pub fn new(seat: usize, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let (greed, envy) = (3 + random.below(3) as u32, 2 + random.below(2) as u32);
        Self { seat, greed, envy, ticks: seat as u32, ..Self::default() }
    }

    pub fn play(&mut self, world: &World, actions: &mut Actions) {
        let own = self
            .raiders
            .read(world)
            .iter()
            .find(|it| it.1.0 == self.seat)
            .map(|it| (it.0, it.2.clone(), it.3.0));
        let Some((entity, raider, at)) = own else { return };
        let (Some(character), Some(turn)) =
            (world.get::<Character3>(entity), world.get::<Rotation>(entity))
        else {
            return;
        };
        self.ticks += 1;
        let (mut hands, is_thinking) = (Hands::idle(turn.0), self.ticks.is_multiple_of(THINKING));
        if is_thinking && character.ground().is_some() {
            let errand = self.choose(world, &raider, at, character.dash_wait() == 0.0);
            if std::mem::replace(&mut self.errand, errand) != errand {
                self.since = self.ticks;
            }
        }
        let goal = match self.errand {
            Errand::Bank => raider.home,
            Errand::Rob(it) | Errand::Fetch(it, _) => {
                world.get::<Position3>(it).map_or(raider.home, |it| it.0)
            }
        };
        if is_thinking {
            world.resource::<Navigation>().route(at, goal, &mut self.corners);
            let is_on =
                world.resource::<Match>().ticks_played(world.resource::<Time>().tick) > Some(30);
            hands.jump = is_on && std::mem::replace(&mut self.last_place, at).distance(at) < 0.1;
        }
        // The last corner is where the goal was, which may have moved.
        while self.corners.len() > 2 && level(self.corners[1] - at).length() < 0.5 {
            self.corners.remove(1);
        }
        let next = if self.corners.len() > 2 { self.corners[1] } else { goal };
        hands.walk = self.keep_clear(world, at, level(next - at).clamp_length_max(1.0));
        match self.errand {
            Errand::Rob(_) if self.corners.len() <= 2 && goal.distance(at) < DASHING => {
                let landing = at + level(goal - at).normalize_or_zero() * 5.0;
                hands.dash = self.ticks.is_multiple_of(2)
                    && world.resource::<Navigation>().nearest(landing).is_some();
            }
            Errand::Fetch(crystal, Some(anchor)) if world.contains(crystal) => {
                let (way, distance) =
                    (level(anchor - at).normalize_or_zero(), level(anchor - at).length());
                hands.hook = character.hooked().is_some()
                    || (4.0..10.0).contains(&distance) && hands.facing.dot(way) > 0.9;
            }
            _ => {}
        }
        hands.turn_to(hands.walk);
        hands.write(actions);
    }

    fn choose(&mut self, world: &World, own: &Raider, at: Vec3, can_dash: bool) -> Errand {
        let left =
            world.resource::<Arena>().seconds_left(world.resource(), world.resource::<Time>().tick);
        let is_late = left < 2.5 + at.distance(own.home) / 4.0;
        if own.carried >= self.greed || own.carried > 0 && (is_late || at.distance(own.home) < 6.0)
        {
            return Errand::Bank;
        }
        let raiders = self.raiders.read(world);
        let mut marks = raiders.iter().filter(|(_, player, it, place)| {
            player.0 != self.seat
                && it.carried >= self.envy
                && it.shield == 0
                && place.0.distance(at) < STALKING
        });
        if let Some((mark, ..)) = marks.next().filter(|_| can_dash) {
            return Errand::Rob(mark);
        }
        if let Errand::Fetch(crystal, _) = self.errand
            && self.ticks - self.since > PATIENCE
        {
            self.abandoned = Some(crystal);
        }
        let crystals = self.crystals.read(world);
        let wanted = crystals.iter().filter(|it| Some(it.0) != self.abandoned);
        let cost = |(_, crystal, place): &(_, &Crystal, Position3)| {
            place.0.distance(at) / (1.0 + 0.4 * crystal.worth as f32)
        };
        let Some((crystal, _, Position3(place))) =
            wanted.min_by(|a, b| cost(a).total_cmp(&cost(b)))
        else {
            return Errand::Bank;
        };
        let is_walkable = matches!(
            world.resource::<Navigation>().route(at, place, &mut self.corners),
            Route::Found(_)
        );
        let anchor =
            self.anchors.read(world).iter().map(|it| it.0).find(|it| it.distance(place) < 4.0);
        Errand::Fetch(crystal, anchor.filter(|_| !is_walkable))
    }

    /// Bends a walk away from sentries, where there is ground for that.
    fn keep_clear(&mut self, world: &World, at: Vec3, walk: Vec3) -> Vec3 {
        let sentries = self.sentries.read(world);
        let near = sentries
            .iter()
            .filter(|(mood, place)| **mood != Mood::Rest && place.0.distance(at) < WARY);
        let away: Vec3 = near.map(|(_, place)| level(at - place.0).normalize_or_zero()).sum();
        let bent = (walk + away * 0.8).normalize_or(walk);
        let ground = (away != Vec3::ZERO)
            .then(|| world.resource::<Navigation>().nearest(at + bent * 1.5))
            .flatten();
        if ground.is_some_and(|it| level(it - at - bent * 1.5).length() < 0.1) {
            bent
        } else {
            walk
        }
    }
}
