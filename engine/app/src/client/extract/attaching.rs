//! Finds where an entity is when it hangs on a joint, by posing whatever carries it.
//!
//! The carrier is the entity's parent. So there is no cycle, and no carrier is dead: the world
//! refuses the one, and despawns children with the other.

use glam::{Affine3A, Vec3};
use linefill_ecs::reflect::ReflectError;
use linefill_ecs::{Entity, World};
use linefill_sim::{
    Angle, Animator, Attached, Offset3, Position2, Position3, PreviousPosition2, PreviousPosition3,
    Rotation, Scale, StateAnimator, Symbol,
};

use super::placing::to_world;
use super::posing::{Cursors, Mixtures, Playing, Poser};
use crate::{Assets, ModelInstance};

/// Whatever hangs from more than this many attachments is not drawn.
const LONGEST_CHAIN: usize = 16;
const MOST_WARNINGS: usize = 16;

/// A world, how far the frame is through its last step, and how many seconds behind that is.
type Moment<'a> = (&'a World, f32, f32);

#[derive(Default)]
pub(super) struct Attacher {
    pub mixtures: Mixtures,
    poser: Poser,
    /// The joints that have been reported missing.
    missing: Vec<Symbol>,
}

impl Attacher {
    pub fn playing(&mut self, (world, blend, lag): Moment, entity: Entity) -> Option<Playing> {
        match world.get::<StateAnimator>(entity) {
            Some(animator) => self.mixtures.playing(animator, blend),
            None => world.get::<Animator>(entity).map(|animator| Playing::new(animator, lag)),
        }
    }

    /// From an entity's space to the world. One that has no parent is where its own position says.
    pub fn place(&mut self, moment: Moment, assets: &Assets, entity: Entity) -> Option<Affine3A> {
        self.follow(moment, assets, entity, LONGEST_CHAIN)
    }

    fn follow(
        &mut self,
        moment: Moment,
        assets: &Assets,
        entity: Entity,
        links: usize,
    ) -> Option<Affine3A> {
        let (world, blend, _) = moment;
        let parent = world.hierarchy().parent(entity).filter(|_| hangs(world, entity));
        let Some(parent) = parent else { return own_place(world, entity, blend) };
        let links = links.checked_sub(1).filter(|_| world.is_enabled(parent))?;
        let carrier = self.follow(moment, assets, parent, links)?;
        let Some(attached) = world.get::<Attached>(entity) else {
            let &Offset3 { position, rotation, scale } = world.get::<Offset3>(entity)?;
            let (scale, rotation) = (Vec3::splat(scale), Rotation(rotation).unit());
            return Some(
                carrier * Affine3A::from_scale_rotation_translation(scale, rotation, position),
            );
        };
        let joint = self.joint(moment, assets, (parent, carrier), &attached.joint);
        Some(joint.unwrap_or(carrier) * attached.offset())
    }

    fn joint(
        &mut self,
        moment: Moment,
        assets: &Assets,
        (parent, place): (Entity, Affine3A),
        name: &Symbol,
    ) -> Option<Affine3A> {
        let (world, tier) = (moment.0, moment.0.tier());
        let instance = world.get::<ModelInstance>(parent).filter(|_| !name.is_empty())?;
        let model = &*assets.stock.models.get(instance.model.0)?.data;
        let names = model.joint_names().iter().map(String::as_str);
        let Some(joint) = names.clone().position(|known| known == &**name) else {
            if self.missing.len() < MOST_WARNINGS && !self.missing.contains(name) {
                self.missing.push(*name);
                let mistake =
                    ReflectError::unknown("joint", name, names.filter(|it| !it.is_empty()));
                crate::say!(
                    "warning: {}: something is attached to an {mistake}",
                    model.file().display()
                );
            }
            return None;
        };
        let root = instance.within(place);
        let palette = match self.playing(moment, parent) {
            Some(playing) => self.poser.pose(tier, model, &playing, &mut Cursors::default(), root),
            None => self.poser.at_rest(tier, model, root),
        };
        Some(Affine3A::from_mat4(palette.joint(joint)))
    }
}

/// Whether an entity is attached, or follows by offsets one that is.
pub(super) fn hangs(world: &World, entity: Entity) -> bool {
    let leader =
        |&child: &Entity| world.hierarchy().parent(child).filter(|_| world.has::<Offset3>(child));
    std::iter::successors(Some(entity), leader)
        .take(LONGEST_CHAIN)
        .any(|it| world.has::<Attached>(it))
}

fn own_place(world: &World, entity: Entity, blend: f32) -> Option<Affine3A> {
    let in_plane = world
        .get::<Position2>(entity)
        .map(|at| (at, world.get::<PreviousPosition2>(entity), world.get::<Angle>(entity)));
    let in_space = world
        .get::<Position3>(entity)
        .map(|at| (at, world.get::<PreviousPosition3>(entity), world.get::<Rotation>(entity)));
    to_world((in_plane, in_space, world.get::<Scale>(entity)), blend)
}
