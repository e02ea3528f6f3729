//! How the demos look: cameras, ground, shadows and ripples.

mod ground;
mod layouts;
mod marks;
pub mod playground;
mod room;
pub mod sandbox;

use linefill::Error;
use linefill::client::{Sky, orbit_controls};
use linefill::prelude::*;

use crate::Demo;
use crate::rules::Arena;

pub fn set_up(demo: Demo, app: &mut App) -> Result<(), Error> {
    if demo == Demo::Room {
        return room::set_up(app);
    }
    let radius = app.world().resource::<Arena>().radius;
    let (mut camera, mut backdrop) = (Camera::default(), Backdrop::default());
    match demo {
        Demo::Swarm => {
            (camera.pitch, camera.focus) = (0.5, Vec3::new(radius * 0.13, 0.0, radius * 0.16));
            camera = camera.showing((radius * 1.4).min(13.0));
            backdrop.color = [2, 5, 12, 255];
            ground::pond(app, radius);
            marks::shadows(app)?;
            marks::ripples(app)?;
        }
        Demo::Quads => {
            (camera.pitch, camera.focus) = (0.95, Vec3::Z * radius * 0.1);
            camera = camera.showing(radius * 1.25);
            backdrop.color = [3, 3, 10, 255];
        }
        Demo::Crowd => {
            (camera.pitch, camera.focus) = (0.42, Vec3::new(0.0, 1.0, radius * 0.4));
            camera = camera.showing((radius * 1.4).min(17.0));
            backdrop.color = [22, 28, 42, 255];
            ground::paving(app, radius);
            marks::shadows(app)?;
        }
        Demo::Layouts => {
            camera.focus = Vec3::new(radius * 1.3, 0.0, radius * -0.35);
            camera = camera.showing(radius * 3.0);
            backdrop.color = [10, 13, 22, 255];
            layouts::set_up(app);
        }
        Demo::Pyramid => {
            camera.focus = Position2(Vec2::Y * radius * 0.95).in_space();
            camera = camera.showing(radius * 2.25 + 6.0);
            backdrop.color = [14, 18, 30, 255];
        }
        Demo::Pile => {
            (camera.pitch, camera.yaw, camera.focus) = (0.55, 0.5, Vec3::Y * radius * -0.1);
            camera = camera.showing(radius * 2.5);
            backdrop.light.towards_sun = Vec3::new(-0.6, 0.8, 0.45);
            backdrop.color = [14, 18, 30, 255];
        }
        Demo::Lights => {
            (camera.pitch, camera.yaw, camera.focus) = (0.3, 0.95, Vec3::new(0.0, 0.7, -0.6));
            camera = camera.showing(8.2);
            let night = Vec3::new(0.012, 0.012, 0.03);
            backdrop.sky = Some(Sky::new(night * 0.1, night, night * 0.3));
            app.view_world().resource_mut::<Graphics>().effects.bloom = 0.8;
            let light = &mut backdrop.light;
            (light.sun, light.shadow_distance) = (Vec3::new(0.02, 0.026, 0.05), 0.0);
            (light.sky, light.ground) = (Vec3::new(0.01, 0.012, 0.024), Vec3::splat(0.012));
        }
        Demo::Playground | Demo::Room => {}
    }
    let help = match demo {
        Demo::Layouts => layouts::HELP,
        Demo::Pyramid | Demo::Pile => {
            app.add_view_system(throw_key);
            "\nL: throw a ball"
        }
        _ => "",
    };
    let view = app.view_world();
    // Their ground is sprites, which take no shade.
    if matches!(demo, Demo::Swarm | Demo::Crowd) {
        backdrop.light.shadow_distance = 0.0;
        let effects = &mut view.resource_mut::<Graphics>().effects;
        (effects.occlusion.strength, effects.bloom) = (0.0, 0.0);
    }
    view.insert_resource(camera);
    view.insert_resource(backdrop);
    view.resource_mut::<AppControls>().help = [AppControls::ORBIT_HELP, help].concat();
    app.add_view_system(orbit_controls);
    Ok(())
}

fn throw_key(input: Res<RawInput>, mut intents: ResMut<Intents>) {
    intents.player(0).set("throw", input.held(Key::L));
}
