//! What the guest finds lying about, and on fallen robbers.

use linefill::prelude::*;

use super::guest::{FULL_HEALTH, Guest};
use super::robbers::{Kind, Robber};
use super::weapons::Weapon;
use super::{Cue, What, is_within};

const REACH: f32 = 1.2;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pickup {
    Bandages,
    Bullets,
    Shells,
    Shotgun,
}

impl Pickup {
    /// Returns whether the guest had any use for it.
    pub fn give_to(self, guest: &mut Guest) -> bool {
        match self {
            Self::Bandages => {
                let healed = (guest.health + 35.0).min(FULL_HEALTH);
                guest.health > 0.0 && std::mem::replace(&mut guest.health, healed) < healed
            }
            Self::Bullets => guest.arms.add_spare(Weapon::Pistol, 18),
            Self::Shotgun if !guest.arms.gun(Weapon::Shotgun).is_owned => {
                guest.arms.give(Weapon::Shotgun);
                true
            }
            Self::Shells | Self::Shotgun => guest.arms.add_spare(Weapon::Shotgun, 6),
        }
    }
}

pub fn take(
    mut guests: Query<(&mut Guest, &Position3)>,
    (pickups, mut robbers): (
        Query<(Entity, &Pickup, &Position3)>,
        Query<(&mut Robber, &Position3)>,
    ),
    (physics, mut cues, mut commands): (Res<Physics3>, EventWriter<Cue>, Commands),
) {
    let Some((guest, Position3(from))) = guests.single_mut() else { return };
    // Not through a wall, but over the edge of whatever it lies on.
    let can_reach = |at: Vec3| {
        let (eye, walls) = (from + Vec3::Y * 0.7, Filter::ALL.in_layers(&["default"]));
        let way = at + Vec3::Y * 0.25 - eye;
        is_within(REACH, from, at) && physics.cast_ray(eye, way, way.length(), walls).is_none()
    };
    for (entity, &pickup, Position3(at)) in pickups.iter() {
        if can_reach(at) && pickup.give_to(guest) {
            commands.despawn(entity);
            cues.send(What::Took(pickup).at(at));
        }
    }
    for (robber, Position3(at)) in &mut robbers {
        let has_bullets = robber.is_dead() && !robber.is_looted && robber.kind != Kind::Bruiser;
        if has_bullets && can_reach(at) && guest.arms.add_spare(Weapon::Pistol, 5) {
            robber.is_looted = true;
            cues.send(What::Took(Pickup::Bullets).at(at));
        }
    }
}
