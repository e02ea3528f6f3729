//! The lobby and the results, driven by the same events as a window's.

use linefill::client::{MouseButton, Ui};
use linefill::net::Hosting;
use linefill_shell::Shell;

use super::*;

fn ui(app: &mut App) -> &Ui {
    let menus = app.view_world().resource::<Menus>();
    &menus[menus.active().unwrap()]
}

fn text(app: &mut App, id: &str) -> String {
    ui(app).text(id).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn click(app: &mut App, id: &str) {
    let rect = ui(app).rect(id).expect(id);
    let input = app.view_world().resource_mut::<RawInput>();
    input.move_cursor(rect.min.midpoint(rect.max));
    [true, false].into_iter().for_each(|is_down| input.set(MouseButton::Left, is_down));
}

fn alone(folder: &TempDir, setup: &Setup) -> App {
    let mut shell = Shell::in_folder(&folder.path().join("saves"));
    shell.setup = setup.clone();
    let mut app = shell.round(&RACE, options()).unwrap();
    app.advance(3).unwrap();
    app
}

#[test]
fn everyone_sees_the_host_s_pick_the_names_the_marks_and_the_chat_as_text() {
    let mut hosting = Hosting::default();
    hosting.players = Some(3);
    let mut table = Table::with(&RACE, &Setup::default(), hosting, options());
    for name in ["\"]]..x--%s{}", "<b>\u{1b}[2J"] {
        let mut joining = table.joining();
        joining.name = name.into();
        table.join(&RACE, joining);
    }
    for (guest, id) in [(0, "next"), (0, "add_bot"), (1, "ready"), (1, "lobby_line")] {
        table.run(15);
        click(&mut table.guests[guest].app, id);
    }
    table.run(15);
    table.guests[1].app.view_world().resource_mut::<RawInput>().type_text("os.exit() %n");
    table.run(2);
    hold(&mut table.guests[1].app, Key::Enter, true);
    table.run(15);
    let app = &mut table.guests[0].app;
    let seats = ["seat0", "seat1", "seat2", "seat3"].map(|id| text(app, id));
    assert_eq!(seats, [">\"]]..x--%s{} host READY", "<b> [2J", "Lane bot READY", "-"]);
    assert!(text(app, "lobby_chat").ends_with("<b> [2J: os.exit() %n"));
    let app = &mut table.guests[1].app;
    assert_eq!(text(app, "level"), "Foundry");
    assert!(["next", "start", "add_bot"].iter().all(|id| ui(app).rect(id).is_none()));
}

#[test]
fn a_best_time_is_saved_and_a_worse_one_is_not_and_the_results_lead_on() {
    let (folder, setup) = written(&sprint());
    let mut times = Vec::new();
    for (dawdling, next) in [(60, "next_level"), (0, "to_lobby"), (30, "again")] {
        let mut app = alone(&folder, &setup);
        let best = times.iter().copied().reduce(f32::min);
        let note = best.map_or("Level 5 of 5".into(), |best| format!("Your best: {best:.2} s"));
        assert_eq!(text(&mut app, "level_note"), note);
        click(&mut app, "ready");
        app.advance(185 + dawdling).unwrap();
        hold(&mut app, Key::W, true);
        app.advance(300).unwrap();
        let it = app.world().resource::<Match>().clone();
        let own = it.results().iter().find(|placing| placing.seat == 0).unwrap();
        times.push(own.text.split(' ').next().unwrap().parse().unwrap());
        assert!(
            text(
                &mut app,
                &format!("placing{}", it.results().iter().position(|it| it == own).unwrap())
            )
            .ends_with(&own.text)
        );
        click(&mut app, next);
        app.advance(5).unwrap();
        let it = app.world().resource::<Match>();
        let expected = match next {
            "to_lobby" => (Stage::Lobby, 4),
            "again" => (Stage::Countdown, 4),
            _ => (Stage::Countdown, 0),
        };
        assert_eq!((it.stage(), it.level()), expected);
    }
    assert!(times[1] < times[2] && times[2] < times[0], "{times:?}");
    assert!(text(&mut alone(&folder, &setup), "level_note").contains(&format!("{:.2}", times[1])));
}
