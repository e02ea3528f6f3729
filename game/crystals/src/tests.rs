//! Rounds with no server, played through a player's actions.

use std::sync::{Arc, Mutex};

use linefill::net::{Match, Player, Stage};
use linefill::prelude::*;
use linefill_shell::{Game, Setup};
use serde_json::{Value, json};

use crate::CRYSTALS;
use crate::rules::loot::Crystal;
use crate::rules::raider::Raider;
use crate::rules::sentry::{Mood, Sentry};
use crate::rules::{Deed, What};

/// A round whose play is about to begin.
struct Round {
    app: App,
    deeds: Arc<Mutex<Vec<What>>>,
}

/// What the player does for the next ticks.
#[derive(Resource, Default)]
#[reflect(opaque)]
struct Held(Vec<&'static str>);

fn at(component: &str, x: f32, z: f32) -> Value {
    json!({ component: {}, "Position3": [x, 0, z] })
}

fn block(centre: [f32; 3], size: [f32; 3]) -> Value {
    json!({ "Position3": centre, "Colliders3": [{ "shape": { "Box": { "size": size } } }] })
}

impl Round {
    fn new(level: &std::path::Path, bots: usize, seed: u64) -> Result<Self, linefill::Error> {
        let (mut options, mut setup) = (Options::default(), Setup::in_level(level));
        (options.no_render, options.threads, options.seed) = (true, Some(1), seed);
        (options.size, setup.bots) = (Some([64, 48]), Some(bots));
        let (app, deeds) = (linefill_shell::build_in(&CRYSTALS, &setup, options)?, Arc::default());
        let mut round = Self { app, deeds: Arc::clone(&deeds) };
        round.app.world().insert_resource(Held::default());
        round.app.add_bot(0, |world, actions| {
            world.resource::<Held>().0.iter().for_each(|&it| _ = actions.set(it, true));
        });
        round.app.add_system(move |mut heard: EventReader<Deed>| {
            deeds.lock().unwrap().extend(heard.read().map(|deed| deed.what));
        });
        round.until(200, |round| round.it().stage() == Stage::Play);
        Ok(round)
    }

    fn of_file(level: &Value, bots: usize) -> Result<Self, linefill::Error> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("own.json"), level.to_string()).unwrap();
        Self::new(&folder.path().join("own.json"), bots, 1)
    }

    /// A floor for 30 seconds. The player's base is at the origin, and looks along z to the other.
    fn made_of(entities: &[Value], bots: usize) -> Self {
        let floor = [
            block([0.0, -0.5, 20.0], [40.0, 1.0, 70.0]),
            at("Base", 0.0, 0.0),
            at("Base", 0.0, 50.0),
        ];
        let (arena, all) = (json!({ "Arena": { "seconds": 30 } }), [&floor, entities].concat());
        Self::of_file(&json!({ "format": 1, "resources": arena, "entities": all }), bots).unwrap()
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
        panic!("not in {most} ticks: {:?}", self.raider(0))
    }

    fn it(&mut self) -> &Match {
        self.app.world().resource()
    }

    fn raider(&mut self, seat: usize) -> (Entity, Raider, Vec3) {
        let all = self.app.world().query::<(Entity, &Player, &Raider, &Position3)>();
        let (entity, _, raider, at) = all.iter().find(|it| it.1.0 == seat).unwrap();
        (entity, raider.clone(), at.0)
    }

    fn sentry(&mut self) -> (Mood, Option<Entity>, Vec3) {
        let all = self.app.world().query::<(&Mood, &Sentry, &Position3)>();
        all.iter().map(|(mood, sentry, at)| (*mood, sentry.quarry, at.0)).next().unwrap()
    }

    fn crystals(&mut self) -> usize {
        self.app.world().query::<&Crystal>().iter().count()
    }
}

#[test]
fn in_every_arena_each_bot_banks_and_they_rob_each_other_and_are_caught_by_sentries() {
    for (level, seed) in CRYSTALS.match_levels().iter().zip(1..) {
        let mut round = Round::new(level, 5, seed).unwrap();
        CRYSTALS.add_bot(&mut round.app);
        let mut highest = 0f32;
        round.until(7201, |round| {
            highest = (0..6).map(|seat| round.raider(seat).2.y).fold(highest, f32::max);
            round.it().stage() == Stage::Results
        });
        let scores = Vec::from_iter(round.it().results().iter().map(|it| it.score));
        let (mut banked, mut robbed, mut caught) = (0, 0, 0);
        for deed in round.deeds.lock().unwrap().iter() {
            match *deed {
                What::Banked(count) => banked += u64::from(count),
                What::Hit { by: Some(_), dropped } => robbed += dropped,
                What::Hit { by: None, dropped } => caught += dropped,
                What::Took => {}
            }
        }
        let facts = format!("{level:?}: {scores:?}, {robbed} robbed, {caught} caught, {highest} m");
        assert_eq!((scores.len(), scores.iter().sum()), (6, banked), "{facts}");
        assert!(scores[5] > 0 && robbed >= 5 && caught >= 1 && highest > 5.5, "{facts}");
    }
}

