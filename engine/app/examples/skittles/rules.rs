//! The simulation. It sees only the player's actions, so any game can be replayed.

use std::path::Path;

use linefill::prelude::*;

const BALLS: u32 = 3;
const ROLL_SECONDS: f32 = 4.0;

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Title,
    Playing,
    Results,
}

#[derive(Resource, Default)]
pub struct Game {
    pub score: u32,
    pub balls_left: u32,
    /// From 0 to 1.
    pub power: f32,
    /// The seconds since the ball was let go.
    pub rolled: Option<f32>,
}

#[derive(Resource)]
struct PinKit {
    model: ModelInstance,
    collider: Collider3,
}

#[derive(Component)]
struct Pin {
    spot: Vec3,
}

#[derive(Component)]
struct Ball;

pub fn add(app: &mut App, pin_file: &Path) -> Result<(), linefill::Error> {
    let id = app.assets().model(pin_file)?;
    let data = app.assets().model_data(id);
    let model = ModelInstance::new(id).fitted(data, 0.6);
    let collider = model.box_collider(data);

    let world = app.world();
    world.insert_resource(PinKit { model, collider });
    world.insert_resource(Game::default());
    world.insert_resource(State::new(Screen::Title));
    let lane = Colliders3::from(Shape3::Box { size: Vec3::new(3.0, 0.4, 11.0) });
    world.spawn((lane, Position3(Vec3::new(0.0, -0.2, -4.0)), Painted([190, 140, 85])));

    app.add_system(rack.on_enter(Screen::Title));
    app.add_system(rack.on_enter(Screen::Playing));
    app.add_system(start.run_if(!in_state(Screen::Playing)));
    app.add_system(bowl.run_if(in_state(Screen::Playing)));
    app.add_system(count.run_if(in_state(Screen::Playing)));
    Ok(())
}

fn rack(mut commands: Commands, kit: Res<PinKit>, screen: Res<State<Screen>>) {
    let scope = || Scoped(*screen.current());
    for row in 0..4 {
        for place in 0..=row {
            let (x, z) = (place as f32 - row as f32 / 2.0, -11.0 - row as f32);
            let body = (RigidBody::default(), Colliders3::from(kit.collider.clone()));
            let spot = Vec3::new(x, 0.0, z) * 0.6;
            commands.spawn((Pin { spot }, scope(), kit.model, body, Position3(spot)));
        }
    }

    let mut sphere = Collider3::new(Shape3::Sphere { radius: 0.25 });
    sphere.density = 20.0;
    let mut body = RigidBody::default();
    body.fast = true;
    let body = (body, Colliders3::from(sphere), Position3(Vec3::new(-1.0, 0.25, 0.0)));
    commands.spawn((Ball, scope(), body, Painted([200, 50, 60])));
}

fn start(inputs: Res<Inputs>, mut game: ResMut<Game>, mut screen: ResMut<State<Screen>>) {
    if inputs.player(0).pressed("start") {
        *game = Game { balls_left: BALLS, ..Game::default() };
        screen.set(Screen::Playing);
    }
}

fn bowl(
    mut balls: Query<(&mut Position3, &mut Velocity3), With<Ball>>,
    mut game: ResMut<Game>,
    inputs: Res<Inputs>,
    time: Res<Time>,
) {
    if game.rolled.is_some() {
        return;
    }
    let player = inputs.player(0);
    for (mut position, mut velocity) in &mut balls {
        let x = position.0.x + player.axis("left", "right") * 1.5 * time.step;
        position.0.x = x.clamp(-1.2, 1.2);
        if player.held("bowl") {
            game.power = (game.power + time.step) % 1.0;
        } else if player.released("bowl") {
            velocity.0 = Vec3::NEG_Z * (4.0 + 10.0 * game.power);
            game.rolled = Some(0.0);
        }
    }
}

fn count(
    pins: Query<(&Pin, &Position3, &Rotation)>,
    mut game: ResMut<Game>,
    mut screen: ResMut<State<Screen>>,
    time: Res<Time>,
) {
    let Some(rolled) = &mut game.rolled else { return };
    *rolled += time.step;
    if *rolled < ROLL_SECONDS {
        return;
    }
    for (pin, position, rotation) in &pins {
        let is_down = (rotation.0 * Vec3::Y).y < 0.9 || position.0.distance(pin.spot) > 0.2;
        game.score += u32::from(is_down);
    }
    (game.balls_left, game.power, game.rolled) = (game.balls_left - 1, 0.0, None);
    screen.set(if game.balls_left > 0 { Screen::Playing } else { Screen::Results });
}
