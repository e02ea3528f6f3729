//! Recording a run, replaying it, and finding where two runs part.

use linefill::prelude::*;
use linefill::{Report, Tier};

use crate::*;

#[derive(Clone, Copy, PartialEq)]
enum Planted {
    Nothing,
    /// The last bit of one field of one entity, in tick 77.
    Bit,
    Despawn,
    Resource,
    System,
}

fn game(planted: Planted, choose: impl FnOnce(&mut Options)) -> App {
    let mut app = app_with(choose);
    let mut random = Random::new(app.options().seed);
    let guards = (0..300).map(|_| {
        (
            Guard::default(),
            Position2(random.direction() * 9.0),
            Velocity2::default(),
            DiscBody::default(),
        )
    });
    let victim = app.world().spawn_batch(guards).nth(123).unwrap();
    app.world().set_name(victim, "victim");
    app.world().insert_resource(Goal::default());
    let steer = |mut all: Query<&mut Velocity2>, inputs: Res<Inputs>, mut goal: ResMut<Goal>| {
        all.for_each(|mut velocity| velocity.0.x += inputs.player(1).value("push"));
        goal.laps += u32::from(inputs.player(1).pressed("lap"));
    };
    let patrol = move |mut guards: Query<&mut Guard>,
                       time: Res<Time>,
                       mut goal: ResMut<Goal>,
                       mut commands: Commands| {
        match (planted, time.tick) {
            (Planted::Bit, 77) => {
                guards.get_mut(victim).unwrap().post = Some(Vec2::new(1.0, 1f32.next_up()))
            }
            (Planted::Despawn, 77) => commands.despawn(victim),
            (Planted::Resource, 77) => goal.laps = 1000,
            _ => {}
        }
    };
    app.add_system(steer.named("steer")).add_system(patrol.named("patrol"));
    if planted == Planted::System {
        app.add_system((|mut goal: ResMut<Goal>| goal.laps += 1).named("hurry"));
    }
    app
}

/// Records 150 ticks of a bot, with a seed of its own, as `run.rec`.
fn record(folder: &Folder) -> Report {
    let mut app = game(Planted::Nothing, |options| {
        (options.seed, options.ticks, options.record) =
            (9, Some(150), Some(folder.path("run.rec")));
    });
    let mut random = Random::new(4);
    app.add_bot(1, move |_, actions| {
        _ = actions.set("push", random.range(-0.1..0.1)).set("lap", random.below(2) == 0)
    });
    app.run().unwrap()
}

fn replay(
    folder: &Folder,
    planted: Planted,
    choose: impl FnOnce(&mut Options),
) -> Result<Report, String> {
    let app = game(planted, |options| {
        options.replay = Some(folder.path("run.rec"));
        choose(options);
    });
    app.run().map_err(|error| error.to_string())
}

#[test]
fn a_replay_gives_the_recorded_run_on_other_threads_and_another_tier() {
    let folder = Folder::new();
    let recorded = record(&folder);
    let replayed = replay(&folder, Planted::Nothing, |options| {
        (options.threads, options.simd) = (Some(3), Tier::SCALAR)
    });
    let replayed = replayed.unwrap();
    assert_eq!(
        (replayed.ticks, replayed.hash, replayed.hashes_checked),
        (150, recorded.hash, Some(4))
    );
    let idle = game(Planted::Nothing, |options| (options.seed, options.ticks) = (9, Some(150)));
    assert_ne!(idle.run().unwrap().hash, recorded.hash);
}

#[test]
fn a_recording_cut_at_any_byte_plays_its_whole_ticks() {
    let folder = Folder::new();
    record(&folder);
    let whole = folder.read("run.rec");
    let first_hash = whole.find("{\"hash\"").unwrap();
    for cut in (first_hash - 40..first_hash + 40).chain([whole.find('\n').unwrap() + 1]) {
        folder.write("run.rec", &whole[..cut]);
        let ticks = whole[..cut].lines().filter(|line| line.ends_with(']')).count();
        let report = replay(&folder, Planted::Nothing, |_| {}).unwrap();
        assert_eq!(report.ticks, ticks as u64);
        assert!(report.notes[0].contains("cut short"));
        assert_eq!(
            report.notes[0].contains("unchecked"),
            ticks > 0 && cut < first_hash + 27 || ticks > 60
        );
    }
    folder.write("run.rec", format!("\u{feff}{}", whole.trim_end().replace('\n', "\r\n")));
    assert_eq!(
        replay(&folder, Planted::Nothing, |_| {}).unwrap().notes,
        ["replayed 150 of 150 ticks; the hashes agree to the last"]
    );
}

