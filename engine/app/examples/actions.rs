//! Keys become named actions, which are all that the rules see. So any run can be recorded:
//! try `-- --record run.rec`, steer with the arrows, then `-- --replay run.rec`.

use linefill::prelude::*;

fn keys(input: Res<RawInput>, mut intents: ResMut<Intents>) {
    let axis = |less, more| f32::from(input.held(more)) - f32::from(input.held(less));
    let actions = intents.player(0);
    actions.set("move_x", axis(Key::Left, Key::Right)).set("move_y", axis(Key::Down, Key::Up));
    actions.set("dash", input.held(Key::Space));
}

fn steer(mut heroes: Query<&mut Velocity2>, inputs: Res<Inputs>) {
    let player = inputs.player(0);
    let push =
        player.direction("move_x", "move_y") * if player.pressed("dash") { 40.0 } else { 1.0 };
    heroes.for_each(|mut velocity| velocity.0 = velocity.0 * 0.9 + push);
}

fn main() -> Result<(), linefill::Error> {
    let mut app = App::from_args("actions")?;
    let motion = (Position2::default(), PreviousPosition2::default(), Velocity2::default());
    app.world().spawn((Sprite::default().with_tint([90, 200, 255, 255]), motion));
    app.add_view_system(keys).add_system(steer);
    print!("{}", app.run()?);
    Ok(())
}
