//! Shows how each oscillator will move: a translucent copy that goes its way, and the end of that way.

use linefill::client::workbench::Piece;
use linefill::glam::Affine3A;
use linefill::prelude::*;

use super::marks::{Color, Marks};
use super::overlays::nearest;
use crate::scene::{Place, Scene};

const MOST: usize = 64;
const MOST_PARTS: usize = 32;
const GHOST: Color = [190, 240, 255, 34];
const WAY: Color = [190, 240, 255, 170];

/// Marks the view's copy of a model or a sprite.
#[derive(Component)]
#[reflect(name = "EditorGhost")]
pub struct Ghost;

/// Where the game has an oscillator at a tick, at home, and at its far end.
fn stops(world: &World, entity: Entity, tick: u64) -> Option<[Vec3; 3]> {
    let step = world.resource::<Time>().step;
    macro_rules! stops {
        ($oscillator:ty, $position:ty, $in_space:expr) => {
            world.get::<$oscillator>(entity).copied().and_then(|mut it| {
                it.home = it.home.or(Some(world.get::<$position>(entity)?.0));
                let [start, leg] = [-f64::from(it.head_start), 0.5 / f64::from(it.frequency)];
                Some(
                    [it.position_at_tick(tick, step), it.position(start), it.position(start + leg)]
                        .map($in_space),
                )
            })
        };
    }
    let stops = stops!(Oscillator3, Position3, |at| at)
        .or_else(|| stops!(Oscillator2, Position2, |at| Position2(at).in_space()));
    stops.filter(|all| all.iter().all(|at| at.is_finite()))
}

/// Returns whether there are any. Those of models and sprites are entities of the view, which last a frame.
pub fn show(scene: &mut Scene, focus: Vec3, tick: u64, marks: &mut Marks) -> bool {
    let all = nearest::<Or<(With<Oscillator2>, With<Oscillator3>)>>(scene.world(), focus, MOST);
    for &(root, at) in &all {
        let Some([now, home, end]) = stops(scene.world(), root, tick) else { continue };
        marks.line([home, end], 1.5, WAY);
        let parts = Vec::from_iter(scene.world().hierarchy().descendants(root).take(MOST_PARTS));
        for entity in parts.into_iter().chain([root]) {
            let shifted =
                |piece: Piece<'_>, to: Vec3| Affine3A::from_translation(to - at) * piece.place;
            let has_copy = copy(&mut scene.app, entity, now - at);
            let mut draw = |piece: Piece| {
                marks.outline(&Piece { place: shifted(piece, end), ..piece }, 1.0, WAY);
                if !has_copy {
                    marks.fill(&Piece { place: shifted(piece, now), ..piece }, GHOST);
                }
            };
            match has_copy {
                true => scene.bodies.visible(&scene.app, entity, |piece, _| draw(piece)),
                false => scene.bodies.colliders(
                    linefill::client::workbench::look_into(&scene.app).0,
                    entity,
                    draw,
                ),
            }
        }
    }
    !all.is_empty()
}

/// Spawns a translucent copy of an entity's model or sprite, if it has one.
fn copy(app: &mut App, entity: Entity, shift: Vec3) -> bool {
    let world = app.world();
    let (model, sprite) = (
        world.get::<ModelInstance>(entity).copied(),
        world.get::<Sprite>(entity).map(|it| Sprite::clone(&it)),
    );
    let (angle, Some(Place { at, turn, scale, is_flat })) =
        (world.get::<Angle>(entity), Place::of(world, entity))
    else {
        return false;
    };
    let (view, at, faded) =
        (app.view_world(), at + shift, |[red, green, blue, _]: Color| [red, green, blue, 110]);
    let ghost = view.spawn((Ghost, Scale(scale)));
    match is_flat {
        true => view.insert(ghost, Position2(Vec2::new(at.x, -at.z))),
        false => view.insert(ghost, (Position3(at), Rotation(turn))),
    };
    angle.into_iter().for_each(|angle| _ = view.insert(ghost, angle));
    if let Some(mut model) = model {
        model.tint = faded(model.tint);
        view.insert(ghost, model);
    }
    sprite.iter().for_each(|it| {
        _ = view.insert(ghost, it.with_tint(faded(it.tint())).with_translucent(true))
    });
    model.is_some() || sprite.is_some()
}

#[cfg(test)]
mod tests {
    use linefill::sim::Simulation;

    use super::*;

    #[test]
    fn a_ghost_is_where_the_simulation_takes_its_platform() {
        let mut oscillator = Oscillator3::new(Vec3::new(3.0, 0.0, 4.0), 10.0, 0.4);
        (oscillator.wait, oscillator.cooldown, oscillator.head_start) = (0.5, 0.25, 0.7);
        let [mut edited, mut played] = [(); 2].map(|()| Simulation::new());
        let [platform, _] =
            [&mut edited, &mut played].map(|it| it.world.spawn((Position3(Vec3::ONE), oscillator)));
        for tick in 1..300 {
            played.tick(&[]);
            let [now, home, end] = stops(&edited.world, platform, tick).unwrap();
            assert_eq!(now, played.world.get::<Position3>(platform).unwrap().0);
            assert!(
                home.distance(Vec3::ONE) < 1e-4 && end.distance(Vec3::new(7.0, 1.0, 9.0)) < 1e-4
            );
        }
    }
}
