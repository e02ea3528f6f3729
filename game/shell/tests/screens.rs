//! The shell round a toy game, driven by the same events as a window's.
#![cfg(feature = "client")]

use std::fs;
use std::path::PathBuf;

use linefill::Error;
use linefill::client::{Control, MouseButton, Pad, Ui};
use linefill::prelude::*;
use linefill_shell::{Action, Checkpoints, Choice, Front, Game, Settings, Shell};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A point for each tap. Giving up loses.
struct Taps;

impl Game for Taps {
    fn name(&self) -> &'static str {
        "taps"
    }

    fn set_up_rules(&self, app: &mut App) -> Result<(), Error> {
        app.world().insert_resource(Standing::default());
        app.add_system(|inputs: Res<Inputs>, mut standing: ResMut<Standing>| {
            standing.score += u64::from(inputs.player(0).pressed("tap") && !standing.is_over());
            if inputs.player(0).held("give_up") {
                standing.outcome = Outcome::Lost;
            }
        });
        Ok(())
    }

    fn add_bot(&self, _: &mut App) {}

    fn front(&self) -> Front {
        let mut front = Front::new("Taps");
        let tap = Action::new("tap", "Tap").on(Key::Space).on(Pad::South);
        (front.actions, front.is_3d) =
            (vec![tap, Action::new("give_up", "Give up").on(Key::G)], true);
        front
    }
}

/// Taps in a level, with a checkpoint at the second point. The fifth wins.
struct Quest;

#[derive(Component, Clone, Copy)]
struct Chest(u32);

impl Game for Quest {
    fn name(&self) -> &'static str {
        "quest"
    }

    fn register_types(&self, app: &mut App) {
        app.world().register::<Chest>();
        let level = br#"{"format": 1, "entities": [{"Chest": 7}]}"#;
        app.assets().embed("levels/quest.json", level);
    }

    fn level(&self) -> Option<PathBuf> {
        Some("builtin:/levels/quest.json".into())
    }

    fn set_up_rules(&self, app: &mut App) -> Result<(), Error> {
        app.add_system(|mut standing: ResMut<Standing>| {
            if standing.score == 5 {
                standing.outcome = Outcome::Won;
            }
        });
        Taps.set_up_rules(app)
    }

    fn add_bot(&self, _: &mut App) {}

    fn front(&self) -> Front {
        let mut front = Taps.front();
        front.has_checkpoints = true;
        front
    }

    fn set_up_view(&self, app: &mut App) -> Result<(), Error> {
        let mut last = 0;
        app.add_view_system(
            move |now: Source<Res<Standing>>, mut checkpoints: ResMut<Checkpoints>| {
                if (std::mem::replace(&mut last, now.score), now.score) == (1, 2) {
                    checkpoints.save();
                }
            },
        );
        Ok(())
    }
}

struct Player {
    shell: Shell,
    app: App,
}

fn options() -> Options {
    let mut options = Options::default();
    (options.no_render, options.threads) = (true, Some(1));
    options
}

impl Player {
    fn new(folder: &TempDir, is_at_title: bool) -> Self {
        let mut shell = Shell::in_folder(&folder.path().join("saves"));
        let app = if is_at_title {
            shell.title(&Taps, &options())
        } else {
            shell.round(&Taps, options())
        };
        let mut player = Self { shell, app: app.unwrap() };
        player.wait(1);
        player
    }

    /// Starts the program afresh, and has it make one app.
    fn with(folder: &TempDir, make: impl FnOnce(&mut Shell) -> Result<App, Error>) -> Self {
        let mut shell = Shell::in_folder(&folder.path().join("saves"));
        let mut player = Self { app: make(&mut shell).unwrap(), shell };
        player.wait(1);
        player
    }

    fn offers(&mut self, id: &str) -> bool {
        self.ui().unwrap().rect(id).is_some()
    }

    fn chest(&mut self) -> u32 {
        self.app.world().query::<&Chest>().single().unwrap().0
    }

    fn wait(&mut self, frames: u64) {
        self.app.advance(frames).unwrap();
    }

    fn input(&mut self) -> &mut RawInput {
        self.app.view_world().resource_mut()
    }

    fn press(&mut self, controls: &[impl Into<Control> + Copy]) {
        for &control in controls {
            self.input().set(control, true);
            self.input().set(control, false);
            self.wait(2);
        }
    }

