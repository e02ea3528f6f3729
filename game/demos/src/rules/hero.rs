//! What a steered character can do in a level: run, jump, dash, swing, carry, throw and be sent away.

use linefill::prelude::*;

use super::sandbox::Steered;

/// The hook's aim, for a character that faces +x.
const AIM: Vec2 = Vec2::new(1.0, 1.2);
/// The direction of a throw, likewise.
const THROW: Vec2 = Vec2::new(0.9, 0.44);

/// Lets a steered character in the plane pick up a dynamic body, and throw it.
#[derive(Component, Clone)]
pub struct Hands {
    /// How far from its middle it can take something, and the most kilograms.
    reach: f32,
    strength: f32,
    /// How fast it throws.
    speed: f32,
    pub held: Option<Entity>,
}

impl Default for Hands {
    fn default() -> Self {
        Self { reach: 1.4, strength: 30.0, speed: 12.0, held: None }
    }
}

/// Sends whatever enters this entity's trigger to a place in the plane, at rest.
#[derive(Component, Clone, Copy)]
struct Portal(Vec2);

pub fn set_up(app: &mut App) {
    let is_played = |all: Query<Entity, Or<(With<Character2>, With<Character3>)>>| !all.is_empty();
    app.add_system(control.run_if(is_played)).add_system(handle.run_if(is_played));
    app.add_system(send_away.in_phase(Phase::LATE).run_if(on_event::<Touch>()));
}

fn control(
    mut in_plane: Query<(&Steered, &mut Character2)>,
    mut in_space: Query<(&Steered, &mut Character3)>,
    (inputs, rules): (Res<Inputs>, Res<PhysicsRules>),
) {
    let buttons = |player| {
        let input = inputs.player(player);
        (input.pressed("jump"), input.pressed("dash"), input.held("hook"))
    };
    for (steered, character) in &mut in_plane {
        let input = inputs.player(steered.player);
        (character.jump, character.dash, character.hook) = buttons(steered.player);
        character.walk = input.direction("move_x", "move_y");
        if rules.gravity.truncate() != Vec2::ZERO {
            character.walk = Vec2::X * input.value("move_x").clamp(-1.0, 1.0);
            character.jump |= input.pressed("move_y") && input.value("move_y") > 0.0;
        }
        let ahead = if character.walk.x == 0.0 { character.aim.x } else { character.walk.x };
        character.aim = AIM * Vec2::new(ahead.signum(), 1.0);
    }
    for (steered, character) in &mut in_space {
        (character.jump, character.dash, character.hook) = buttons(steered.player);
        character.walk =
            Position2(inputs.player(steered.player).direction("move_x", "move_y")).in_space();
        if let Some(ahead) = character.walk.try_normalize() {
            character.aim = ahead * AIM.x + Vec3::Y * AIM.y;
        }
    }
}

/// What is carried is switched out of the simulation, and held over the head.
fn handle(
    mut heroes: Query<(&Steered, &Character2, &Position2, &mut Hands)>,
    mut things: Query<(&mut RigidBody, &mut Position2, &mut Velocity2), Without<Hands>>,
    (inputs, physics, time): (Res<Inputs>, Res<Physics2>, Res<Time>),
) {
    for (steered, character, at, hands) in &mut heroes {
        let mut is_asked = inputs.player(steered.player).pressed("throw");
        if is_asked && hands.held.is_none() {
            let reach = Shape2::Circle { radius: hands.reach };
            physics.overlaps(&reach, (at.0, 0.0), Filter::ALL, |hit| {
                let is_loose =
                    things.get_mut(hit.entity).is_some_and(|it| it.0.kind == BodyKind::Dynamic);
                if is_loose && physics.mass(hit.entity) <= Some(hands.strength) {
                    hands.held.get_or_insert(hit.entity);
                }
            });
            is_asked = false;
        }
        let Some((mut body, mut position, mut velocity)) =
            hands.held.and_then(|it| things.get_mut(it))
        else {
            hands.held = None;
            continue;
        };
        let overhead = Vec2::Y * (character.gait.half_length + character.gait.radius + 0.6);
        position.0 = at.0 + overhead + character.velocity * time.step;
        velocity.0 =
            character.velocity + THROW * Vec2::new(character.aim.x.signum(), 1.0) * hands.speed;
        if body.simulated != is_asked {
            body.simulated = is_asked;
        }
        hands.held = hands.held.filter(|_| !is_asked);
    }
}

fn send_away(
    mut touches: EventReader<Touch>,
    portals: Query<&Portal>,
    mut all: Query<(
        &mut Position2,
        &mut PreviousPosition2,
        Option<&mut Velocity2>,
        Option<&mut Character2>,
    )>,
) {
    for touch in touches.read().filter(|touch| touch.kind == TouchKind::Entered) {
        let [portal, traveller] = touch.entities;
        let Some((portal, found)) = portals.get(portal).zip(all.get_mut(traveller)) else {
            continue;
        };
        let (mut position, mut previous, velocity, character) = found;
        (position.0, previous.0) = (portal.0, portal.0);
        velocity.into_iter().for_each(|mut velocity| velocity.0 = Vec2::ZERO);
        character.into_iter().for_each(|it| *it = Character2::new(std::mem::take(&mut it.gait)));
    }
}
