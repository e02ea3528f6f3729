//! The camera, the controls and the menus.

use std::path::Path;

use linefill::client::function_keys;
use linefill::prelude::*;

use super::rules::{Game, Screen};

pub fn add(app: &mut App, menu_file: &Path) -> Result<(), linefill::Error> {
    let id = app.add_menus(menu_file, &[])?;
    let overlay = app.options().overlay.unwrap_or(false);

    let view = app.view_world();
    view.resource_mut::<AppControls>().overlay = overlay;
    view.resource_mut::<Menus>().fit(id, Vec2::new(640.0, 360.0));
    view.resource_mut::<Backdrop>().color = [24, 36, 52, 255];
    let camera = view.resource_mut::<Camera>();
    (camera.focus, camera.distance) = (Vec3::new(0.0, 0.0, -3.5), 9.0);
    (camera.pitch, camera.field_of_view) = (0.25, 0.45);
    view.resource_mut::<Bindings>()
        .bind("left", [Key::Left.into(), Pad::LeftStickLeft.into()])
        .bind("right", [Key::Right.into(), Pad::LeftStickRight.into()])
        .bind("bowl", [Key::Space.into(), Pad::South.into()]);
    app.add_view_system(function_keys).add_view_system(move_camera);

    let drive_menus = move |mut menus: ResMut<Menus>,
                            mut intents: ResMut<Intents>,
                            mut controls: ResMut<AppControls>,
                            game: Source<Res<Game>>,
                            screen: Source<Res<State<Screen>>>| {
        let ui = &mut menus[id];
        intents.player(0).set("start", ui.clicked("play") || ui.clicked("again"));
        controls.quit |= ui.clicked("quit");
        show(ui, &game, *screen.current());
    };
    app.add_view_system(drive_menus.named("drive_menus"));
    Ok(())
}

fn move_camera(mut camera: ResMut<Camera>, game: Source<Res<Game>>, time: Res<FrameTime>) {
    let z = if game.rolled.is_some() { -9.5 } else { -3.5 };
    camera.focus.z += (z - camera.focus.z) * (3.0 * time.delta).min(1.0);
}

fn show(ui: &mut Ui, game: &Game, screen: Screen) {
    ui.show(match screen {
        Screen::Title => "title",
        Screen::Playing => "hud",
        Screen::Results => "results",
    });
    ui.set_text("score", format_args!("Pins {}", game.score));
    ui.set_text("balls", format_args!("Balls {}", game.balls_left));
    ui.set_text("total", format_args!("{} pins down", game.score));
    ui.set_value("power", game.power);
}
