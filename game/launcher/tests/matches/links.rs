//! Prediction and interpolation, on clean links and bad ones.

use linefill_athlete::{Rope, Stance};

use super::*;

#[test]
fn a_match_of_each_game_finishes_on_a_bad_link() {
    for game in [&RACE as &dyn Game, &CRYSTALS] {
        let mut table = Table::of(game, &Setup::default(), 2, bad_link());
        table.let_bots_play();
        table.reach(Stage::Results, 10_000);
        agree(&mut table);
        let traffic = table.guests[0].app.traffic().unwrap();
        assert!(table.it().results().iter().all(|it| it.score > 0), "{:?}", table.it());
        assert!((150.0..230.0).contains(&traffic.round_trip_ms), "{traffic}");
        assert!((0.005..0.2).contains(&traffic.loss), "{traffic}");
    }
}

#[test]
fn on_a_bad_link_a_key_moves_its_own_character_in_the_next_tick_and_nobody_else_s() {
    let mut table = race_in(&sprint(), 2, bad_link());
    table.reach(Stage::Play, 600);
    table.run(60);
    let (before, other) = (place(&mut table.guests[1].app, 1), place(&mut table.server, 0));
    let tick = |table: &mut Table| table.guests[1].app.world().resource::<Time>().tick;
    let pressed_at = tick(&mut table);
    hold(&mut table.guests[1].app, Key::W, true);
    table.until(3, |table| tick(table) != pressed_at);
    assert_eq!(tick(&mut table), pressed_at + 1);
    assert!(place(&mut table.guests[1].app, 1).z > before.z + 0.01);
    assert_eq!(place(&mut table.server, 1), before, "the server cannot know yet");
    table.run(60);
    assert!(place(&mut table.server, 1).z > 7.0);
    assert_eq!(place(&mut table.server, 0), other);
}

#[test]
fn on_a_clean_link_no_runner_is_ever_corrected_on_platforms_or_ropes() {
    let mut slow = Link::default();
    slow.delay = Duration::from_millis(100);
    for (level, link) in [(0, Link::default()), (3, slow)] {
        let mut table = Table::of(&RACE, &Setup::in_level(&RACE.match_levels()[level]), 2, link);
        table.let_bots_play();
        let (mut has_ridden, mut has_seen_a_rope) = (false, false);
        table.until(10_000, |table| {
            let app = &mut table.guests[0].app;
            if let Some((own, other)) = player(app, 0).zip(player(app, 1)) {
                let world = app.world();
                let ground = world.get::<Character3>(own).and_then(Character3::ground);
                has_ridden |= ground.is_some_and(|ground| world.has::<Oscillator3>(ground));
                has_seen_a_rope |= world.get::<Rope>(other).is_some_and(|rope| rope.0.is_some());
            }
            table.it().stage() == Stage::Results
        });
        agree(&mut table);
        assert!(has_ridden && has_seen_a_rope);
        for guest in &table.guests {
            assert_eq!(guest.app.traffic().unwrap().largest_correction, 0.0);
        }
    }
}

#[test]
fn a_push_that_only_the_server_knows_of_is_corrected_smoothly_and_counted() {
    let mut table = race_in(&sprint(), 1, Link::default());
    table.reach(Stage::Play, 600);
    let (own, from) = (player(&mut table.server, 0).unwrap(), place(&mut table.server, 0));
    table.server.world().insert(own, Position3(from + Vec3::X));
    let mut shown = from;
    for _ in 0..60 {
        table.run(1);
        let now = place(&mut table.guests[0].app, 0);
        assert!(std::mem::replace(&mut shown, now).distance(now) < 0.4);
    }
    let traffic = table.guests[0].app.traffic().unwrap();
    assert!(shown.distance(from + Vec3::X) < 1e-3 && traffic.corrections == 1, "{traffic}");
    assert!((traffic.largest_correction - 1.0).abs() < 1e-3, "{traffic}");
}

