//! Turns the rules' cues into sound, particles, shakes and what is left on the floor.

use std::collections::VecDeque;

use linefill::Error;
use linefill::audio::Play;
use linefill::maths::angle_of;
use linefill::prelude::*;
use linefill_shell::Sounds;

use super::CHEST;
use super::art::{Art, layer};
use super::figures::stand;
use crate::rules::{Cue, Kind, Room, Run, Stage, What, Zombie};

/// At full quality. The oldest go first.
const MOST_STAINS: f32 = 2500.0;
const BLOOD: [u8; 4] = [0xd6, 0x38, 0x3f, 0xff];
const GOLD: [u8; 4] = [0xff, 0xd1, 0x5c, 0xff];
const ACID: [u8; 4] = [0xd0, 0xee, 0x7a, 0xff];

#[derive(Resource)]
#[reflect(opaque)]
pub struct Effects {
    sounds: Sounds,
    speck: Sprite,
    puff: Sprite,
    muzzle: Flipbook,
    blast: Flipbook,
    clips: Vec<Clip>,
    stains: VecDeque<(Sprite, Vec2)>,
    room: u64,
    until_groan: f32,
    random: Random,
}

/// An animation that plays once, in one place.
struct Clip {
    book: Flipbook,
    at: Vec2,
    pose: Pose,
}

enum Pose {
    Fallen { is_leftward: bool },
    Flying { angle: f32, scale: f32 },
}

pub fn set_up(app: &mut App, art: &Art) -> Result<(), Error> {
    let names = "shot hit kill hurt dash spit burst nest pickup boost door zone groan".split(' ');
    let (sounds, sheet) = (Sounds::load(app, "builtin:/sounds/horde", names)?, &art.sheet);
    let (clips, stains, room, until_groan, random) = Default::default();
    app.view_world().insert_resource(Effects {
        sounds,
        speck: sheet.flipbook("speck")?.sprite().with_layer(layer::FLYING),
        puff: sheet.flipbook("puff")?.sprite().with_layer(layer::LYING),
        muzzle: sheet.flipbook("muzzle")?.once(),
        blast: sheet.flipbook("blast")?.once(),
        clips,
        stains,
        room,
        until_groan,
        random,
    });
    app.add_view_system(react).add_view_system(groan).add_view_system(draw_effects);
    Ok(())
}

impl Effects {
    /// Plays a sound from a side of the screen, and more softly beyond its edge.
    fn play(&self, audio: &mut Audio, name: &str, at: Vec2, camera: &Camera2) {
        let offset = (at - camera.center) / (camera.extent() / 2.0);
        let how =
            Play::default().vary(1.2).pan(offset.x * 0.6).volume(1.0 / offset.length().max(1.0));
        self.sounds.play(audio, name, how);
    }

    fn sparks(&self, tint: [u8; 4], count: u32, speed: f32, spread: f32) -> Burst {
        let mut burst = Burst::new(self.speck.with_tint(tint), count, speed * 0.3..speed, 0.2..0.5);
        (burst.spread, burst.drag, burst.end_scale) = (spread, 4.0, 0.3);
        burst
    }

    fn fly(&mut self, book: Flipbook, at: Vec2, angle: f32, scale: f32) {
        self.clips.push(Clip { book, at, pose: Pose::Flying { angle, scale } });
    }

