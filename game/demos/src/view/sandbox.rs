//! How a level file is seen and played.

use std::path::Path;

use linefill::MapArea;
use linefill::client::app_keys;
use linefill::prelude::*;

use crate::rules::sandbox::Steered;

const HELP: &str = "\narrows or W A S D: steer   F8: save   F9: resume\n\
    a character: J jumps, Shift dashes, K hooks, L picks up and throws";
const BACKGROUND: [u8; 4] = [9, 26, 40, 255];
/// The most that is shown round something steered, from the bottom of the picture to the top.
const CLOSE_UP: f32 = 16.0;
/// The room that is left round a painted body.
const BODY_REACH: f32 = 3.0;

pub fn set_up(app: &mut App, level: &Path) {
    let aspect =
        app.options().size.map_or(16.0 / 9.0, |[width, height]| width as f32 / height as f32);
    let save = app.options().save.clone().or(app.options().resume.clone()).unwrap_or_else(|| {
        Path::new(level.file_name().unwrap_or_default()).with_extension("save.json")
    });
    let view = app.view_world();
    view.resource_mut::<Backdrop>().color = BACKGROUND;
    view.resource_mut::<AppControls>().help = [AppControls::ORBIT_HELP, HELP].concat();
    view.insert_resource(CameraRig::new(Viewpoint::Orbit, None));
    let saves = move |input: Res<RawInput>, mut controls: ResMut<AppControls>| {
        controls.save = input.pressed(Key::F8).then(|| save.clone());
        controls.resume = input.pressed(Key::F9).then(|| save.clone());
    };
    app.add_view_system(frame_everything(aspect).run_if(is_first_frame));
    app.add_view_system(dress_for_maps);
    app.add_view_system(app_keys).add_view_system(track).add_view_system(keys);
    app.add_view_system(saves.named("saves")).add_view_system(super::playground::ropes);
}

fn is_first_frame(mut done: Local<bool>) -> bool {
    !std::mem::replace(&mut *done, true)
}

type Shown = (
    Option<&'static Position2>,
    Option<&'static Position3>,
    Option<&'static Sprite>,
    Option<&'static ModelInstance>,
    Option<&'static Scale>,
    Option<&'static Painted>,
);

/// Looks straight down on sprites alone, and from an angle if there are models.
fn frame_everything(aspect: f32) -> linefill::ecs::system::System {
    let system = move |all: Source<Query<Shown>>,
                       steered: Source<Query<&Steered>>,
                       maps: Source<Query<&MapArea>>,
                       mut camera: ResMut<Camera>| {
        let (mut low, mut high, mut has_models) = (Vec3::MAX, Vec3::MIN, false);
        for (in_plane, in_space, sprite, model, scale, painted) in all.iter() {
            let Some(at) = in_space.map(|at| at.0).or(in_plane.map(Position2::in_space)) else {
                continue;
            };
            let size = sprite.map_or(Vec2::ZERO, |sprite| sprite.size().abs() / 2.0);
            let tall = model.map_or(painted.map_or(0.0, |_| BODY_REACH), |model| 2.0 * model.scale);
            let reach = (Vec3::new(size.x, 0.0, size.y) + tall) * scale.unwrap_or_default().0.abs();
            if (at + reach).is_finite() {
                (low, high) = (low.min(at - reach), high.max(at + reach));
                has_models |= model.is_some() || painted.is_some() && in_space.is_some();
            }
        }
        for corner in maps.iter().flat_map(|map| map.corners) {
            let corner = Position2(corner).in_space();
            (low, high) = (low.min(corner), high.max(corner));
        }
        if low.x <= high.x {
            let size = high - low;
            let height = (size.z.max(size.x / aspect).max(size.y) * 1.15).max(1.0);
            *camera =
                camera.showing(if steered.is_empty() { height } else { height.min(CLOSE_UP) });
            camera.focus = low.midpoint(high);
            camera.pitch = if has_models { 0.9 } else { camera.pitch };
        }
    };
    system.named("frame_everything")
}

fn dress_for_maps(
    maps: Source<Query<&MapArea>>,
    mut camera: ResMut<Camera>,
    mut backdrop: ResMut<Backdrop>,
) {
    let color = maps.iter().find_map(|map| map.background);
    backdrop.color = color.map_or(BACKGROUND, |[red, green, blue, _]| [red, green, blue, 255]);
    camera.pixelated = !maps.is_empty();
}

fn track(steered: Source<Query<Entity, With<Steered>>>, mut rig: ResMut<CameraRig>) {
    rig.target = steered.iter().next();
}

fn keys(input: Res<RawInput>, mut intents: ResMut<Intents>) {
    let any = |keys: [Key; 2]| f32::from(keys.into_iter().any(|key| input.held(key)));
    let actions = intents.player(0);
    actions.set("move_x", any([Key::Right, Key::D]) - any([Key::Left, Key::A]));
    actions.set("move_y", any([Key::Up, Key::W]) - any([Key::Down, Key::S]));
    actions.set("jump", input.held(Key::J)).set("dash", any([Key::ShiftLeft, Key::ShiftRight]));
    actions.set("hook", input.held(Key::K)).set("throw", input.held(Key::L));
}
