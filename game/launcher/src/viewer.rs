//! `linefill view`. A model or an image lives in the view's world, since there is nothing to simulate.

use std::path::Path;

use linefill::FileKind;
use linefill::client::orbit_controls;
use linefill::import::{ImportError, is_image};
use linefill::prelude::*;

use crate::Outcome;

/// The longest side of what is shown, in world units.
const SIZE: f32 = 2.0;
const TEXT_SIZE: f32 = 15.0;

pub fn run(file: &Path, clip: Option<&str>, mut options: Options) -> Outcome {
    if FileKind::of(file).is_some() {
        return match clip {
            Some(_) => Err(format!("{}: a level has no clips", file.display()).into()),
            None => show_level(file, options),
        };
    }
    if !options.wants_window() {
        options.ticks.get_or_insert(1);
    }
    let wants_hint = options.wants_window() && options.overlay.is_none();
    options.overlay.get_or_insert(false);
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let mut app = App::new(&name, options)?;
    let view = app.view_world();
    view.resource_mut::<Backdrop>().color = [34, 38, 48, 255];
    view.resource_mut::<Controls>().help = Controls::ORBIT_HELP.into();
    app.add_view_system(orbit_controls);
    if wants_hint {
        app.add_view_system(hint);
    }
    if !is_image(file)? {
        show_model(&mut app, file, clip)?;
    } else if clip.is_none() {
        show_image(&mut app, file)?;
    } else {
        return Err(format!("{}: an image has no clips", file.display()).into());
    }
    Ok(app.run()?.to_string())
}

/// The level as it starts, standing still until Space is pressed.
fn show_level(file: &Path, mut options: Options) -> Outcome {
    if !options.wants_window() {
        options.ticks.get_or_insert(0);
    }
    let mut app = crate::own_files::open(file, options)?;
    app.view_world().resource_mut::<Controls>().paused = true;
    Ok(app.run()?.to_string())
}

fn hint(controls: Res<Controls>, mut canvas: ResMut<Canvas>) {
    if !controls.overlay {
        canvas.text(Vec2::new(16.0, 38.0), TEXT_SIZE, [160, 174, 194, 255], "F1: keys and costs");
    }
}

/// A camera whose first frame holds something of this width and height, with a margin.
fn framing(app: &App, extent: Vec2) -> Camera {
    let aspect =
        app.options().size.map_or(16.0 / 9.0, |[width, height]| width as f32 / height as f32);
    Camera::default().showing(extent.y.max(extent.x / aspect) * 1.1)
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

fn show_model(app: &mut App, file: &Path, clip: Option<&str>) -> Result<(), linefill::Error> {
    let model = app.assets().model(file)?;
    let data = app.assets().model_data(model);
    let first = clip.map_or(Ok::<_, ImportError>(0), |clip| data.find_clip(clip))?;
    let instance = ModelInstance::new(model).fitted(data, SIZE);
    let extent = data.bounds().map_or(Vec3::ONE, |bounds| bounds.max - bounds.min) * instance.scale;
    let clips: Vec<_> =
        data.clips().iter().map(|clip| (clip.name().to_owned(), clip.duration())).collect();

    let middle = data.bounds().map_or(Vec3::ZERO, |bounds| bounds.min.midpoint(bounds.max));
    let mut camera = framing(app, Vec2::splat(extent.length().max(SIZE)));
    (camera.focus, camera.yaw, camera.pitch) =
        ((middle - instance.pivot) * instance.scale, 0.5, 0.3);
    let view = app.view_world();
    view.insert_resource(camera);
    let line = Sprite::new(ImageId::WHITE, Vec2::new(SIZE * 2.0, SIZE / 300.0))
        .with_tint([64, 70, 86, 255]);
    for offset in (-4..=4).map(|step| step as f32 * SIZE / 4.0) {
        view.spawn((line, Position2(Vec2::Y * offset), Angle(0.0)));
        view.spawn((line, Position2(Vec2::X * offset), Angle(std::f32::consts::FRAC_PI_2)));
    }
    let shown = view.spawn((instance, Position2::default()));
    if let Some(&(_, duration)) = clips.get(first) {
        view.insert(shown, Animator::new(first as u32, duration));
        view.resource_mut::<Controls>().help += "   N P: next and previous clip";
        app.add_view_system(play(clips));
    }
    Ok(())
}

/// A system that plays one of these names and durations, and steps between them.
fn play(clips: Vec<(String, f32)>) -> linefill::ecs::system::System {
    let system = move |mut shown: Query<&mut Animator>,
                       input: Res<Input>,
                       time: Res<FrameTime>,
                       controls: Res<Controls>,
                       mut canvas: ResMut<Canvas>| {
        for animator in &mut shown {
            let step = input.presses(Key::N) + input.presses(Key::P) * (clips.len() - 1);
            let index = (animator.clip as usize + step) % clips.len();
            let (name, duration) = &clips[index];
            if step > 0 {
                *animator = Animator::new(index as u32, *duration);
            } else if !controls.paused {
                animator.phase = animator.phase_after(time.delta);
            }
            let (seconds, left) =
                (animator.phase * duration, if controls.overlay { 400.0 } else { 16.0 });
            let label = format_args!("clip {index} {name:?}  {seconds:.2} of {duration:.2} s");
            canvas.text(Vec2::new(left, 16.0), TEXT_SIZE, [235, 240, 248, 255], label);
        }
    };
    system.named("play")
}
