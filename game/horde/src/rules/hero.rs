//! The player: running, dashing, being bitten and healing.

use linefill::prelude::*;
use linefill::sim::PlayerInput;

use super::boosts::{Boost, Levels, Stats};
use super::crowd::Crowd;
use super::room::{Room, tile_of};
use super::run::{Run, Stage};
use super::shots::{Blast, Spit};
use super::{Cue, SECOND, What, action};

pub const RADIUS: f32 = 5.0;
/// Zombies pass through bodies on this layer.
pub const DASHING_LAYER: u32 = 1;
const DASH_TICKS: u32 = 11;
const DASH_SPEED: f32 = 360.0;
/// The ticks after a wound in which there can be no other.
const MERCY: u32 = 2 * SECOND / 3;
const SPIT_DAMAGE: f32 = 12.0;
const MEDKIT: f32 = 25.0;
/// The health that comes back between rooms.
const REST: f32 = 35.0;

#[derive(Component, Clone)]
pub struct Hero {
    pub health: f32,
    pub aim: Vec2,
    pub levels: Levels,
    /// The last room's gun, and a dash that ends in a blast.
    pub has_overdrive: bool,
    /// Ticks left.
    pub dashing: u32,
    pub dash_wait: u32,
    pub mercy: u32,
    pub(super) reload: f32,
}

impl Default for Hero {
    fn default() -> Self {
        let (levels, has_overdrive, dashing, dash_wait, mercy, reload) = Default::default();
        let health = Stats::new(&levels, false).health;
        Self { health, aim: Vec2::X, levels, has_overdrive, dashing, dash_wait, mercy, reload }
    }
}

impl Hero {
    pub fn body() -> DiscBody {
        DiscBody::new(RADIUS, 4.0)
    }

    pub fn stats(&self) -> Stats {
        Stats::new(&self.levels, self.has_overdrive)
    }

    pub fn take(&mut self, boost: Boost) {
        let before = self.stats().health;
        self.levels[boost as usize] += 1;
        self.health += self.stats().health - before;
    }

    pub fn rest(&mut self) {
        self.mend(REST);
    }

    fn mend(&mut self, points: f32) {
        self.health = (self.health + points).min(self.stats().health);
    }
}

#[derive(Component, Clone, Copy)]
pub struct Medkit {
    /// Ticks left.
    pub life: u32,
}

/// Four actions as a direction of length 1 at most.
pub fn stick(input: &PlayerInput, [left, right, down, up]: [&str; 4]) -> Vec2 {
    Vec2::new(input.axis(left, right), input.axis(down, up)).clamp_length_max(1.0)
}

pub fn move_hero(
    mut hero: Query<(&mut Hero, &Position2, &mut Velocity2, &mut DiscBody)>,
    (inputs, run): (Res<Inputs>, Res<Run>),
    (mut cues, mut blasts): (EventWriter<Cue>, EventWriter<Blast>),
) {
    let Some((hero, Position2(at), mut velocity, mut body)) = hero.single_mut() else { return };
    let (input, stats) = (inputs.player(0), hero.stats());
    let can_move = !matches!(run.stage, Stage::Picking | Stage::Over);
    let way = if can_move { stick(input, action::MOVE) } else { Vec2::ZERO };
    if hero.dashing == 1 && hero.has_overdrive {
        blasts.send(Blast { at, radius: 70.0, damage: stats.damage * 3.0 });
    }
    for timer in [&mut hero.dashing, &mut hero.dash_wait, &mut hero.mercy] {
        *timer = timer.saturating_sub(1);
    }
    if can_move && hero.dash_wait == 0 && input.pressed(action::DASH) {
        (hero.dashing, hero.dash_wait) = (DASH_TICKS, stats.dash_wait);
        velocity.0 = way.normalize_or(hero.aim) * DASH_SPEED;
        cues.send(What::Dashed.at(at, velocity.0));
    } else if hero.dashing == 0 {
        velocity.0 = velocity.0.lerp(way * stats.speed, 0.35);
    }
    body.layer = if hero.dashing > 0 { DASHING_LAYER } else { 0 };
}

pub fn suffer(
    mut hero: Query<(&mut Hero, &Position2)>,
    mut spits: Query<(Entity, &mut Spit, &Position2)>,
    (crowd, room, mut run, mut standing): (Res<Crowd>, Res<Room>, ResMut<Run>, ResMut<Standing>),
    (mut cues, mut blasts): (EventWriter<Cue>, EventWriter<Blast>),
    mut commands: Commands,
) {
    let Some((hero, Position2(at))) = hero.single_mut() else { return };
    let biters = crowd.near(at, RADIUS + 1.0).filter(|member| member.is_risen);
    let mut damage = biters.fold(0.0, |worst, member| member.kind.traits().bite.max(worst));
    for (entity, spit, Position2(place)) in &mut spits {
        spit.life = spit.life.saturating_sub(1);
        let has_hit = hero.dashing == 0 && place.distance(at) < RADIUS + 3.0;
        if has_hit || spit.life == 0 || run.stage == Stage::Cleared || room.is_wall(tile_of(place))
        {
            commands.despawn(entity);
        }
        damage = damage.max(if has_hit { SPIT_DAMAGE } else { 0.0 });
    }
    if damage == 0.0 || hero.mercy + hero.dashing > 0 || run.stage != Stage::Fighting {
        return;
    }
    (hero.health, hero.mercy) = ((hero.health - damage * hero.stats().frailty).max(0.0), MERCY);
    cues.send(What::Hurt.at(at, Vec2::Y));
    // A shove, which leaves a way out.
    blasts.send(Blast { at, radius: 26.0, damage: 0.0 });
    if hero.health == 0.0 {
        run.enter(Stage::Over);
        standing.outcome = Outcome::Lost;
    }
}

pub fn heal(
    mut hero: Query<(&mut Hero, &Position2)>,
    mut medkits: Query<(Entity, &mut Medkit, &Position2)>,
    (run, time): (Res<Run>, Res<Time>),
    mut cues: EventWriter<Cue>,
    mut commands: Commands,
) {
    let Some((hero, Position2(at))) = hero.single_mut().filter(|_| run.stage != Stage::Over) else {
        return;
    };
    if run.stage == Stage::Fighting {
        hero.mend(hero.stats().healing * time.step);
    }
    for (entity, medkit, Position2(place)) in &mut medkits {
        medkit.life = medkit.life.saturating_sub(1);
        let is_taken = place.distance(at) < 16.0 && hero.health < hero.stats().health;
        if is_taken {
            hero.mend(MEDKIT);
            cues.send(What::Healed.at(place, Vec2::Y));
        }
        if is_taken || medkit.life == 0 {
            commands.despawn(entity);
        }
    }
}
