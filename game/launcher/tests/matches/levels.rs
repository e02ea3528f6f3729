//! Levels that only the host has.

use linefill::LevelCard;
use linefill::net::{Hosting, Playlist};
use linefill_assets::{DISC, FURNITURE};

use super::*;

fn refusal(setup: &Setup) -> String {
    let mut hosting = Hosting::default();
    hosting.address.set_port(0);
    linefill_shell::serve(&RACE, setup, &hosting, options()).err().unwrap().to_string()
}

#[test]
fn a_level_is_sent_over_a_bad_link_with_its_model_and_thumbnail() {
    let mut level = sprint();
    level["resources"]["LevelCard"]["thumbnail"] = "card.png".into();
    level["entities"][2]["ModelInstance"] = json!({ "model": "my things/prop.glb" });
    let (folder, setup) = written(&level);
    std::fs::create_dir(folder.path().join("my things")).unwrap();
    std::fs::write(folder.path().join("my things/prop.glb"), FURNITURE[0].bytes).unwrap();
    std::fs::write(folder.path().join("card.png"), DISC.bytes).unwrap();
    let mut table = Table::with(&RACE, &setup, Hosting::default(), options());
    drop(folder);
    table.seat(bad_link());
    table.let_bots_play();
    table.reach(Stage::Results, 1500);
    agree(&mut table);
    let world = table.guests[0].app.world();
    let listing = world.resource::<Playlist>().levels()[4].clone();
    assert_eq!(listing.name, "Sprint");
    assert!(listing.level.unwrap().resource::<LevelCard>().unwrap().thumbnail().is_some());
    assert_eq!(world.query::<&ModelInstance>().iter().count(), 1);
}

#[test]
fn the_largest_level_arrives_on_a_bad_link_before_its_player_would_be_dropped() {
    let (folder, setup) = written(&sprint());
    std::fs::write(folder.path().join("own.json"), sprint().to_string() + &" ".repeat(4_190_000))
        .unwrap();
    let mut table = Table::of(&RACE, &setup, 1, bad_link());
    table.reach(Stage::Countdown, 1700);
    assert_eq!(table.guests[0].ended, None);
}

#[test]
fn a_level_that_cannot_be_sent_is_refused_before_anyone_joins() {
    let (folder, setup) = written(&sprint());
    let rewrite = |text: String| std::fs::write(folder.path().join("own.json"), text).unwrap();
    rewrite(sprint().to_string() + &" ".repeat(4 << 20));
    assert!(refusal(&setup).contains("4 MiB"), "{}", refusal(&setup));

    let mut level = sprint();
    for at in 0..64 {
        std::fs::write(folder.path().join(format!("{at}.png")), DISC.bytes).unwrap();
        let textured = json!({ "Look": { "texture": format!("{at}.png") } });
        level["entities"].as_array_mut().unwrap().push(textured);
    }
    rewrite(level.to_string());
    assert!(refusal(&setup).contains("64 files"), "{}", refusal(&setup));
}

#[test]
fn a_level_takes_neither_another_s_name_nor_its_entities_into_the_next_round() {
    let mut level = sprint();
    level["resources"]["LevelCard"]["name"] = "Harbour ".into();
    level["entities"][0]["Persist"] = json!({});
    let mut table = race_in(&level, 1, Link::default());
    assert_eq!(table.server.world().resource::<Playlist>().levels()[4].name, "5. Harbour");
    table.reach(Stage::Countdown, 100);
    table.server.order(linefill::net::Order::Lobby);
    table.run(1);
    assert_eq!(table.server.world().len(), 0);
}

#[test]
fn a_server_s_recording_replays_to_its_hash_and_results() {
    let folder = tempfile::tempdir().unwrap();
    let (mut recording, mut replaying, mut setup) = (options(), options(), Setup::default());
    (recording.record, recording.ticks) = (Some(folder.path().join("a.rec")), Some(0));
    (replaying.replay, replaying.threads) = (recording.record.clone(), Some(2));
    setup.bots = Some(2);
    let mut table = Table::with(&CRYSTALS, &setup, Hosting::default(), recording);
    (0..2).for_each(|_| _ = table.seat(bad_link()));
    table.let_bots_play();
    table.run(900);
    table.guests.remove(0);
    table.run(300);
    assert_eq!((table.it().stage(), table.it().players().count()), (Stage::Play, 3));
    let served = table.server.run().unwrap();
    let replayed = linefill_shell::build(&CRYSTALS, replaying).unwrap().run().unwrap();
    assert_eq!((replayed.hash, replayed.ticks), (served.hash, served.ticks));
    assert!(replayed.hashes_checked > Some(20));
}
