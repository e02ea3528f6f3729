//! `linefill view`. A model, a sheet or an image lives in the view's world, since there is nothing to simulate.

mod model;
mod stage;

use std::path::Path;

use linefill::FileKind;
use linefill::client::orbit_controls;
use linefill::prelude::*;
use linefill_import::is_image;

use crate::arguments::Viewing;
use crate::{Outcome, sheets, sounds};

/// The longest side of what is shown, in world units.
const SIZE: f32 = 2.0;
const TEXT_SIZE: f32 = 15.0;

pub fn run(file: &Path, viewing: &Viewing, mut options: Options) -> Outcome {
    let (kind, clip) = (crate::built_in().kind_of(file), viewing.clip.as_deref());
    let has_states = kind == Some(FileKind::Animations);
    let is_image = |file: &Path| match file.starts_with("builtin:/") {
        true => Ok(crate::has_extension(file, &["png"])),
        false => is_image(file),
    };
    let is_model = || has_states || kind.is_none() && !is_image(file).unwrap_or(false);
    if viewing.time.or(viewing.yaw).or(viewing.pitch).is_some() && !is_model() {
        return Err(format!("{}: --time, --yaw and --pitch are for models", file.display()).into());
    }
    if let Some(kind) = kind.filter(|&kind| kind != FileKind::Sheet && !has_states) {
        return match clip {
            Some(_) => Err(format!("{}: a level has no clips", file.display()).into()),
            None => show_level(file, kind, options),
        };
    }
    if sounds::is_sound(file) {
        let advice = "it is a sound; describe it with `linefill inspect`";
        return Err(format!("{}: {advice}", file.display()).into());
    }
    if !options.wants_window() {
        options.ticks.get_or_insert(1);
    }
    let wants_hint = options.wants_window() && options.overlay.is_none();
    options.overlay.get_or_insert(false);
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let mut app = App::new(&name, options)?;
    linefill_demos::embed(app.assets());
    let view = app.view_world();
    view.resource_mut::<Backdrop>().color = [34, 38, 48, 255];
    view.resource_mut::<AppControls>().help = AppControls::ORBIT_HELP.into();
    app.add_view_system(orbit_controls);
    if wants_hint {
        app.add_view_system(hint);
    }
    if kind == Some(FileKind::Sheet) {
        show_sheet(&mut app, file, clip)?;
    } else if has_states || !is_image(file)? {
        model::show(&mut app, file, has_states, viewing)?;
    } else if clip.is_none() {
        show_image(&mut app, file)?;
    } else {
        return Err(format!("{}: an image has no clips", file.display()).into());
    }
    Ok(app.run()?.to_string())
}

/// The level as it starts, standing still until Space is pressed. A map runs, so that its tiles move.
fn show_level(file: &Path, kind: FileKind, mut options: Options) -> Outcome {
    if !options.wants_window() {
        options.ticks.get_or_insert(0);
    }
    let mut app = crate::own_files::open(file, options)?;
    app.view_world().resource_mut::<AppControls>().paused = kind != FileKind::Map;
    Ok(app.run()?.to_string())
}

fn hint(controls: Res<AppControls>, mut canvas: ResMut<Canvas>) {
    if !controls.overlay {
        canvas.text(Vec2::new(16.0, 38.0), TEXT_SIZE, [160, 174, 194, 255], "F1: keys and costs");
    }
}

/// A camera whose first frame holds something of this width and height, with a margin.
fn framing(app: &App, extent: Vec2) -> Camera {
    let size = first_size(app);
    Camera::default().showing(extent.y.max(extent.x / size.x * size.y) * 1.1)
}

/// The canvas learns its size only once a frame has been drawn.
fn first_size(app: &App) -> Vec2 {
    Vec2::from(app.options().size.unwrap_or([1280, 720]).map(|side| side as f32))
}

fn show_image(app: &mut App, file: &Path) -> Result<(), linefill::Error> {
    let image = app.assets().image(file)?;
    let pixels = app.assets().image_size(image);
    let size = pixels * (SIZE / pixels.max_element());
    let camera = framing(app, size);
    let view = app.view_world();
    view.spawn((Sprite::new(image, size).with_translucent(true), Position2::default()));
    view.insert_resource(camera);
    Ok(())
}

/// Shows every frame, and then each tag in turn.
fn show_sheet(app: &mut App, file: &Path, tag: Option<&str>) -> Outcome<()> {
    let sheet = app.assets().sheet(file)?;
    let mut page = tag.map(|tag| sheets::find_tag(&sheet, tag)).transpose()?.map_or(0, |at| at + 1);
    let books: Vec<_> = sheet.tags().map(|tag| sheet.flipbook(tag)).collect::<Result<_, _>>()?;
    let ([columns, rows], cell) = sheets::grid(sheet.layout(), sheet.len());
    let cell = Vec2::from(cell.map(|side| side as f32)) * 1.1;
    let counts = Vec2::new(columns as f32, rows as f32);
    let mut camera = framing(app, Vec2::splat(SIZE));
    camera.pixelated = true;
    app.view_world().insert_resource(camera);
    app.view_world().resource_mut::<AppControls>().help += "   N P: next and previous tag";

    let mut seconds = 0.0;
    let system = move |input: Res<RawInput>,
                       time: Res<FrameTime>,
                       controls: Res<AppControls>,
                       mut canvas: ResMut<Canvas>| {
        let step = input.presses(Key::N) + input.presses(Key::P) * books.len();
        page = (page + step) % (books.len() + 1);
        seconds = if step > 0 { 0.0 } else { seconds + f32::from(!controls.paused) * time.delta };
        let scale = SIZE / if page == 0 { cell * counts } else { cell }.max_element();
        let sized = |sprite: Sprite| sprite.with_size(sprite.size() * scale).with_translucent(true);
        let Some(tag) = page.checked_sub(1) else {
            for (at, sprite) in (0..).map_while(|at| sheet.sprite(at)).enumerate() {
                let place = Vec2::new((at % columns) as f32, (at / columns) as f32);
                let place = (place - (counts - 1.0) / 2.0) * cell * Vec2::new(scale, -scale);
                canvas.sprite(sized(sprite), place, 0.0);
            }
            let text = format_args!("{} frames, {} tags", sheet.len(), books.len());
            return label(&mut canvas, &controls, text);
        };
        canvas.sprite(sized(books[tag].sprite_at(seconds)), Vec2::ZERO, 0.0);
        let (name, duration) = (&sheet.layout().tags[tag].name, books[tag].duration());
        label(&mut canvas, &controls, format_args!("tag {tag} {name:?}  {duration:.2} s"));
    };
    app.add_view_system(system.named("show_sheet"));
    Ok(())
}

fn label(canvas: &mut Canvas, controls: &AppControls, text: std::fmt::Arguments) {
    let corner = Vec2::new(if controls.overlay { 400.0 } else { 16.0 }, 16.0);
    canvas.text(corner, TEXT_SIZE, [235, 240, 248, 255], text);
}
