//! The guest's pistol and shotgun.

use linefill::prelude::*;
use linefill::sim::{Hit, PlayerInput, Shot};

use super::guest::{EYE, Guest};
use super::heist::Heist;
use super::robbers::{CROUCHED_TOP, Robber};
use super::{Cue, GLASS, What, action};

const SWITCH_TICKS: u32 = 22;
/// A blow with an empty weapon, so that the guest is never helpless.
const BLOW: Stats =
    Stats { pellets: 1, damage: 20.0, spread: 0.0, range: 2.0, recoil: 36, ..PISTOL };
#[rustfmt::skip]
const PISTOL: Stats = Stats {
    magazine: 12, most_spare: 96, pellets: 1, damage: 24.0, spread: 0.006, range: 60.0, recoil: 17, reload: 70,
};
#[rustfmt::skip]
const SHOTGUN: Stats = Stats {
    magazine: 6, most_spare: 30, pellets: 8, damage: 13.0, spread: 0.075, range: 25.0, recoil: 52, reload: 110,
};

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weapon {
    #[default]
    Pistol,
    Shotgun,
}

/// Times are in ticks, and `spread` is how far a pellet may stray for each metre.
#[derive(Clone, Copy)]
pub struct Stats {
    pub magazine: u32,
    pub most_spare: u32,
    pellets: u32,
    damage: f32,
    spread: f32,
    range: f32,
    recoil: u32,
    reload: u32,
}

impl Weapon {
    pub const ALL: [Self; 2] = [Self::Pistol, Self::Shotgun];

    pub fn stats(self) -> Stats {
        [PISTOL, SHOTGUN][self as usize]
    }
}

#[derive(Reflect, Clone, Copy, Debug, Default)]
pub struct Gun {
    pub is_owned: bool,
    pub loaded: u32,
    pub spare: u32,
}

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Task {
    #[default]
    Ready,
    Recoiling,
    Swinging,
    Reloading,
    Switching,
}

#[derive(Reflect, Clone, Copy, Debug, Default)]
pub struct Arms {
    /// It is in hand only if it is owned.
    pub wielded: Weapon,
    pub guns: [Gun; 2],
    pub task: Task,
    /// How many ticks the task has left, and how many it had.
    pub ticks: [u32; 2],
}

impl Arms {
    pub fn gun(&self, weapon: Weapon) -> Gun {
        self.guns[weapon as usize]
    }

    /// Gives a full weapon, and takes it up.
    pub fn give(&mut self, weapon: Weapon) {
        let gun = &mut self.guns[weapon as usize];
        (gun.is_owned, gun.loaded, self.wielded) = (true, weapon.stats().magazine, weapon);
        self.start(Task::Switching, SWITCH_TICKS);
    }

    /// Returns whether there was room for any.
    pub fn add_spare(&mut self, weapon: Weapon, rounds: u32) -> bool {
        let spare = &mut self.guns[weapon as usize].spare;
        let more = spare.saturating_add(rounds).min(weapon.stats().most_spare);
        std::mem::replace(spare, more) < more
    }

    fn start(&mut self, task: Task, ticks: u32) {
        (self.task, self.ticks) = (task, [ticks; 2]);
    }

