//! A character who goes through its states, strikes as it runs, and says when its feet land.

use linefill::prelude::*;
use linefill_assets::{HUMANOID, HUMANOID_ANIMATIONS, HUMANOID_GRIP, HUMANOID_HAND};

const ROUTINE: [&str; 6] = ["idle", "walk", "run", "strafe_left", "strafe_right", "victory"];

fn act(mut animators: Query<&mut StateAnimator>, time: Res<Time>) {
    for animator in &mut animators {
        animator.play(ROUTINE[(time.tick / 120) as usize % ROUTINE.len()]);
        if animator.state() == "run" && time.tick % 60 == 10 {
            animator.play("upper_attack");
        }
    }
}

fn listen(mut events: EventReader<AnimationEvent>, time: Res<Time>) {
    for event in events.read() {
        println!("tick {}: {} in {}", time.tick, event.name, event.state);
    }
}

fn main() -> Result<(), linefill::Error> {
    let mut app = App::from_args("animation")?;
    for asset in [HUMANOID, HUMANOID_ANIMATIONS] {
        app.assets().embed(asset.name, asset.bytes);
    }
    let (model, animations) = app.assets().character("builtin:/models/humanoid.json")?;
    let hero = (ModelInstance::new(model), StateAnimator::new(&animations), Position3::default());
    let hero = app.world().spawn(hero);

    // Any model can be held. This one is a golden figurine, which glows.
    let mut figurine = ModelInstance::new(model);
    (figurine.scale, figurine.tint) = (0.25, [255, 200, 60, 255]);
    let grip = Attached::to(HUMANOID_HAND).at(HUMANOID_GRIP).turned(Quat::from_rotation_x(1.57));
    app.world().spawn_child(hero, (figurine, Lamp::point([255, 190, 110], 0.3, 4.0), grip));

    let camera = app.view_world().resource_mut::<Camera>();
    (camera.focus, camera.yaw, camera.pitch) = (Vec3::Y, -0.7, 0.2);
    *camera = camera.showing(3.0);
    app.add_system(act).add_system(listen);
    print!("{}", app.run()?);
    Ok(())
}
