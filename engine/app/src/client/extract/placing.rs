//! Finds where each model is in this frame, and what it is playing.

use glam::{Affine3A, Quat, Vec3};
use linefill_ecs::query::{QueryData, QueryFilter};
use linefill_ecs::{Or, QueryState, With, Without};
use linefill_sim::{
    Angle, Animator, Offset2, Offset3, Oscillator2, Oscillator3, Position2, Position3,
    PreviousPosition2, PreviousPosition3, Rotation, Scale, Velocity2, Velocity3,
};

use super::Worlds;
use super::posing::Playing;
use crate::{Assets, Lamp, Look, ModelInstance, Scenery};

macro_rules! still_without {
    ($($mover:ty),*) => {
        /// Scenery that nothing animates, carries or moves.
        pub(super) type Still = (With<Scenery>, $(Without<$mover>),*);
        /// All that is not [`Still`].
        pub(super) type Moving = Or<(Without<Scenery>, $(With<$mover>),*)>;
    };
}
still_without!(Animator, Velocity2, Velocity3, Offset2, Offset3, Oscillator2, Oscillator3);

/// The components that say where an entity is.
pub(super) type Place = (
    Option<(&'static Position2, Option<&'static PreviousPosition2>, Option<&'static Angle>)>,
    Option<(&'static Position3, Option<&'static PreviousPosition3>, Option<&'static Rotation>)>,
    Option<&'static Scale>,
);

/// From an entity's space to the world, `blend` of the way from its previous position.
#[inline]
pub(super) fn to_world(
    (in_plane, in_space, scale): <Place as QueryData>::Item<'_>,
    blend: f32,
) -> Option<Affine3A> {
    let (at, previous, turn) = match (in_space, in_plane) {
        (Some((at, previous, rotation)), _) => {
            (at.0, previous.map(|previous| previous.0), rotation.map(Rotation::unit))
        }
        (None, Some((at, previous, angle))) => {
            let previous = previous.map(|previous| Position2(previous.0).in_space());
            (at.in_space(), previous, angle.map(Angle::in_space))
        }
        (None, None) => return None,
    };
    Some(Affine3A::from_scale_rotation_translation(
        Vec3::splat(scale.unwrap_or_default().0),
        turn.unwrap_or(Quat::IDENTITY),
        previous.map_or(at, |previous| previous.lerp(at, blend)),
    ))
}

type Columns = (&'static ModelInstance, Option<&'static Look>, Place, Option<&'static Animator>);

/// One instance of a model.
pub(super) struct Placed<'a> {
    pub instance: &'a ModelInstance,
    pub look: Option<&'a Look>,
    /// From the model's space to the world.
    pub root: Affine3A,
    /// `None` if it is at rest.
    pub playing: Option<Playing>,
}

/// Finds the instances that pass a filter.
pub(super) struct Placer<F: QueryFilter> {
    queries: [QueryState<Columns, F>; 2],
    lamps: [QueryState<(&'static Lamp, Place)>; 2],
}

impl<F: QueryFilter> Default for Placer<F> {
    fn default() -> Self {
        Self {
            queries: [QueryState::new(), QueryState::new()],
            lamps: [QueryState::new(), QueryState::new()],
        }
    }
}

impl<F: QueryFilter> Placer<F> {
    pub fn visit(&mut self, worlds: Worlds, _: &Assets, mut visit: impl FnMut(Placed)) {
        for (query, (world, blend, lag)) in self.queries.iter_mut().zip(worlds) {
            for (instance, look, place, animator) in query.read(world) {
                let Some(place) = to_world(place, blend) else { continue };
                let playing = animator.map(|animator| Playing::new(animator, lag));
                visit(Placed { instance, look, root: instance.within(place), playing });
            }
        }
    }

    /// Gives every lamp, whatever the filter, with the transform from its space to the world.
    pub fn visit_lamps(
        &mut self,
        worlds: Worlds,
        _: &Assets,
        mut visit: impl FnMut(&Lamp, Affine3A),
    ) {
        for (query, (world, blend, _)) in self.lamps.iter_mut().zip(worlds) {
            for (lamp, place) in query.read(world) {
                if let Some(place) = to_world(place, blend) {
                    visit(lamp, place);
                }
            }
        }
    }
}
