//! What the demos promise: the same bits everywhere, and bodies that keep apart.

use linefill::Tier;
use linefill::prelude::*;
use linefill_demos::{Demo, Settings};

fn after(demo: Demo, entities: u32, ticks: u64, choose: impl FnOnce(&mut Options)) -> App {
    let (mut settings, mut options) = (Settings::default(), Options::default());
    settings.entities = Some(entities);
    choose(&mut options);
    let mut app = demo.build(&settings, options).unwrap();
    app.advance(ticks).unwrap();
    app
}

#[test]
fn each_demo_has_one_hash_on_any_threads_and_tier_and_another_for_another_seed() {
    for (demo, entities) in [
        (Demo::Swarm, 20_001),
        (Demo::Quads, 20_001),
        (Demo::Crowd, 50),
        (Demo::Layouts, 20_001),
        (Demo::Lights, 200),
    ] {
        let hash = |tier, threads, seed| {
            let choose = |options: &mut Options| {
                (options.simd, options.threads, options.seed) = (tier, Some(threads), seed)
            };
            after(demo, entities, 20, choose).world().hash()
        };
        let expected = hash(Tier::SCALAR, 3, 1);
        for tier in Tier::available() {
            assert_eq!([hash(tier, 1, 1), hash(tier, 2, 1)], [expected; 2], "{demo:?} on {tier}");
        }
        assert_ne!(hash(Tier::best(), 2, 2), expected, "{demo:?}");
    }
}

/// The share of sprites whose centre lies well inside another sprite, and inside a character.
fn intruders(app: &mut App) -> [f32; 2] {
    let query = app.world().query::<(&Position2, &DiscBody, Option<&ModelInstance>)>();
    let all: Vec<_> =
        query.iter().map(|(at, body, model)| (at.0, body.radius, model.is_some())).collect();
    [false, true].map(|characters| {
        let inside = |at: Vec2| {
            all.iter().any(|&(other, radius, kind)| {
                kind == characters && other != at && other.distance(at) < radius * 0.8
            })
        };
        all.iter().filter(|&&(at, _, character)| !character && inside(at)).count() as f32
            / all.len() as f32
    })
}

#[test]
fn sprites_keep_out_of_each_other_and_of_characters_only_because_they_collide() {
    let [in_sprites, in_characters] = intruders(&mut after(Demo::Swarm, 3000, 180, |_| {}));
    let mut ghosts = after(Demo::Swarm, 3000, 0, |_| {});
    ghosts.world().resource_mut::<CollisionRules>().ignored.push([0, 0]);
    ghosts.advance(180).unwrap();
    let [ghosts_in_sprites, ghosts_in_characters] = intruders(&mut ghosts);
    assert!(in_sprites < ghosts_in_sprites / 10.0, "{in_sprites} against {ghosts_in_sprites}");
    assert!(
        in_characters < ghosts_in_characters / 10.0,
        "{in_characters} against {ghosts_in_characters}"
    );
}

#[test]
fn nothing_strays_in_a_minute_and_characters_differ_in_clip_and_phase() {
    for (demo, entities) in [
        (Demo::Swarm, 3000),
        (Demo::Crowd, 40),
        (Demo::Quads, 100),
        (Demo::Swarm, 1),
        (Demo::Crowd, 0),
    ] {
        let reach = |app: &mut App| {
            app.world().query::<&Position2>().iter().map(|at| at.0.length()).max_by(f32::total_cmp)
        };
        let mut app = after(demo, entities, 0, |_| {});
        let limit = reach(&mut app).map(|start| start.max(3.0) * 1.4);
        app.advance(3600).unwrap();
        assert!(reach(&mut app) <= limit, "{demo:?} of {entities}");
    }
    let mut crowd = after(Demo::Crowd, 40, 1, |_| {});
    let animators: Vec<_> = crowd.world().query::<&Animator>().iter().copied().collect();
    assert!((0..3).all(|clip| animators.iter().any(|animator| animator.clip == clip)));
    assert!(animators.windows(2).all(|pair| pair[0].phase != pair[1].phase));
}