    fn ui(&mut self) -> Option<&Ui> {
        let menus = self.app.view_world().resource::<Menus>();
        menus.active().map(|id| &menus[id])
    }

    fn screen(&mut self) -> Option<&str> {
        self.ui()?.shown()
    }

    fn text(&mut self, id: &str) -> String {
        self.ui().unwrap().text(id).unwrap().into()
    }

    #[track_caller]
    fn click(&mut self, ids: &[&str]) {
        for id in ids {
            let rect = self.ui().unwrap().rect(id).expect(id);
            self.input().move_cursor(rect.min.midpoint(rect.max));
            self.press(&[MouseButton::Left]);
        }
    }

    fn score(&mut self) -> u64 {
        self.app.world().resource::<Standing>().score
    }

    fn finish_with(&mut self, score: usize) {
        self.press(&vec![Key::Space; score]);
        self.press(&[Key::G]);
        self.wait(130);
    }
}

fn saved(folder: &TempDir, name: &str) -> Value {
    serde_json::from_slice(&fs::read(folder.path().join("saves").join(name)).unwrap()).unwrap()
}

fn folder_with(name: &str, bytes: &[u8]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("saves")).unwrap();
    fs::write(folder.path().join("saves").join(name), bytes).unwrap();
    folder
}

#[test]
fn keys_the_mouse_and_a_gamepad_each_get_from_the_title_to_a_round_and_out() {
    let folder = tempfile::tempdir().unwrap();
    let choice = |act: &dyn Fn(&mut Player)| {
        let mut player = Player::new(&folder, true);
        act(&mut player);
        player.shell.choice()
    };
    assert_eq!(choice(&|player| player.press(&[Key::Enter])), Some(Choice::Play));
    assert_eq!(choice(&|player| player.click(&["title.quit"])), Some(Choice::Quit));
    assert_eq!(choice(&|player| player.press(&[Pad::LeftStickUp, Pad::South])), Some(Choice::Quit));
    assert_eq!(choice(&|player| player.press(&[Pad::Down, Pad::South, Pad::East])), None);
    assert!(!folder.path().join("saves").exists(), "looking round wrote a file");
}

#[test]
fn escape_and_losing_focus_pause_and_the_press_that_resumes_is_not_played() {
    let mut player = Player::new(&tempfile::tempdir().unwrap(), false);
    let state = |player: &mut Player| {
        let paused = player.app.view_world().resource::<AppControls>().paused;
        (player.screen().map(String::from), paused, player.score())
    };
    player.press(&[Key::Space, Key::Escape]);
    assert_eq!(state(&mut player), (Some("pause".into()), true, 1));
    player.press(&[Key::Space]);
    assert_eq!(state(&mut player), (None, false, 1));
    player.input().set_focus(false);
    player.wait(1);
    assert_eq!(state(&mut player), (Some("pause".into()), true, 1));
    player.input().set_focus(true);
    player.press(&[Pad::Start, Pad::South]);
    assert_eq!(state(&mut player), (None, false, 2));
}

#[test]
fn settings_take_effect_at_once_and_in_the_next_run() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::new(&folder, true);
    assert_eq!(player.app.view_world().resource::<Graphics>().quality, None);
    player.click(&["title.settings", "fullscreen", "quality", "frame_cap", "frame_cap", "invert"]);
    player.click(&["field_of_view"]);
    player.click(&["volume"]);
    player.press(&[Key::Left]);
    assert_eq!(
        (player.text("volume_value"), &saved(&folder, "settings.json")["volume"]),
        ("45%".into(), &json!(0.45))
    );
    for mut player in [player, Player::new(&folder, false)] {
        let view = player.app.view_world();
        let controls = view.resource::<AppControls>();
        assert_eq!((controls.fullscreen, controls.frame_cap), (Some(true), Some(60)));
        assert_eq!(view.resource::<Particles>().density, 0.25);
        assert_eq!(view.resource::<Graphics>().quality, Some(linefill::Quality::Low));
        assert_eq!(view.resource::<AppControls>().look_scale, Vec2::new(1.0, -1.0));
        assert_eq!(view.resource::<Camera>().field_of_view, 70f32.to_radians());
        assert_eq!(view.resource::<Settings>().look(Vec2::ONE), Vec2::new(1.0, -1.0));
    }
}