#[test]
fn another_runner_is_seen_to_move_evenly_on_a_bad_link() {
    let mut level = sprint();
    level["entities"][2]["Position3"] = json!([25, 0, 0]);
    let mut table = race_in(&level, 2, bad_link());
    table.reach(Stage::Play, 600);
    hold(&mut table.guests[0].app, Key::W, true);
    table.run(60);
    let seen = |table: &mut Table| {
        let app = &mut table.guests[1].app;
        (app.world().resource::<Time>().tick, place(app, 0).z)
    };
    let (mut last, mut uneven) = (seen(&mut table), 0);
    for _ in 0..180 {
        table.run(1);
        let (tick, z) = seen(&mut table);
        uneven += u32::from((z - last.1 - (tick - last.0) as f32 / 6.0).abs() > 0.02);
        assert!(z >= last.1);
        last = (tick, z);
    }
    assert!(uneven <= 5 && last.1 > 30.0, "{uneven} {last:?}");
}

#[test]
fn another_rider_is_seen_where_it_stands_on_its_platform() {
    let mut level = sprint();
    level["entities"][0]["Oscillator3"] =
        json!({ "direction": [1, 1, 0], "distance": 8, "frequency": 0.25 });
    let mut table = race_in(&level, 2, bad_link());
    table.reach(Stage::Play, 600);
    table.run(60);
    let on_it = |app: &mut App| {
        let platform =
            app.world().query_filtered::<&Position3, With<Oscillator3>>().single().unwrap().0;
        place(app, 0) - platform
    };
    for _ in 0..240 {
        table.run(1);
        let (real, seen) = (on_it(&mut table.server), on_it(&mut table.guests[1].app));
        assert!(real.distance(seen) < 0.02, "{real} {seen}");
    }
}

#[test]
fn the_victory_plays_on_every_client_though_the_finisher_s_last_packets_are_lost() {
    let mut table = race_in(&sprint(), 3, bad_link());
    table.reach(Stage::Play, 600);
    hold(&mut table.guests[0].app, Key::W, true);
    table.until(300, |table| place(&mut table.guests[0].app, 0).z > 17.0);
    table.guests[0].is_killed = true;
    table.run(90);
    table.guests[0].is_killed = false;
    table.run(120);
    for guest in &mut table.guests {
        let finisher = player(&mut guest.app, 0).unwrap();
        assert_eq!(guest.app.world().get::<Stance>(finisher), Some(&Stance::Victory));
        let figures =
            guest.app.view_world().query::<(&linefill_athlete::view::Figure, &StateAnimator)>();
        let states = figures.iter().filter(|it| it.0.seat == 0).map(|it| it.1.state().to_owned());
        assert_eq!(Vec::from_iter(states), ["victory"]);
    }
}

#[test]
fn play_goes_on_as_the_tick_passes_16_32_and_64_bits() {
    for limit in [u16::MAX.into(), u32::MAX.into(), u64::MAX] {
        let mut level = sprint();
        level["entities"][0]["Oscillator3"] =
            json!({ "direction": [1, 0, 0], "distance": 1, "frequency": 0.5 });
        let mut table = Table::with(&RACE, &written(&level).1, Default::default(), options());
        table.server.world().resource_mut::<Time>().tick = limit - 280;
        table.seat(Link::default());
        table.let_bots_play();
        table.reach(Stage::Play, 270);
        table.reach(Stage::Results, 400);
        agree(&mut table);
        assert!(table.it().results()[0].text.ends_with("gold"), "{:?}", table.it());
        assert_eq!(table.guests[0].app.traffic().unwrap().corrections, 0, "{limit}");
    }
}

#[test]
fn a_client_whose_clock_runs_double_gains_no_speed() {
    let mut table = race_in(&sprint(), 2, Link::default());
    table.reach(Stage::Play, 600);
    table.guests.iter_mut().for_each(|guest| hold(&mut guest.app, Key::W, true));
    for _ in 0..100 {
        table.run(1);
        table.guests[0].app.advance(1).unwrap();
    }
    let [hasty, honest] = [0, 1].map(|seat| place(&mut table.server, seat).z);
    assert!(honest > 14.0 && hasty < honest + 0.5, "{hasty} {honest}");
}
