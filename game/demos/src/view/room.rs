//! How the room is seen and heard: three cameras, two sounds, and keys that tune the occlusion.

use std::f32::consts::FRAC_PI_2;

use linefill::audio::Play;
use linefill::client::{Pad, Sky, app_keys};
use linefill::prelude::*;
use linefill::{Error, maths};

use crate::rules::room::Guest;

const HELP: &str = "W A S D: walk   Shift: run   mouse: look   C: next camera   M: radio\n";
/// The orbit's focus is the room's middle, and from there its eye stays under the beams and off the walls.
const ORBIT_REACH: f32 = 2.6;
const ORBIT_HEADROOM: f32 = 1.7;
const TEXT_SIZE: f32 = 14.0;

pub fn set_up(app: &mut App) -> Result<(), Error> {
    let guest = app.world().query::<(Entity, &Guest)>().iter().next().map(|found| found.0);
    let [middle, clock, radio] =
        ["middle", "clock", "radio"].map(|name| app.world().names().find(name));
    let (mut camera, mut rig) = (Camera::default(), CameraRig::new(Viewpoint::ThirdPerson, guest));
    (camera.field_of_view, camera.pitch, camera.yaw) = (1.0, 0.24, 0.3);
    camera.distance = ORBIT_REACH;
    (rig.head, rig.reach, rig.shoulder) = (Vec3::Y * 0.72, 2.6, 0.5);

    let view = app.view_world();
    view.insert_resource(camera);
    view.insert_resource(rig);
    view.resource_mut::<AppControls>().help = [HELP, AppControls::KEYS_HELP].concat();
    let Backdrop { light, sky, .. } = view.resource_mut();
    (light.towards_sun, light.sun) = (Vec3::new(0.48, 0.56, -0.72), Vec3::new(4.2, 3.6, 2.7));
    (light.sky, light.ground) = (Vec3::new(0.46, 0.5, 0.58), Vec3::new(0.54, 0.48, 0.42));
    light.shadow_distance = 12.0;
    *sky = Some(Sky::new(Vec3::new(0.3, 0.6, 1.3), Vec3::new(1.1, 1.25, 1.4), Vec3::splat(0.4)));
    let occlusion = &mut view.resource_mut::<Graphics>().effects.occlusion;
    (occlusion.radius, occlusion.fade_start, occlusion.fade_end) = (0.6, 10.0, 20.0);
    (occlusion.strength, occlusion.blur_passes) = (2.5, 2);

    let switch =
        move |input: Res<RawInput>, mut rig: ResMut<CameraRig>, mut camera: ResMut<Camera>| {
            for _ in 0..input.presses(Key::C) + input.presses(Pad::North) {
                (rig.viewpoint, rig.target, camera.pitch) = match rig.viewpoint {
                    Viewpoint::ThirdPerson => (Viewpoint::FirstPerson, guest, 0.1),
                    Viewpoint::FirstPerson => (Viewpoint::Orbit, middle, 0.4),
                    _ => (Viewpoint::ThirdPerson, guest, 0.24),
                };
            }
            if rig.viewpoint == Viewpoint::Orbit {
                camera.distance = camera.distance.clamp(0.5, ORBIT_REACH);
                let run =
                    (camera.distance * camera.distance - ORBIT_HEADROOM * ORBIT_HEADROOM).max(0.0);
                camera.pitch =
                    camera.pitch.min(maths::atan2(ORBIT_HEADROOM, run.sqrt()).min(FRAC_PI_2));
            }
        };
    app.add_view_system(app_keys).add_view_system(switch.named("switch_camera"));
    app.add_view_system(walk_keys).add_view_system(tune_occlusion);
    sounds(app, clock, radio)
}