#[test]
fn a_replay_that_goes_astray_says_when_and_whether_the_rules_differ() {
    let folder = Folder::new();
    record(&folder);
    let error = replay(&folder, Planted::Bit, |_| {}).unwrap_err();
    assert!(error.contains("in ticks 60..119; this build made it"), "{error}");
    let error = replay(&folder, Planted::System, |_| {}).unwrap_err();
    assert!(
        error.contains(
            r#"in ticks 0..59; it was made under other rules: the system "hurry" is new"#
        ),
        "{error}"
    );

    folder.write("run.rec", folder.read("run.rec").replace(r#""build":""#, r#""build":"0"#));
    assert!(replay(&folder, Planted::Bit, |_| {}).unwrap_err().contains("made by another build"));
    assert!(replay(&folder, Planted::Nothing, |_| {}).is_ok());
}

#[test]
fn a_planted_difference_is_located_exactly() {
    let folder = Folder::new();
    record(&folder);
    replay(&folder, Planted::Nothing, |options| options.trace = Some([70, 90])).unwrap();
    let against = |planted| {
        replay(&folder, planted, |options| {
            (options.against, options.threads, options.simd) =
                (Some(folder.path("run.rec.trace")), Some(2), Tier::SCALAR);
        })
    };
    assert!(against(Planted::Nothing).unwrap().notes[1].starts_with("ticks 70..90 agree"));
    for (planted, place) in [
        (
            Planted::Bit,
            r#"77, system "patrol": entity 123v1 "victim": Guard.post[1] is 1.0000001 here, and 1 in the trace"#,
        ),
        (
            Planted::Despawn,
            r#"77, the commands of system "patrol": entity 123v1: it is alive in the trace, and not here"#,
        ),
        (Planted::Resource, r#"77, system "patrol": resource Goal.laps is 1000 here"#),
        (Planted::System, "70, before any system, where the trace starts: resource Goal.laps"),
    ] {
        let error = against(planted).unwrap_err();
        assert!(error.starts_with(&format!("the runs first differ in tick {place}")), "{error}");
    }

    let trace = std::fs::read(folder.path("run.rec.trace")).unwrap();
    folder.write("run.rec.trace", &trace[..trace.len() / 2]);
    assert!(against(Planted::Nothing).unwrap_err().contains("cut short or damaged in tick"));
}

#[test]
fn a_run_that_has_gone_astray_can_still_be_traced() {
    let folder = Folder::new();
    record(&folder);
    let error =
        replay(&folder, Planted::Bit, |options| options.trace = Some([60, 125])).unwrap_err();
    assert!(error.contains("saved ticks 60..125"), "{error}");
    let error = replay(&folder, Planted::Nothing, |options| {
        options.against = Some(folder.path("run.rec.trace"))
    })
    .unwrap_err();
    assert!(error.contains("Guard.post[1] is 1 here, and 1.0000001 in the trace"), "{error}");
}

#[test]
fn one_tick_can_be_timed_and_leaves_the_state_that_it_always_does() {
    let folder = Folder::new();
    record(&folder);
    let timed = replay(&folder, Planted::Nothing, |options| options.bench_tick = Some(99)).unwrap();
    assert_eq!(
        timed.hash,
        replay(&folder, Planted::Nothing, |options| options.ticks = Some(100)).unwrap().hash
    );
    assert!(timed.notes[1].starts_with("the times are of tick 99"));
    let error =
        replay(&folder, Planted::Nothing, |options| options.bench_tick = Some(150)).unwrap_err();
    assert!(error.ends_with("there is no tick 150: the replay has ticks 0..149"), "{error}");
}

#[test]
fn a_damaged_recording_is_refused_by_line() {
    let folder = Folder::new();
    record(&folder);
    let good = folder.read("run.rec");
    for (contents, words) in [
        (good.replacen("\"push\":", "\"push\"", 1), "line 2: expected `:`"),
        (good.replacen("\n[", "\n[]\n[", 1), "it was made of 150 ticks, and now has 151"),
        (good.replacen("\n[", &format!("\n[{}", "{},".repeat(64)), 1), "at most 64 players"),
        (good.replace(r#""format":1"#, r#""format":7"#), "format 7 is newer"),
        (good.replace('\n', "\r"), "line 1: expected only the whole header"),
        (FORT.into(), "expected a recording, found a level"),
        (String::new(), "expected a recording"),
    ] {
        let mut options = Options::default();
        options.replay = Some(folder.write("bad.rec", contents));
        let error = App::new("test", options).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[cfg(feature = "client")]
#[test]
fn what_a_frame_intends_reaches_the_next_tick_once() {
    let mut app = app();
    app.world().insert_resource(Goal::default());
    app.add_view_system(|time: Source<Res<Time>>, mut intents: ResMut<Intents>| {
        intents.player(0).set("lap", [2, 5, 6].contains(&time.tick));
    });
    app.add_system(|inputs: Res<Inputs>, time: Res<Time>, mut goal: ResMut<Goal>| {
        let player = inputs.player(0);
        assert_eq!(player.released("lap"), [3, 7].contains(&time.tick));
        goal.laps += u32::from(player.pressed("lap")) * 10 + u32::from(player.held("lap"));
    });
    app.advance(10).unwrap();
    assert_eq!(app.world().resource::<Goal>().laps, 23);
}

#[test]
fn a_replay_that_is_set_up_otherwise_blames_the_set_up_and_no_system() {
    let folder = Folder::new();
    let path = folder.path("run.rec");
    app_with(|it| (it.record, it.ticks) = (Some(path.clone()), Some(1))).run().unwrap();
    let mut app = app_with(|it| it.replay = Some(path));
    app.world().spawn(Position2::default());
    let error = app.run().unwrap_err().to_string();
    assert!(error.contains("before tick 0") && error.contains("other files or options"), "{error}");
}
