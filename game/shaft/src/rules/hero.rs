//! The player's character, and the one button.

use linefill::prelude::*;

use super::{BUTTON, Body, Event, LEFT, RIGHT, STEP, Shaft, Species, Tile, What};

// Speeds are in pixels a second.
const RUN: f32 = 115.0;
/// It reaches full speed, or stops, in five ticks.
const GRIP: f32 = 1400.0;
/// Enough to clear two tiles, and not three.
const JUMP: f32 = 285.0;
const RECOIL: f32 = 75.0;
const BOUNCE: f32 = 215.0;
/// The ticks for which a hurt hero cannot be hurt again.
const MERCY: u32 = 90;

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Hero {
    /// It is live until the hero dies.
    pub body: Body,
    pub health: u32,
    pub bullets: u32,
    /// The bullets that a reload gives.
    pub magazine: u32,
    /// The kills since the last landing.
    pub combo: u32,
    pub is_grounded: bool,
    pub faces_left: bool,
    /// The ticks left in which the button still jumps.
    pub coyote: u32,
    /// The ticks left in which nothing hurts.
    pub mercy: u32,
}

/// What a combo pays on landing. Each includes those before it.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reward {
    Points,
    Bullet,
    Heart,
}

impl Reward {
    pub fn for_combo(kills: u32) -> Option<Self> {
        match kills {
            0..3 => None,
            3..6 => Some(Self::Points),
            6..10 => Some(Self::Bullet),
            10.. => Some(Self::Heart),
        }
    }
}

impl Default for Hero {
    fn default() -> Self {
        Self {
            body: Body::at(Self::START),
            health: Self::MOST_HEALTH,
            bullets: 6,
            magazine: 6,
            combo: 0,
            is_grounded: true,
            faces_left: false,
            coyote: Self::COYOTE_TICKS,
            mercy: 0,
        }
    }
}

impl Hero {
    /// On the entrance's left ledge.
    pub const START: Vec2 = Vec2::new(40.0, -473.0);
    pub const HALF: Vec2 = Vec2::new(5.0, 7.0);
    pub const MOST_HEALTH: u32 = 4;
    pub const LARGEST_MAGAZINE: u32 = 12;
    /// For how many ticks after walking off a ledge the button still jumps.
    pub const COYOTE_TICKS: u32 = 6;

    pub fn feet(&self) -> Vec2 {
        self.body.position - Vec2::Y * Self::HALF.y
    }

    /// `steer` is from −1 to 1, and `pressed` is whether the button went down in this tick.
    pub(super) fn step(
        &mut self,
        steer: f32,
        pressed: bool,
        shaft: &Shaft,
        tell: &mut impl FnMut(Event),
    ) {
        if !self.body.is_live {
            self.body.previous = self.body.position;
            return;
        }
        self.mercy = self.mercy.saturating_sub(1);
        if steer != 0.0 {
            self.faces_left = steer < 0.0;
        }
        let speed = &mut self.body.velocity.x;
        *speed += (steer * RUN - *speed).clamp(-GRIP * STEP, GRIP * STEP);
        self.body.fall();
        if pressed {
            tell(Event(self.press(), self.feet()));
        }
        if !self.body.slide(Self::HALF, shaft).floor {
            self.coyote = self.coyote.saturating_sub(u32::from(!self.is_grounded));
            self.is_grounded = false;
        } else if self.is_only_on_spikes(shaft) {
            self.hurt(tell);
            self.leap(BOUNCE);
        } else if !self.is_grounded {
            self.land(tell);
        }
    }

    fn press(&mut self) -> What {
        if self.coyote > 0 {
            self.leap(JUMP);
            What::Jumped
        } else if self.bullets > 0 {
            self.bullets -= 1;
            self.leap(RECOIL.max(self.body.velocity.y));
            What::Fired
        } else {
            What::Clicked
        }
    }

    fn leap(&mut self, speed: f32) {
        (self.body.velocity.y, self.is_grounded, self.coyote) = (speed, false, 0);
    }

    /// One toe on safe ground is enough.
    fn is_only_on_spikes(&self, shaft: &Shaft) -> bool {
        Shaft::cells_under(self.feet() - Vec2::Y, Self::HALF.with_y(0.5))
            .all(|cell| matches!(shaft.tile(cell), Tile::Spikes | Tile::Air))
    }

    fn land(&mut self, tell: &mut impl FnMut(Event)) {
        (self.is_grounded, self.coyote) = (true, Self::COYOTE_TICKS);
        tell(Event(What::Landed, self.feet()));
        let combo = std::mem::take(&mut self.combo);
        if let Some(reward) = Reward::for_combo(combo) {
            if reward >= Reward::Bullet {
                self.magazine = (self.magazine + 1).min(Self::LARGEST_MAGAZINE);
            }
            if reward >= Reward::Heart {
                self.heal();
            }
            tell(Event(What::Cashed(combo, reward), self.body.position));
        }
        self.reload(tell);
    }

    fn reload(&mut self, tell: &mut impl FnMut(Event)) {
        if std::mem::replace(&mut self.bullets, self.magazine) < self.magazine {
            tell(Event(What::Reloaded, self.body.position));
        }
    }

    /// Bounces off a foe, which reloads without ending the combo.
    pub(super) fn stomp(&mut self, tell: &mut impl FnMut(Event)) {
        self.leap(BOUNCE);
        tell(Event(What::Stomped, self.feet()));
        self.reload(tell);
    }

    pub(super) fn count_kill(&mut self, species: Species) -> What {
        self.combo += u32::from(!self.is_grounded);
        What::Killed(species, self.combo)
    }

    pub(super) fn heal(&mut self) {
        self.health = (self.health + 1).min(Self::MOST_HEALTH);
    }

    /// Takes a heart and throws the hero upwards, unless they were hurt a moment ago.
    pub(super) fn hurt(&mut self, tell: &mut impl FnMut(Event)) {
        if self.mercy > 0 {
            return;
        }
        (self.health, self.mercy) = (self.health.saturating_sub(1), MERCY);
        self.leap(0.7 * BOUNCE);
        match self.health {
            0 => self.die(tell),
            _ => tell(Event(What::Hurt, self.body.position)),
        }
    }

    pub(super) fn die(&mut self, tell: &mut impl FnMut(Event)) {
        (self.health, self.body.is_live) = (0, false);
        tell(Event(What::Died, self.body.position));
    }
}

pub(super) fn control(
    mut hero: ResMut<Hero>,
    inputs: Res<Inputs>,
    shaft: Res<Shaft>,
    mut events: EventWriter<Event>,
) {
    let input = inputs.player(0);
    let steer = input.axis(LEFT, RIGHT).clamp(-1.0, 1.0);
    hero.step(steer, input.pressed(BUTTON), &shaft, &mut |event| events.send(event));
}