#[test]
fn a_restored_swarm_runs_on_to_the_uninterrupted_hash_on_other_threads_and_another_tier() {
    let on = |tier, threads| {
        move |options: &mut Options| (options.simd, options.threads) = (tier, Some(threads))
    };
    let mut first = after(Demo::Swarm, 20_001, 15, on(Tier::best(), 2));
    let snapshot = first.world().snapshot();
    first.advance(25).unwrap();
    let mut second = after(Demo::Swarm, 20_001, 3, on(Tier::SCALAR, 1));
    second.world().restore(&snapshot);
    second.advance(25).unwrap();
    assert_eq!(second.world().hash(), first.world().hash());
    assert_ne!(snapshot.world().hash(), first.world().hash());
}

#[test]
fn a_player_swims_through_the_door_of_the_built_in_level_and_back() {
    let mut app = linefill_demos::sandbox(Options::default())
        .and_then(|app| linefill_demos::level(app, "builtin:/levels/shallows.json".as_ref()))
        .unwrap();
    app.add_bot(0, |world, actions| {
        _ = actions.set("move_x", if world.names().find("wheel").is_some() { -1.0 } else { 1.0 })
    });
    let turtle = app.world().names().find("turtle").unwrap();
    for landmark in ["wheel", "eldest"] {
        let arrives = |_| app.advance(1).is_ok() && app.world().names().find(landmark).is_some();
        assert!((0..300).any(arrives), "{landmark}");
        assert!(app.world().names().find_all("turtle").eq([turtle]));
        assert_eq!(app.world().hierarchy().children(turtle).count(), 1);
    }
}

#[test]
fn the_court_has_the_lamps_asked_for_and_they_all_move() {
    for count in [0, 1, 1000] {
        let lamps = |ticks| {
            let mut app = after(Demo::Lights, count, ticks, |_| {});
            let lamps = app.world().query::<(&Lamp, &Position3)>();
            Vec::from_iter(lamps.iter().map(|(lamp, at)| (lamp.cone.is_some(), at.0)))
        };
        let (before, later) = (lamps(0), lamps(30));
        assert_eq!(before.len(), count as usize);
        assert!(before.iter().zip(later).all(|(a, b)| a.1.distance(b.1) > 0.1 && b.1.y > 0.1));
        assert_eq!(before.iter().any(|lamp| lamp.0), count == 1000, "some are spots");
    }
}

#[cfg(feature = "client")]
#[test]
fn neither_the_guest_nor_any_camera_leaves_the_room() {
    let (mut app, mut random) = (after(Demo::Room, 0, 1, |_| {}), Random::new(1));
    let (mut least, mut most) = (Vec3::MAX, Vec3::MIN);
    for turn in 0..150 {
        let input = app.view_world().resource_mut::<RawInput>();
        [Key::W, Key::ShiftLeft].into_iter().for_each(|key| input.set(key, true));
        [Key::Q, Key::R, Key::X].into_iter().for_each(|key| input.set(key, turn % 4 > 0));
        input.set(Key::C, turn % 10 == 9);
        input.move_mouse(Vec2::new(random.range(-900.0..900.0), random.range(-500.0..500.0)));
        for _ in 0..20 {
            app.advance(1).unwrap();
            let eye = app.view_world().resource::<Camera>().eye();
            assert!((eye - Vec3::Y * 1.4).abs().cmplt(Vec3::new(3.95, 1.36, 2.95)).all(), "{eye}");
        }
        let at = app.world().query::<(&Character3, &Position3)>().iter().next().unwrap().1.0;
        (least, most) = (least.min(at), most.max(at));
    }
    assert!(least.y > 0.85 && most.y < 1.1 && most.x - least.x > 4.0, "{least} to {most}");
    assert!(least.abs().max(most.abs()).cmplt(Vec3::new(3.75, 2.0, 2.75)).all());
}