#[test]
fn a_rebound_key_swaps_with_its_old_owner_and_lasts_until_it_is_reset() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::new(&folder, true);
    player.click(&["title.controls", "action0"]);
    player.press(&[Key::Escape, Key::Enter, Key::F1]);
    assert_eq!(player.text("keys0"), "Space");
    player.press(&[Key::Enter, Key::G]);
    assert_eq!(["keys0", "pad0", "keys1"].map(|id| player.text(id)), ["G", "South", "Space"]);

    let mut player = Player::new(&folder, false);
    player.press(&[Key::G, Key::Escape]);
    player.click(&["pause.controls", "reset", "controls.back", "pause.resume"]);
    player.press(&[Key::Space]);
    assert_eq!((player.score(), &saved(&folder, "settings.json")["bindings"]), (2, &json!({})));
}

#[test]
fn the_five_best_scores_are_kept_with_their_names_as_typed() {
    let folder = tempfile::tempdir().unwrap();
    // A second copy of the program, which was started before any was saved.
    let mut other = Player::new(&folder, false);
    let mut player = Player::new(&folder, false);
    player.finish_with(4);
    player.click(&["name"]);
    player.input().set(Key::W, true);
    player.input().type_text("W\" é]]");
    player.press(&[Key::Enter, Key::Enter]);
    assert_eq!(player.shell.choice(), Some(Choice::Play));
    other.finish_with(6);
    [1, 2, 0, 3, 5].into_iter().for_each(|score| Player::new(&folder, false).finish_with(score));
    let best = [6, 5, 4, 3, 2].map(|score| json!({"name": "W\" é]]", "score": score}));
    assert_eq!(saved(&folder, "scores.json")["best"]["taps"], json!(best));
}

#[test]
fn a_replay_and_a_finished_save_add_no_score() {
    let folder = tempfile::tempdir().unwrap();
    let [recording, save] = ["a.rec", "a.save"].map(|name| Some(folder.path().join(name)));
    let round = |choose: &dyn Fn(&mut Options)| {
        let (mut shell, mut options) = (Shell::in_folder(&folder.path().join("saves")), options());
        choose(&mut options);
        Player { app: shell.round(&Taps, options).unwrap(), shell }
    };
    let mut player =
        round(&|options| (options.record, options.save) = (recording.clone(), save.clone()));
    player.finish_with(2);
    player.app.run().unwrap();
    let watched =
        [round(&|it| it.replay = recording.clone()), round(&|it| it.resume = save.clone())];
    for mut player in watched {
        player.wait(130);
        assert_eq!(player.text("score"), "2");
    }
    assert_eq!(saved(&folder, "scores.json")["best"]["taps"], json!([{"name": "", "score": 2}]));
}

#[test]
fn hammering_a_button_at_the_end_does_not_skip_the_results() {
    let mut player = Player::new(&tempfile::tempdir().unwrap(), false);
    player.press(&[Key::G]);
    player.press(&[Key::Space; 52]);
    assert_eq!((player.shell.choice(), player.screen()), (None, Some("results")));
}

#[test]
fn an_unreadable_save_is_set_aside_whole_and_named_on_the_screen() {
    let deep = "[".repeat(100_000);
    let huge = " ".repeat(2 << 20);
    let cases: [&[u8]; 7] = [
        b"",
        br#"{"format": 1, "volume": 0.2"#,
        br#"{"format": 2}"#,
        br#"{"format": 1, "bindings": {"taps": {"tap": ["Any key"]}}}"#,
        b"{\"format\": 1, \"x\": \"\xe9\"}",
        deep.as_bytes(),
        huge.as_bytes(),
    ];
    let folder = folder_with("settings.json", b"");
    for (number, bytes) in (1..).zip(cases) {
        fs::write(folder.path().join("saves/settings.json"), bytes).unwrap();
        let mut player = Player::new(&folder, true);
        let aside = format!("settings.unreadable-{number}.json");
        assert!(player.text("title_notice").ends_with(&aside), "{}", player.text("title_notice"));
        player.click(&["title.settings", "invert"]);
        assert_eq!(fs::read(folder.path().join("saves").join(aside)).unwrap(), bytes);
        assert_eq!(saved(&folder, "settings.json")["invert"], true);
    }
}

