//! `linefill play`, with no window.

use crate::Folder;

#[test]
fn horde_s_bot_wins_on_most_seeds() {
    let folder = Folder::new();
    let has_won = |seed: u32| {
        let flags = format!("--seed {seed} --threads 1 --ticks 30000 --report {seed}.json");
        folder.succeed(&format!("play horde --bot --no-render {flags}"));
        folder.json(&format!("{seed}.json"))["outcome"] == "won"
    };
    let won = std::thread::scope(|scope| {
        [1, 2, 3].map(|seed| scope.spawn(move || has_won(seed))).map(|run| run.join().unwrap())
    });
    assert!(won.iter().filter(|&&has_won| has_won).count() >= 2, "{won:?}");
}

#[test]
fn a_lost_game_ends_by_itself_with_status_0_and_leaves_the_user_s_folder_alone() {
    let folder = Folder::new();
    let ended = folder.succeed("play shaft --bot --no-render --report lost.json");
    assert!(
        ended.out.starts_with("shaft: lost, score ") && ended.errors.is_empty(),
        "{}",
        ended.out
    );
    assert_eq!(folder.json("lost.json")["outcome"], "lost");
    assert!(folder.json("lost.json")["score"].as_u64() > Some(0));
    assert!(!folder.path("data").exists());
}

#[test]
fn each_game_s_recording_replays_to_the_same_hash_on_other_threads_and_another_tier() {
    let folder = Folder::new();
    for (game, ticks) in [("horde", 3000), ("horde-finale", 300), ("shaft", 1500), ("hotel", 2400)]
    {
        let flags = format!("--seed 2 --ticks {ticks} --record bot.rec --report first.json");
        folder.succeed(&format!("play {game} --bot --no-render --threads 2 {flags}"));
        folder.succeed("replay bot.rec --no-render --threads 1 --simd scalar --report again.json");
        let [first, again] = ["first.json", "again.json"].map(|name| folder.json(name));
        assert!(first["score"].as_u64() > Some(0), "{game}");
        assert_eq!([&first["hash"], &first["score"]], [&again["hash"], &again["score"]], "{game}");
    }
}

#[test]
fn each_game_draws_with_no_validation_message() {
    let folder = Folder::new();
    for game in ["horde", "shaft", "hotel", "crystals", "race"] {
        let flags = "--validate --ticks 170 --size 320x240 --screenshot last.png";
        folder.succeed(&format!("play {game} --bot --headless {flags}"));
        let colors =
            std::collections::HashSet::<_>::from_iter(folder.picture("last.png").pixels().copied());
        assert!(colors.len() > 20, "{game} has {} colours", colors.len());
    }
}

#[test]
fn a_level_that_lacks_what_a_game_needs_is_warned_of() {
    let folder = Folder::new();
    std::fs::write(folder.path("bare.json"), r#"{"format": 1, "entities": []}"#).unwrap();
    let errors = folder.succeed("play hotel --level bare.json --no-render --ticks 2").errors;
    assert!(errors.starts_with("warning: the level") && errors.contains("Guest"), "{errors}");
}

#[test]
fn an_unknown_game_is_wrong_usage_and_the_games_are_listed() {
    let ended = Folder::new().run("play hoard");
    assert!(
        ended.status == Some(2) && ended.errors.contains("horde, shaft, hotel"),
        "{}",
        ended.errors
    );
}

#[test]
fn a_game_s_save_opens_however_it_is_laid_out_and_is_refused_once_edited() {
    let folder = Folder::new();
    for (game, field) in [("horde", "\"room\":"), ("shaft", "\"depth\":"), ("hotel", "\"kills\":")]
    {
        folder.succeed(&format!(
            "play {game} --bot --no-render --ticks 200 --save a.save --report a.json"
        ));
        let text = std::fs::read_to_string(folder.path("a.save")).unwrap();
        let resumed = |text: String| {
            std::fs::write(folder.path("b.save"), text).unwrap();
            folder.run("run b.save --no-render --ticks 0 --report b.json")
        };
        assert_eq!(
            resumed(format!("\u{feff}{}", text.replace(",\"", ",\r\n  \""))).status,
            Some(0)
        );
        assert_eq!(folder.json("b.json")["hash"], folder.json("a.json")["hash"]);
        resumed(text.replace(field, &format!("{field}400000000")))
            .failed_with(&["b.save", "edited"]);
    }
}

#[test]
fn inspect_lists_a_menu_s_screens_or_names_the_line_of_its_fault() {
    let folder = Folder::new();
    std::fs::write(
        folder.path("a.LUA"),
        "return { hud = image { 'x.png' }, end_ = text { 'Bye' } }",
    )
    .unwrap();
    let facts: serde_json::Value =
        serde_json::from_str(&folder.succeed("inspect a.LUA --json").out).unwrap();
    assert_eq!(
        facts,
        serde_json::json!({"kind": "menus", "screens": ["end_", "hud"], "images": ["x.png"]})
    );
    std::fs::write(folder.path("b.lua"), "return {\n hud = txet {} }").unwrap();
    folder.run("inspect b.lua").failed_with(&["b.lua:2", "txet"]);
}