#[test]
fn only_what_is_carried_home_before_the_time_is_up_counts() {
    let mut round = Round::made_of(&[at("Vein", 0.0, 6.0), at("Vein", 0.0, 9.0)], 0);
    let counts = |round: &mut Round| (round.raider(0).1.carried, round.raider(0).1.banked);
    round.hold(&["forward"], 90);
    assert_eq!((counts(&mut round), round.crystals()), ((2, 0), 0));
    round.hold(&["back"], 105);
    assert_eq!(counts(&mut round), (0, 2));
    round.hold(&[], 600);
    round.hold(&["forward"], 90);
    round.hold(&["forward"], 30);
    round.hold(&[], 0);
    let played = 915 + round.until(1000, |round| round.it().stage() == Stage::Results);
    assert_eq!((played, counts(&mut round), round.it().results()[0].score), (1800, (2, 2), 2));
}

#[test]
fn a_dash_waits_two_seconds_however_often_it_is_pressed() {
    let (mut round, mut starts) = (Round::made_of(&[at("Vein", 9.0, 9.0)], 0), Vec::new());
    let (own, mut was_dashing) = (round.raider(0).0, false);
    for tick in 0..300 {
        round.hold(if tick % 2 == 0 { &["dash"] } else { &[] }, 1);
        let is_dashing = round.app.world().get::<Character3>(own).unwrap().is_dashing();
        starts.extend(
            (!std::mem::replace(&mut was_dashing, is_dashing) && is_dashing).then_some(tick),
        );
    }
    assert!(starts.len() == 3 && (120..140).contains(&(starts[1] - starts[0])), "{starts:?}");
}

#[test]
fn a_dash_spills_all_that_its_victim_carries_and_a_walk_none() {
    for (held, is_hit) in [("dash", true), ("forward", false)] {
        let mut round = Round::made_of(&[at("Vein", 15.0, 50.0)], 1);
        let (victim, world) = (round.raider(1).0, round.app.world());
        world.insert(victim, Position3(Vec3::new(0.0, 0.92, 2.0)));
        world.get_mut::<Raider>(victim).unwrap().carried = 6;
        round.hold(&[held], 12);
        assert_eq!(
            (round.raider(1).1.carried, round.crystals()),
            if is_hit { (0, 7) } else { (6, 1) }
        );
    }
}

#[test]
fn the_hook_pulls_a_raider_up_to_a_gem_that_no_jump_reaches() {
    let anchor = json!({
        "Anchor": {}, "Position3": [0, 8, 9], "Colliders3": [{ "shape": { "Sphere": { "radius": 0.5 } } }],
    });
    let gem = json!({ "Vein": { "worth": 3 }, "Position3": [0, 5, 9] });
    let level = [block([0.0, 2.5, 9.0], [3.0, 5.0, 3.0]), anchor, gem];
    for (held, carried) in [("hook", 3), ("jump", 0)] {
        let mut round = Round::made_of(&level, 0);
        round.hold(&["forward", held], 120);
        assert_eq!(round.raider(0).1.carried, carried, "{held}");
    }
}

#[test]
fn a_sentry_wanders_until_it_sees_a_player_and_then_runs_it_down() {
    let walled_in = [[0.0, 2.0], [0.0, -2.0]].map(|[x, z]| block([x, 2.0, z], [5.0, 4.0, 0.5]));
    let sides = [2.0, -2.0].map(|x| block([x, 2.0, 0.0], [0.5, 4.0, 5.0]));
    let things = [at("Lair", 0.0, 7.0), at("Vein", 15.0, 50.0)];
    let mut round = Round::made_of(&[walled_in, sides, things].concat(), 0);
    let (mut walked, mut last) = (0.0, round.sentry().2);
    for _ in 0..600 {
        round.hold(&[], 1);
        let (mood, _, at) = round.sentry();
        walked += std::mem::replace(&mut last, at).distance(at);
        assert_eq!(mood, Mood::Wander, "it saw through a wall");
    }
    assert!(walked > 15.0, "{walked}");

    let (own, world) = (round.raider(0).0, round.app.world());
    let ahead = world.query_filtered::<&Rotation, With<Sentry>>().single().unwrap().0 * Vec3::Z;
    world.insert(own, Position3(last + ahead * 2.2));
    world.get_mut::<Raider>(own).unwrap().carried = 4;
    round.until(5, |round| round.sentry().1 == Some(own));
    round.until(90, |round| round.sentry().0 == Mood::Rest);
    assert_eq!(*round.deeds.lock().unwrap(), [What::Hit { by: None, dropped: 4 }]);
}

#[test]
fn a_sentry_chases_the_nearest_that_it_can_see() {
    for (is_hidden, quarry) in [(false, 0), (true, 1)] {
        let mut level = vec![at("Lair", 0.0, 20.0), at("Vein", 15.0, 50.0)];
        level.extend(is_hidden.then(|| block([-1.5, 2.0, 23.0], [2.0, 4.0, 0.5])));
        let mut round = Round::made_of(&level, 1);
        let raiders = [0, 1].map(|seat| round.raider(seat).0);
        for (raider, [x, z]) in raiders.into_iter().zip([[-2.5, 25.0], [2.5, 29.0]]) {
            round.app.world().insert(raider, Position3(Vec3::new(x, 0.92, z)));
        }
        round.hold(&[], 3);
        assert_eq!(round.sentry().1, Some(raiders[quarry]));
    }
}

#[test]
fn a_level_that_is_no_arena_is_refused_with_all_that_it_lacks() {
    let level = json!({ "format": 1, "resources": { "Arena": { "seconds": 0 } }, "entities": [] });
    let error = Round::of_file(&level, 0).err().unwrap().to_string();
    assert!(["own.json", "Base", "Vein", "3,600"].iter().all(|it| error.contains(it)), "{error}");
}
