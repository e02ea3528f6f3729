//! Hotel, played through an app with a player's actions: in bare rooms, and in the building.

mod arms;
mod heist;
mod robbers;
mod set_pieces;
#[cfg(feature = "client")]
mod view;

use std::sync::{Arc, Mutex};

use linefill::prelude::*;
use linefill::sim::{Shot, SoundCue, Symbol};

use crate::HOTEL;
use crate::rules::guest::{EYE, Guest};
use crate::rules::weapons::Weapon;
use crate::rules::{Cue, SECOND, What, action};

fn options(choose: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    (options.no_render, options.threads) = (true, Some(1));
    choose(&mut options);
    options
}

/// What the player's hands are doing.
#[derive(Default)]
struct Hands {
    keys: Vec<&'static str>,
    aim: Vec3,
}

/// All that has happened since it was last taken.
#[derive(Resource, Default)]
struct Heard {
    cues: Vec<What>,
    shots: Vec<Shot>,
    sounds: Vec<SoundCue>,
}

fn listen(
    (mut cues, mut shots, mut sounds): (EventReader<Cue>, EventReader<Shot>, EventReader<SoundCue>),
    mut heard: ResMut<Heard>,
) {
    heard.cues.extend(cues.read().map(|cue| cue.what));
    heard.shots.extend(shots.read());
    heard.sounds.extend(sounds.read().cloned());
}

/// A round whose keys the test holds.
struct Scene {
    app: App,
    hands: Arc<Mutex<Hands>>,
}

impl Scene {
    /// A floor 60 m across with the guest in the middle, facing +z, and whatever else is listed.
    fn bare(entities: &[String]) -> Self {
        let gait = r#""Character3": {"gait": {"radius": 0.35, "half_length": 0.54, "speed": 4.6}}"#;
        let text = format!(
            r#"{{"format": 1, "resources": {{"PhysicsRules": {{"layers": ["glass"]}}}},
            "prefabs": {{"robber": {{{gait}, "StateAnimator": {{"animations": "builtin:/models/hotel/robber.json"}}}}}},
            "entities": [
                {{"name": "guest", "tags": ["player"], "Position3": [0, 0.9, 0], {gait}, "Guest": {{}}}}, {}
            ]}}"#,
            [&[block([0.0, -0.5, 0.0], [60.0, 1.0, 60.0], "default")], entities].concat().join(",")
        );
        let folder = tempfile::tempdir().unwrap();
        let level = folder.path().join("bare.json");
        std::fs::write(&level, text).unwrap();
        let setup = linefill_shell::Setup::in_level(level);
        Self::of(linefill_shell::build_in(&HOTEL, &setup, options(|_| {})).unwrap())
    }

    /// The hotel, with no robbers.
    fn building() -> Self {
        let mut app = linefill_shell::build(&HOTEL, options(|_| {})).unwrap();
        let world = app.world();
        let robbers = world.query_filtered::<Entity, With<crate::rules::robbers::Robber>>();
        Vec::from_iter(robbers.iter()).into_iter().for_each(|robber| _ = world.despawn(robber));
        Self::of(app)
    }

    fn of(mut app: App) -> Self {
        let hands = Arc::<Mutex<Hands>>::default();
        let theirs = Arc::clone(&hands);
        app.add_bot(0, move |_, actions| {
            let Hands { keys, aim } = &*theirs.lock().unwrap();
            keys.iter().for_each(|&key| _ = actions.set(key, true));
            action::AIM
                .into_iter()
                .zip(aim.to_array())
                .for_each(|(axis, it)| _ = actions.set(axis, it));
        });
        app.world().insert_resource(Heard::default());
        app.add_system(listen.in_phase(Phase::EARLY));
        app.advance(1).unwrap();
        Self { app, hands }
    }

    fn named(&mut self, name: &str) -> Entity {
        self.app.world().names().find(name).unwrap_or_else(|| panic!("no {name}"))
    }

    fn guest(&mut self) -> &mut Guest {
        let guest = self.named("guest");
        self.app.world().get_mut::<Guest>(guest).unwrap()
    }

    fn place(&mut self, name: &str) -> Vec3 {
        let entity = self.named(name);
        self.app.world().get::<Position3>(entity).unwrap().0
    }

    fn put_guest(&mut self, at: Vec3) {
        let guest = self.named("guest");
        self.app.world().insert(guest, Position3(at));
    }

    fn armed(mut self, weapon: Weapon) -> Self {
        self.guest().arms.give(weapon);
        self.wait(0.5);
        self
    }

    fn aim_at(&mut self, point: Vec3) -> &mut Self {
        let way = point - self.place("guest") - Vec3::Y * EYE;
        self.hands.lock().unwrap().aim = way.normalize();
        self
    }

    /// Holds only these keys for some ticks, and gives what happened.
    fn hold(&mut self, keys: &[&'static str], ticks: u32) -> Heard {
        self.hands.lock().unwrap().keys = keys.to_vec();
        self.app.advance(ticks.into()).unwrap();
        std::mem::take(self.app.world().resource_mut())
    }

    fn wait(&mut self, seconds: f32) -> Heard {
        self.hold(&[], (seconds * SECOND as f32) as u32)
    }

    /// Fires once, and waits out the recoil.
    fn shoot(&mut self, point: Vec3) -> Heard {
        assert!(self.aim_at(point).hold(&[action::FIRE], 1).shots.is_empty());
        self.wait(1.0)
    }

    fn mood(&mut self, name: &str) -> String {
        let entity = self.named(name);
        let mood = self.app.world().get::<Blackboard>(entity).unwrap().get::<Symbol>("mood");
        mood.map_or("dead".into(), |mood| mood.to_string())
    }

    /// Waits for a robber's mood, with the guest kept alive, and gives the seconds that it took.
    fn until(&mut self, name: &str, mood: &str, most_seconds: u32) -> f32 {
        for tick in 0..most_seconds * SECOND {
            if self.mood(name) == mood {
                return tick as f32 / SECOND as f32;
            }
            self.guest().health = 100.0;
            self.hold(&[], 1);
        }
        panic!("{name} is {}, not {mood}, at {}", self.mood(name), self.place(name))
    }

    /// Those of the cues that are of one of Hotel's sounds.
    fn sounds(&mut self, heard: &Heard, name: &str) -> Vec<SoundCue> {
        let file =
            self.app.assets().sound_file(format!("builtin:/sounds/hotel/{name}.wav")).unwrap();
        heard.sounds.iter().filter(|cue| cue.sound == file).cloned().collect()
    }
}

fn block(at: [f32; 3], size: [f32; 3], layer: &str) -> String {
    let collider = format!(r#"{{"shape": {{"Box": {{"size": {size:?}}}}}, "layer": "{layer}"}}"#);
    format!(r#"{{"Position3": {at:?}, "Colliders3": [{collider}]}}"#)
}

/// One who is named for his kind and stands at some x and z, facing -z unless `more` turns him.
fn robber(kind: &str, [x, z]: [f32; 2], more: &str) -> String {
    let turn = if more.contains("Rotation") { "" } else { r#", "Rotation": [0, 1, 0, 0]"# };
    format!(
        r#"{{"prefab": "robber", "name": "{kind}", "Position3": [{x}, 0.9, {z}], "Robber": {{"kind": "{kind}"}}{turn}{more}}}"#
    )
}

/// For [`robber`]: facing +z.
const BACK_TURNED: &str = r#", "Rotation": [0, 0, 0, 1]"#;