#[test]
fn a_file_edited_by_hand_is_read_and_keeps_what_this_version_does_not_know() {
    let typed = "\u{feff}{\r\n\"format\": 1, \"frame_cap\": 1, \"volume\": 1e30, \"subtitles\": [true],\r\n\
        \"bindings\": {\"taps\": {\"tap\": [\"mouse LEFT\"]}, \"other\": {\"go\": [\"W\"]}}}\r\n";
    let folder = folder_with("settings.json", typed.as_bytes());
    let mut player = Player::new(&folder, false);
    player.press(&[Control::from(MouseButton::Left), Key::F11.into()]);
    assert_eq!(
        (player.score(), player.app.view_world().resource::<AppControls>().frame_cap),
        (1, Some(15))
    );
    let saved = saved(&folder, "settings.json");
    assert_eq!([&saved["subtitles"][0], &saved["fullscreen"]], [true, true]);
    assert_eq!(saved["bindings"]["other"]["go"][0], "W");
}

#[test]
fn with_nowhere_to_save_settings_still_last_from_round_to_round() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("saves"), "a file where the folder should be").unwrap();
    let mut player = Player::new(&folder, true);
    player.click(&["title.settings", "quality"]);
    assert!(player.text("settings_notice").contains("until you quit"));
    player.app = player.shell.round(&Taps, options()).unwrap();
    player.wait(1);
    assert_eq!(player.app.view_world().resource::<Particles>().density, 0.25);
}

fn title(shell: &mut Shell) -> Result<App, Error> {
    shell.title(&Quest, &options())
}

fn new_game(shell: &mut Shell) -> Result<App, Error> {
    shell.round(&Quest, options())
}

fn go_on(shell: &mut Shell) -> Result<App, Error> {
    shell.go_on(&Quest, options()).map(Option::unwrap)
}

fn folder_with_checkpoint() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    Player::with(&folder, new_game).press(&[Key::Space; 3]);
    folder
}

#[test]
fn a_checkpoint_survives_quitting_and_losing_but_not_winning() {
    assert!(!Player::with(&tempfile::tempdir().unwrap(), title).offers("title.continue"));
    let folder = folder_with_checkpoint();
    let mut player = Player::with(&folder, title);
    assert_eq!(player.text("title.play"), "New game");
    player.press(&[Key::Enter]);
    assert_eq!(player.shell.choice(), Some(Choice::Continue));

    let mut player = Player::with(&folder, go_on);
    assert_eq!((player.score(), player.chest()), (2, 7));
    player.finish_with(1);
    player.press(&[Key::Enter]);
    assert_eq!(player.shell.choice(), Some(Choice::Continue));

    let mut player = Player::with(&folder, go_on);
    player.press(&[Key::Space; 3]);
    player.wait(130);
    assert!(player.offers("won") && !player.offers("results.continue"));
    assert!(player.shell.go_on(&Quest, options()).unwrap().is_none());
}

#[test]
fn a_new_game_asks_and_then_clears_the_checkpoint() {
    let folder = folder_with_checkpoint();
    let mut player = Player::with(&folder, title);
    player.click(&["title.play"]);
    assert_eq!(player.text("title.play"), "Sure?");
    assert!(player.shell.choice().is_none() && folder.path().join("saves/quest.save").exists());
    player.click(&["title.play"]);
    assert_eq!(player.shell.choice(), Some(Choice::Play));
    assert!(!Player::with(&folder, title).offers("title.continue"));
    let mut player = Player::with(&folder, new_game);
    player.finish_with(1);
    assert!(player.offers("results.play") && !player.offers("results.continue"));
}

#[test]
fn the_pause_and_the_results_ask_too_and_take_an_unanswered_question_back() {
    for button in ["pause.play", "results.play"] {
        let folder = folder_with_checkpoint();
        let (mut player, file) =
            (Player::with(&folder, go_on), folder.path().join("saves/quest.save"));
        match button {
            "pause.play" => player.press(&[Key::Escape]),
            _ => player.finish_with(1),
        }
        player.click(&[button]);
        assert_eq!(player.text(button), "Sure?");
        player.wait(190);
        assert_eq!(player.text(button), "New game");
        player.click(&[button]);
        assert!(player.shell.choice().is_none() && file.exists());
        player.click(&[button]);
        assert!(player.shell.choice() == Some(Choice::Play) && !file.exists());
    }
}