    /// One tick of the guest's hands.
    fn step(&mut self, input: &PlayerInput) -> Option<What> {
        let other = Weapon::ALL[1 - self.wielded as usize];
        let has_rounds = |gun: Gun| gun.is_owned && gun.loaded.max(gun.spare) > 0;
        let is_spent =
            self.ticks[0] <= 1 && input.held(action::FIRE) && !has_rounds(self.gun(self.wielded));
        let is_asked = input.pressed(action::SWAP) || input.pressed(action::WIELD[other as usize]);
        if self.gun(other).is_owned && is_asked || has_rounds(self.gun(other)) && is_spent {
            // Changing hands does not cut a recoil short.
            let left = if self.task == Task::Recoiling { self.ticks[0] } else { 0 };
            self.wielded = other;
            self.start(Task::Switching, SWITCH_TICKS.max(left));
            return Some(What::Switched);
        }
        let (stats, gun) = (self.wielded.stats(), &mut self.guns[self.wielded as usize]);
        self.ticks[0] = self.ticks[0].saturating_sub(1);
        if self.ticks[0] > 0 || !gun.is_owned {
            return None;
        }
        if std::mem::take(&mut self.task) == Task::Reloading {
            let moved = gun.spare.min(stats.magazine.saturating_sub(gun.loaded));
            (gun.loaded, gun.spare) = (gun.loaded + moved, gun.spare - moved);
        }
        let wants_more =
            gun.loaded == 0 || input.held(action::RELOAD) && gun.loaded < stats.magazine;
        let (task, ticks, what) = match input.held(action::FIRE) {
            _ if wants_more && gun.spare > 0 => (Task::Reloading, stats.reload, What::Reloading),
            true if gun.loaded > 0 => {
                gun.loaded -= 1;
                (Task::Recoiling, stats.recoil, What::Fired(self.wielded))
            }
            true => (Task::Swinging, BLOW.recoil, What::Swung),
            false => return None,
        };
        self.start(task, ticks);
        Some(what)
    }
}

type Robbers<'a> = Query<'a, (&'static StateAnimator, &'static Position3), With<Robber>>;

pub fn handle(
    (mut guests, robbers): (Query<(Entity, &mut Guest, &Position3)>, Robbers),
    (inputs, physics, mut heist): (Res<Inputs>, Res<Physics3>, ResMut<Heist>),
    (mut shots, mut cues): (EventWriter<Shot>, EventWriter<Cue>),
) {
    for (entity, guest, Position3(at)) in &mut guests {
        let Some(what) = guest.arms.step(inputs.player(0)) else { continue };
        let (eye, aim) = (at + Vec3::Y * EYE, guest.aim());
        cues.send(what.at(eye));
        let stats = match what {
            What::Fired(weapon) => weapon.stats(),
            What::Swung => BLOW,
            _ => continue,
        };
        let (across, up) = aim.any_orthonormal_pair();
        for _ in 0..stats.pellets {
            let stray = heist.random.direction() * heist.random.unit().sqrt() * stats.spread;
            let way = (aim + across * stray.x + up * stray.y).normalize() * stats.range;
            let hit = first_hit(&physics, &robbers, entity, eye, way);
            shots.send(Shot::new(entity, [eye, eye + way], hit, stats.damage));
        }
    }
}

/// A robber's capsule keeps its height as he crouches, so a bullet that would pass over him goes on.
fn first_hit(
    physics: &Physics3,
    robbers: &Robbers,
    by: Entity,
    from: Vec3,
    way: Vec3,
) -> Option<Hit<Vec3>> {
    let cast = |ignore: &[Entity]| {
        physics.cast_ray(
            from,
            way,
            way.length(),
            Filter::ALL.outside_layers(&[GLASS]).ignoring(ignore),
        )
    };
    let hit = cast(&[by])?;
    match robbers.get(hit.entity) {
        Some((pose, at)) if pose.state() == "crouch" && hit.point.y > at.0.y + CROUCHED_TOP => {
            cast(&[by, hit.entity])
        }
        _ => Some(hit),
    }
}

/// Anyone's shot sends a loose thing flying, as fast as it would a light one at most.
pub fn knock_props(mut shots: EventReader<Shot>, physics: Res<Physics3>, mut commands: Commands) {
    for &shot in shots.read() {
        let Some((target, mass)) = shot.target.and_then(|it| Some((it, physics.mass(it)?))) else {
            continue;
        };
        commands.push(move |world| {
            if world.get::<RigidBody>(target).is_some_and(|body| body.kind == BodyKind::Dynamic) {
                let mut forces = world.get::<Forces3>(target).copied().unwrap_or_default();
                let impulse = forces.impulse + shot.direction() * shot.damage * 0.6;
                (forces.impulse, forces.impulse_at) =
                    (impulse.clamp_length_max(3.0 * mass), Some(shot.point));
                world.insert(target, forces);
            }
        });
    }
}
