//! Turns bodies' impacts into sounds.

use glam::{Vec2, Vec3};
use linefill_base::Random;
use linefill_ecs::{Entity, EventReader, EventWriter, Reflect, Res, ResMut, Resource};

use super::{SoundCue, SoundFile};
use crate::{Impact, Position2, Time};

/// The most that one tick plays. The loudest are kept.
const MOST_AT_ONCE: usize = 8;
/// The volume of the slowest impact that is heard.
const FAINTEST: f32 = 0.1;

/// The sound of one material on another.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImpactSound {
    /// Their [ids](crate::Material::id), in either order. `None` is any.
    pub materials: [Option<u32>; 2],
    /// What to play.
    pub sound: SoundFile,
}

/// Which sounds the [`Impact`]s of bodies make. It starts with none.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImpactSounds {
    /// An impact takes the earliest that names both its materials, else one, else neither.
    pub sounds: Vec<ImpactSound>,
    /// The least speed that is heard, in m/s; 1 by default. The rules'
    /// [`impact_speed`](crate::PhysicsRules::impact_speed) is a floor too.
    pub quietest: f32,
    /// The speed at which it has risen to full volume; 6.
    pub loudest: f32,
    /// The seconds for which two bodies are quiet after a sound, unless they meet twice as fast; 0.15.
    pub gap: f32,
    /// How far the sounds carry; 30.
    pub range: f32,
    /// The pairs that are in their gap: their entities' bits, the tick and the speed.
    recent: Vec<([u64; 2], u64, f32)>,
}

impl Default for ImpactSounds {
    fn default() -> Self {
        let (sounds, recent) = Default::default();
        Self { sounds, quietest: 1.0, loudest: 6.0, gap: 0.15, range: 30.0, recent }
    }
}

impl ImpactSounds {
    /// Adds the sound of two materials, of which `None` is any.
    pub fn add(&mut self, materials: [Option<u32>; 2], sound: &SoundFile) -> &mut Self {
        self.sounds.push(ImpactSound { materials, sound: sound.clone() });
        self
    }

    fn choose(&self, [one, other]: [u32; 2]) -> Option<&SoundFile> {
        let fits = |sound: &&ImpactSound| {
            let is = |side: usize, id| sound.materials[side].is_none_or(|wanted| wanted == id);
            is(0, one) && is(1, other) || is(0, other) && is(1, one)
        };
        let blanks =
            |sound: &&ImpactSound| sound.materials.iter().filter(|it| it.is_none()).count();
        Some(&self.sounds.iter().filter(fits).min_by_key(blanks)?.sound)
    }

    fn cue(&mut self, impact: &Impact<Vec3>, tick: u64) -> Option<SoundCue> {
        let mut pair = impact.entities.map(Entity::to_bits);
        pair.sort_unstable();
        if self.recent.iter().any(|it| it.0 == pair && impact.speed < 2.0 * it.2) {
            return None;
        }
        let mut cue = SoundCue::new(self.choose(impact.materials)?, Some(impact.point));
        let share = (impact.speed - self.quietest) / (self.loudest - self.quietest).max(1e-6);
        (cue.volume, cue.range) = (FAINTEST + (1.0 - FAINTEST) * share.min(1.0), self.range);
        // Or a heap of like things would sound like one.
        cue.pitch = Random::new(pair[0] ^ pair[1].rotate_left(16) ^ tick).range(0.94..1.06);
        self.recent.push((pair, tick, impact.speed));
        Some(cue)
    }
}

pub(super) fn has_sounds(sounds: Res<ImpactSounds>) -> bool {
    !sounds.sounds.is_empty()
}

pub(super) fn sound_impacts(
    (mut in_plane, mut in_space): (EventReader<Impact<Vec2>>, EventReader<Impact<Vec3>>),
    (mut sounds, time): (ResMut<ImpactSounds>, Res<Time>),
    mut cues: EventWriter<SoundCue>,
) {
    let gap = u64::from(Time::ticks_in(sounds.gap));
    sounds.recent.retain(|it| time.tick.wrapping_sub(it.1) < gap);
    let raised = in_plane.read().map(|&Impact { entities, point, normal, speed, materials }| {
        let [point, normal] = [point, normal].map(|it| Position2(it).in_space());
        Impact { entities, point, normal, speed, materials }
    });
    // The fastest so far, in order, with room for one more.
    let mut fastest = [None::<Impact<Vec3>>; MOST_AT_ONCE + 1];
    for impact in in_space.read().copied().chain(raised).filter(|it| it.speed >= sounds.quietest) {
        let at = fastest[..MOST_AT_ONCE]
            .partition_point(|it| it.is_some_and(|it| it.speed >= impact.speed));
        fastest[at..].rotate_right(1);
        fastest[at] = Some(impact);
    }
    cues.extend(
        fastest[..MOST_AT_ONCE].iter().flatten().filter_map(|it| sounds.cue(it, time.tick)),
    );
}