    /// Starts a cue's animations, and returns its sound, its burst and how far it shakes the screen.
    fn begin(&mut self, Cue { what, at, toward }: Cue, art: &Art) -> (&'static str, Burst, f32) {
        const ALL_ROUND: f32 = std::f32::consts::PI;
        match what {
            What::Shot => {
                self.fly(
                    self.muzzle.clone(),
                    at + CHEST * 0.9 + toward * 15.0,
                    angle_of(toward),
                    1.0,
                );
                ("shot", self.sparks(GOLD, 0, 0.0, 0.0), 0.6)
            }
            What::Hit => ("hit", self.sparks(BLOOD, 3, 130.0, 0.6), 0.0),
            What::CriticalHit => ("hit", self.sparks(GOLD, 7, 200.0, 0.9), 0.0),
            What::Ricochet => ("", self.sparks(GOLD, 3, 110.0, 1.0), 0.0),
            What::Died(Kind::Nest) => {
                self.fly(self.blast.clone(), at + CHEST, 0.0, 2.0);
                ("nest", self.sparks(BLOOD, 70, 280.0, ALL_ROUND), 6.0)
            }
            What::Died(kind) => {
                let pose = Pose::Fallen { is_leftward: toward.x > 0.0 };
                self.clips.push(Clip { book: art.zombie(kind).fall.clone(), at, pose });
                let splat =
                    art.splats[self.random.below(art.splats.len())].with_layer(layer::STAINS);
                self.stains
                    .push_back((splat.with_flip(toward.x > 0.0, toward.y > 0.0), at.round()));
                let (count, shake) = if kind == Kind::Brute { (20, 2.0) } else { (5, 0.0) };
                ("kill", self.sparks(BLOOD, count, 150.0, 1.2), shake)
            }
            What::Blast => {
                self.fly(self.blast.clone(), at + CHEST, 0.0, (toward.x / 16.0).round());
                ("burst", self.sparks(GOLD, 10, toward.x * 8.0, ALL_ROUND), toward.x / 14.0)
            }
            What::Spat => ("spit", self.sparks(ACID, 4, 70.0, 0.7), 0.0),
            What::Hurt => ("hurt", self.sparks(BLOOD, 24, 190.0, ALL_ROUND), 5.0),
            What::Dashed => {
                let mut dust = Burst::new(self.puff, 7, -70.0..-10.0, 0.25..0.45);
                (dust.spread, dust.radius) = (0.7, 4.0);
                ("dash", dust, 0.0)
            }
            What::Healed => ("pickup", self.sparks(ACID, 16, 110.0, ALL_ROUND), 0.0),
            What::HeldZone => ("zone", self.sparks(ACID, 30, 300.0, ALL_ROUND), 0.0),
            What::Cleared => ("door", self.sparks(GOLD, 160, 700.0, ALL_ROUND), 6.0),
            What::Boosted => ("boost", self.sparks(GOLD, 40, 200.0, ALL_ROUND), 0.0),
        }
    }
}

fn react(
    mut cues: Source<EventReader<Cue>>,
    (room, art): (Source<Res<Room>>, Res<Art>),
    (mut effects, mut particles): (ResMut<Effects>, ResMut<Particles>),
    (mut audio, mut camera): (ResMut<Audio>, ResMut<Camera2>),
) {
    if std::mem::replace(&mut effects.room, room.seed) != room.seed {
        effects.clips.clear();
        effects.stains.clear();
        particles.clear();
    }
    for &cue in cues.read() {
        let (sound, burst, shake) = effects.begin(cue, &art);
        effects.play(&mut audio, sound, cue.at, &camera);
        particles.emit(&burst, cue.at + CHEST, cue.toward);
        camera.shake(shake);
    }
    let extra = effects.stains.len().saturating_sub((MOST_STAINS * particles.density) as usize);
    effects.stains.drain(..extra);
}

fn groan(
    zombies: Source<Query<&Position2, With<Zombie>>>,
    (run, time, camera): (Source<Res<Run>>, Res<FrameTime>, Res<Camera2>),
    (mut effects, mut audio): (ResMut<Effects>, ResMut<Audio>),
) {
    effects.until_groan -= time.played;
    if effects.until_groan < 0.0 && run.stage == Stage::Fighting {
        effects.until_groan = effects.random.range(1.0..3.5);
        let groaner = zombies.iter().nth(effects.random.below(zombies.len()));
        groaner.into_iter().for_each(|at| effects.play(&mut audio, "groan", at.0, &camera));
    }
}

fn draw_effects(mut effects: ResMut<Effects>, time: Res<FrameTime>, mut canvas: ResMut<Canvas>) {
    effects.stains.iter().for_each(|&(stain, at)| canvas.sprite(stain, at, 0.0));
    effects.clips.retain_mut(|Clip { book, at, pose }| {
        let sprite = book.sprite();
        match *pose {
            Pose::Fallen { is_leftward } => {
                stand(
                    &mut canvas,
                    sprite.with_flip(is_leftward, false).with_layer(layer::LYING),
                    *at,
                    0,
                );
            }
            Pose::Flying { angle, scale } => {
                canvas.sprite(
                    sprite.with_size(sprite.size() * scale).with_layer(layer::FLYING),
                    *at,
                    angle,
                );
            }
        }
        book.time += time.played;
        !book.is_finished()
    });
}
