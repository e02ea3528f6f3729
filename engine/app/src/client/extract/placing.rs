//! Finds where each model is in this frame, and what it is playing.

use glam::{Affine3A, Quat, Vec3};
use linefill_ecs::query::{QueryData, QueryFilter};
use linefill_ecs::{Entity, Or, QueryState, With, Without};
use linefill_sim::{
    Angle, Animator, Attached, Offset2, Offset3, Oscillator2, Oscillator3, Position2, Position3,
    PreviousPosition2, PreviousPosition3, Rotation, Scale, StateAnimator, Velocity2, Velocity3,
};

use super::attaching::{Attacher, hangs};
use super::posing::Playing;
use super::{Worlds, mistakes};
use crate::client::CameraRig;
use crate::{Assets, Lamp, Look, ModelInstance, Scenery};

macro_rules! still_without {
    ($($mover:ty),*) => {
        /// Scenery that nothing animates, carries or moves.
        pub(super) type Still = (With<Scenery>, $(Without<$mover>),*);
        /// All that is not [`Still`].
        pub(super) type Moving = Or<(Without<Scenery>, $(With<$mover>),*)>;
    };
}
still_without!(
    Animator,
    StateAnimator,
    Attached,
    Velocity2,
    Velocity3,
    Offset2,
    Offset3,
    Oscillator2,
    Oscillator3
);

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

type Columns = (
    Entity,
    &'static ModelInstance,
    Option<&'static Look>,
    Place,
    Option<&'static Animator>,
    Option<&'static Offset3>,
);

/// One instance of a model.
pub(super) struct Placed<'a> {
    pub instance: &'a ModelInstance,
    pub look: Option<&'a Look>,
    /// From the model's space to the world.
    pub root: Affine3A,
    /// `None` if it is at rest.
    pub playing: Option<Playing>,
}

/// Those that need more than their own row. They have their own query, so a crowd pays nothing.
type Intricate = Or<(With<StateAnimator>, With<Attached>)>;
type Plain = (Without<StateAnimator>, Without<Attached>);
type IntricateColumns =
    (Entity, &'static ModelInstance, Option<&'static Look>, Option<&'static StateAnimator>);
type LampColumns =
    (Entity, &'static Lamp, Place, Option<&'static Attached>, Option<&'static Offset3>);

/// Finds the instances that pass a filter.
pub(super) struct Placer<F: QueryFilter> {
    plain: [QueryState<Columns, (F, Plain)>; 2],
    intricate: [QueryState<IntricateColumns, (F, Intricate)>; 2],
    lamps: [QueryState<LampColumns>; 2],
    attacher: Attacher,
}

impl<F: QueryFilter> Default for Placer<F> {
    fn default() -> Self {
        let (plain, intricate, lamps, attacher) = Default::default();
        Self { plain, intricate, lamps, attacher }
    }
}

impl<F: QueryFilter> Placer<F> {
    pub fn visit(&mut self, worlds: Worlds, assets: &Assets, mut visit: impl FnMut(Placed)) {
        self.attacher.mixtures.rewind();
        // The simulation's world comes first, and the view's second.
        let hidden = [worlds[1].0.get_resource::<CameraRig>().and_then(CameraRig::hidden), None];
        for (index, moment @ (world, blend, lag)) in worlds.into_iter().enumerate() {
            let is_shown = |entity| Some(entity) != hidden[index];
            let plain = self.plain[index].read(world).into_iter();
            for (entity, instance, look, place, animator, offset) in
                plain.filter(|row| is_shown(row.0))
            {
                let place = match offset.is_some() && hangs(world, entity) {
                    true => self.attacher.place(moment, assets, entity),
                    false => to_world(place, blend),
                };
                let Some(place) = place else { continue };
                let playing = animator.map(|animator| Playing::new(animator, lag));
                visit(Placed { instance, look, root: instance.within(place), playing });
            }
            let intricate = self.intricate[index].read(world).into_iter();
            for (entity, instance, look, animator) in intricate.filter(|row| is_shown(row.0)) {
                if let Some((animator, model)) =
                    animator.zip(assets.stock.models.get(instance.model.0))
                {
                    mistakes::check_animator(animator, &model.data);
                }
                let Some(place) = self.attacher.place(moment, assets, entity) else { continue };
                let playing = self.attacher.playing(moment, entity);
                visit(Placed { instance, look, root: instance.within(place), playing });
            }
        }
    }

    /// Gives every lamp, whatever the filter, with the transform from its space to the world.
    pub fn visit_lamps(
        &mut self,
        worlds: Worlds,
        assets: &Assets,
        mut visit: impl FnMut(&Lamp, Affine3A),
    ) {
        for (query, moment @ (world, blend, _)) in self.lamps.iter_mut().zip(worlds) {
            for (entity, lamp, place, attached, offset) in query.read(world) {
                let is_led = attached.is_some() || offset.is_some();
                let place = match is_led && hangs(world, entity) {
                    true => self.attacher.place(moment, assets, entity),
                    false => to_world(place, blend),
                };
                mistakes::check_lamp(lamp, is_led || place.is_some());
                if let Some(place) = place {
                    visit(lamp, place);
                }
            }
        }
    }
}