#[test]
fn a_checkpoint_that_fails_as_it_is_written_is_named_until_one_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (mut player, nowhere) = (Player::with(&folder, new_game), folder.path().to_owned());
    // It fails after the shell's own checks, as on a full disk.
    let misdirect = move |mut controls: ResMut<AppControls>| {
        controls.save.iter_mut().for_each(|path| path.clone_from(&nowhere));
    };
    player.app.add_view_system(misdirect.in_phase(Phase::LATE));
    player.finish_with(3);
    assert!(player.text("results_notice").ends_with("the checkpoint was not kept"));

    player.app = new_game(&mut player.shell).unwrap();
    player.wait(1);
    player.press(&[Key::Space; 3]);
    // A game's own save is no checkpoint.
    player.app.view_world().resource_mut::<AppControls>().save = Some(folder.path().into());
    player.finish_with(0);
    assert!(player.app.view_world().resource::<AppControls>().warning.is_some());
    assert!(player.offers("results.continue") && !player.offers("results_notice"));
}

#[test]
fn rounds_that_store_or_start_from_a_checkpoint_replay_and_leave_it_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (mut recorded, mut replayed) = (options(), options());
    (recorded.record, recorded.ticks) = (Some(folder.path().join("a.rec")), Some(0));
    replayed.replay = recorded.record.clone();
    let (checkpoint, mut marked) = (folder.path().join("saves/quest.save"), Vec::new());
    for goes_on in [false, true] {
        let mut player = Player::with(&folder, |shell| match goes_on {
            true => shell.go_on(&Quest, recorded.clone()).map(Option::unwrap),
            false => shell.round(&Quest, recorded.clone()),
        });
        player.press(&[Key::Space; 3]);
        let hash = player.app.run().unwrap().hash;
        // A replay that won, or passed the second point, would change the file if it could.
        if !goes_on {
            marked = [fs::read(&checkpoint).unwrap(), b" ".into()].concat();
        }
        fs::write(&checkpoint, &marked).unwrap();
        let replay = Player::with(&folder, |shell| shell.round(&Quest, replayed.clone()));
        assert_eq!(replay.app.run().unwrap().hash, hash);
        assert_eq!(fs::read(&checkpoint).unwrap(), marked);
    }
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_set_aside_whole_and_named_on_the_screen() {
    let folder = folder_with_checkpoint();
    let path = folder.path().join("saves/quest.save");
    let good = fs::read_to_string(&path).unwrap();
    let cases = [
        (good[..good.len() / 2].into(), "expected a save"),
        (good.replace("\"quest\"", "\"horde\""), "a save of \"horde\""),
        (good.replacen("\"format\":1", "\"format\":2", 1), "newer than this program"),
        (good.replace("\"score\":2", "\"score\":4"), "edited or damaged"),
    ];
    for (number, (text, words)) in (1..).zip(cases) {
        fs::write(&path, &text).unwrap();
        let mut player = Player::with(&folder, |shell| {
            title(shell)?;
            assert!(shell.go_on(&Quest, options())?.is_none(), "{words}");
            title(shell)
        });
        let (notice, aside) =
            (player.text("title_notice"), format!("quest.unreadable-{number}.save"));
        assert!(notice.contains(words) && notice.ends_with(&aside), "{notice}");
        assert!(!player.offers("title.continue"));
        assert_eq!(fs::read_to_string(path.with_file_name(aside)).unwrap(), text);
    }
}

#[test]
fn with_nowhere_to_keep_a_checkpoint_the_results_say_so() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("saves"), "a file where the folder should be").unwrap();
    let mut player = Player::with(&folder, new_game);
    player.finish_with(3);
    assert!(player.text("results_notice").ends_with("checkpoints are not kept"));
}

#[test]
fn another_level_has_its_own_checkpoint_and_is_named_by_its_recordings() {
    let folder = folder_with_checkpoint();
    let level = folder.path().join("mine.json");
    fs::write(&level, r#"{"format": 1, "entities": [{"Chest": 9}]}"#).unwrap();
    let mut recorded = options();
    (recorded.record, recorded.ticks) = (Some(folder.path().join("a.rec")), Some(0));
    let in_level = |make: &dyn Fn(&mut Shell) -> Result<App, Error>| {
        Player::with(&folder, |shell| {
            shell.setup.level = Some(level.clone());
            make(shell)
        })
    };
    assert!(!in_level(&title).offers("title.continue"));
    let mut player = in_level(&|shell| shell.round(&Quest, recorded.clone()));
    player.press(&[Key::Space; 2]);
    let hash = player.app.run().unwrap().hash;
    assert_eq!([in_level(&go_on).chest(), Player::with(&folder, go_on).chest()], [9, 7]);

    let mut replayed = options();
    replayed.replay = recorded.record;
    assert_eq!(linefill_shell::build(&Quest, replayed).unwrap().run().unwrap().hash, hash);
}
