//! Rounds with no server, played through a player's actions.

mod courses;
mod running;

use std::path::Path;

use linefill::net::{Body, Match, Stage};
use linefill::prelude::*;
use linefill_athlete::Stance;
use linefill_shell::{Game, Setup};
use serde_json::{Value, json};

use crate::RACE;
use crate::rules::runner::Runner;

/// A round whose play is about to begin.
struct Round {
    app: App,
    _folder: Option<tempfile::TempDir>,
}

/// A box a metre thick, whose top is at height 0 from one z to another.
fn deck(from: f32, to: f32) -> Value {
    json!({
        "Position3": [0, -0.5, (from + to) / 2.0],
        "Colliders3": [{ "shape": { "Box": { "size": [40, 1, to - from] } } }],
    })
}

/// What the player does for the next ticks.
#[derive(Resource, Default)]
#[reflect(opaque)]
struct Held(Vec<&'static str>);

impl Round {
    fn new(level: &Path, bots: usize, seed: u64) -> Self {
        Self::try_new(level, bots, seed).unwrap()
    }

    fn try_new(level: &Path, bots: usize, seed: u64) -> Result<Self, linefill::Error> {
        let (mut options, mut setup) = (Options::default(), Setup::in_level(level));
        (options.no_render, options.threads, options.seed) = (true, Some(1), seed);
        (options.size, setup.bots) = (Some([64, 48]), Some(bots));
        let mut round =
            Self { app: linefill_shell::build_in(&RACE, &setup, options)?, _folder: None };
        round.app.world().insert_resource(Held::default());
        round.app.add_bot(0, |world, actions| {
            world.resource::<Held>().0.iter().for_each(|&it| _ = actions.set(it, true));
        });
        round.until(200, |round| round.stage() == Stage::Play);
        Ok(round)
    }

    /// From a start at z = 0 to a finish at z = 60, with medals at 5, 7 and 9 seconds.
    fn made_of(entities: &[Value], bots: usize) -> Self {
        let ends = [
            json!({ "Start": {}, "Position3": [0, 0, 0] }),
            json!({ "Finish": {}, "Position3": [0, 0, 60] }),
        ];
        let level = json!({
            "format": 1,
            "resources": { "Medals": { "gold": 5, "silver": 7, "bronze": 9 } },
            "entities": ([&ends, entities].concat()),
        });
        Self::of_file(&level, bots).unwrap()
    }

    fn of_file(level: &Value, bots: usize) -> Result<Self, linefill::Error> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("own.json");
        std::fs::write(&path, level.to_string()).unwrap();
        Ok(Self { _folder: Some(folder), ..Self::try_new(&path, bots, 1)? })
    }

    fn with_bot(mut self) -> Self {
        RACE.add_bot(&mut self.app);
        self
    }

    fn hold(&mut self, actions: &[&'static str], ticks: u64) {
        self.app.world().resource_mut::<Held>().0 = actions.into();
        self.app.advance(ticks).unwrap();
    }

    /// Returns how many ticks it took.
    #[track_caller]
    fn until(&mut self, most: u32, mut is_so: impl FnMut(&mut Self) -> bool) -> u32 {
        for ticks in 0..most {
            if is_so(self) {
                return ticks;
            }
            self.app.advance(1).unwrap();
        }
        panic!("not in {most} ticks: {:?}", self.body())
    }

    fn stage(&mut self) -> Stage {
        self.app.world().resource::<Match>().stage()
    }

    fn results(&mut self) -> Vec<(usize, String)> {
        let results = self.app.world().resource::<Match>().results();
        results.iter().map(|it| (it.seat, it.text.clone())).collect()
    }

    fn body(&mut self) -> Body<Runner> {
        let world = self.app.world();
        let own = world.query::<(Entity, &Runner)>().iter().find(|it| it.1.seat == 0).unwrap().0;
        Body::of(world, own).unwrap()
    }

    fn stance(&mut self) -> Stance {
        let own = self.body().entity;
        *self.app.world().get::<Stance>(own).unwrap()
    }
}