fn sounds(app: &mut App, clock: Option<Entity>, radio: Option<Entity>) -> Result<(), Error> {
    let beats =
        [app.sound("builtin:/sounds/room/tick.wav")?, app.sound("builtin:/sounds/room/tock.wav")?];
    let music = app.sound("builtin:/sounds/ui/music.wav")?;
    let (mut voice, mut is_on, mut last_second) = (None, true, 0);
    let play = move |places: Source<Query<&Position3>>,
                     time: Source<Res<Time>>,
                     input: Res<RawInput>,
                     mut audio: ResMut<Audio>| {
        let place = |entity: Option<Entity>| Some(places.get(entity?)?.0);
        let second = (time.tick as f64 * f64::from(time.step)) as usize;
        if std::mem::replace(&mut last_second, second) != second
            && let Some(foot) = place(clock)
        {
            audio.play(
                &beats[second % 2],
                Play::default().at(foot + Vec3::Y * 1.7).within(1.2, 9.0),
            );
        }
        is_on ^= input.presses(Key::M) % 2 == 1;
        if let Some(at) = place(radio).filter(|_| is_on && voice.is_none()) {
            let how = Play::default().on("music").at(at).within(1.0, 12.0).looped().fade_in(0.3);
            voice = Some(audio.play(&music, how));
        }
        voice.take_if(|_| !is_on).into_iter().for_each(|voice| audio.stop(voice, 0.1));
    };
    app.add_view_system(play.named("clock_and_radio"));
    Ok(())
}

fn walk_keys(input: Res<RawInput>, camera: Res<Camera>, mut intents: ResMut<Intents>) {
    let push = |keys: [Key; 2], stick: Pad| {
        f32::from(keys.into_iter().any(|key| input.held(key))).max(input.value(stick))
    };
    let actions = intents.player(0);
    actions.set(
        "move_x",
        push([Key::D, Key::Right], Pad::LeftStickRight)
            - push([Key::A, Key::Left], Pad::LeftStickLeft),
    );
    actions.set(
        "move_y",
        push([Key::W, Key::Up], Pad::LeftStickUp) - push([Key::S, Key::Down], Pad::LeftStickDown),
    );
    actions.set("run", push([Key::ShiftLeft, Key::ShiftRight], Pad::RightTrigger));
    actions.set("yaw", camera.yaw);
}

fn tune_occlusion(
    input: Res<RawInput>,
    mut graphics: ResMut<Graphics>,
    mut canvas: ResMut<Canvas>,
) {
    use Key::*;
    let it = &mut graphics.effects.occlusion;
    let step = |value: f32, [less, more]: [Key; 2], step: f32, most: f32| {
        let steps = input.presses(more) as f32 - input.presses(less) as f32;
        (((value / step).round() + steps) * step).clamp(0.0, most)
    };
    it.radius = step(it.radius, [Digit1, Digit2], 0.1, 3.0).max(0.1);
    it.bias = step(it.bias, [Digit3, Digit4], 0.01, 0.5);
    it.fade_start = step(it.fade_start, [Digit5, Digit6], 1.0, it.fade_end - 1.0);
    it.fade_end = step(it.fade_end, [Digit7, Digit8], 1.0, 99.0).max(it.fade_start + 1.0);
    it.blur_passes = step(it.blur_passes as f32, [Digit9, Digit0], 1.0, 8.0) as u32;
    it.strength = step(it.strength, [O, P], 0.5, 5.0);

    let size =
        Canvas::measure(TEXT_SIZE, "ambient occlusion\n\n\n\n\n\n9 0  blur passes  0.00") + 16.0;
    let corner = canvas.size() - size - 8.0;
    canvas.rect(corner, size, [12, 14, 20, 170]);
    let text = format_args!(
        "ambient occlusion\n1 2  radius       {:.1}\n3 4  bias         {:.2}\n5 6  fade start   {:.0}\n\
         7 8  fade end     {:.0}\n9 0  blur passes  {}\nO P  strength     {:.1}",
        it.radius, it.bias, it.fade_start, it.fade_end, it.blur_passes, it.strength
    );
    canvas.text(corner + 8.0, TEXT_SIZE, [240, 244, 250, 255], text);
}
