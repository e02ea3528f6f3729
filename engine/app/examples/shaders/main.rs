//! A material and a post pass of one's own, in WGSL. Run it with `--features wgsl`.

use linefill::client::{Sky, orbit_controls};
use linefill::prelude::*;
use linefill_assets::HUMANOID;

fn main() -> Result<(), linefill::Error> {
    let mut app = App::from_args("shaders")?;
    let hologram = app.add_material("hologram.wgsl", include_str!("hologram.wgsl"))?;
    let ink = app.add_post_pass("ink.wgsl", include_str!("ink.wgsl"))?;

    let figure = ModelInstance::new(app.assets().model_from_bytes(HUMANOID.name, HUMANOID.bytes)?);
    for (x, look) in
        [(-0.7, Look::default()), (0.7, Look::default().with_material(hologram, [0.3, 0.2]))]
    {
        app.world().spawn((figure, look, Position3(Vec3::X * x)));
    }
    let floor = Collider3::new(Shape3::Box { size: Vec3::new(4.0, 0.2, 3.0) });
    app.world().spawn((
        Colliders3(vec![floor]),
        Painted([170, 160, 150]),
        Position3(Vec3::Y * -0.1),
    ));

    let view = app.view_world();
    view.resource_mut::<Graphics>().set_post_pass(ink, Some([2.0, 0.0, 0.0, 0.0]));
    view.resource_mut::<Backdrop>().sky = Some(Sky::default());
    let camera = view.resource_mut::<Camera>();
    (camera.focus, camera.distance, camera.yaw, camera.pitch) = (Vec3::Y * 0.8, 4.5, -0.4, 0.2);
    app.add_view_system(orbit_controls);
    print!("{}", app.run()?);
    Ok(())
}
