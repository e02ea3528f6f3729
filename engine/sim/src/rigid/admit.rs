//! Builds, rebuilds, switches off or refuses the body of one entity.

use glam::Vec4;
use linefill_ecs::reflect::StateHasher;
use linefill_ecs::{Entity, Reflect, World};
use linefill_physics::{BodyId, Collider, Layer, Scene, Shape};

use super::character::Walks;
use super::collider::Parts;
use super::links::{FACING, Link, POSITION, Role, SPIN, VELOCITY, same};
use super::space::{Packed, Space};
use super::sync::write;
use crate::{BodyKind, Gait, Physics, PhysicsRules, RigidBody};

/// All that a body is built from.
struct Description<'w, V: Space> {
    role: Role,
    is_placed: bool,
    body: RigidBody,
    colliders: Option<&'w V::Colliders>,
    gait: Option<&'w Gait>,
    kinematics: [Vec4; 4],
}

impl<'w, V: Space> Description<'w, V> {
    fn of(world: &'w World, entity: Entity) -> Self {
        fn packed<T: Packed>(world: &World, entity: Entity) -> Vec4 {
            world.get::<T>(entity).unwrap_or_default().pack()
        }
        let (rigid, colliders) =
            (world.get::<RigidBody>(entity), world.get::<V::Colliders>(entity));
        let gait = world.get::<V::Character>(entity).map(Walks::gait);
        let (is_placed, oscillates) =
            (world.has::<V::Position>(entity), world.has::<V::Oscillator>(entity));
        let role = Role::new([
            world.has::<V::Offset>(entity),
            is_placed,
            rigid.is_some(),
            colliders.is_some(),
            oscillates,
            gait.is_some(),
        ]);
        let mut body = rigid.copied().unwrap_or(RigidBody::new(BodyKind::Static));
        if oscillates || gait.is_some() {
            body.kind = BodyKind::Kinematic;
        }
        // A character stays upright whichever way it faces, and only its mover moves it.
        let mut kinematics = [Vec4::ZERO, V::Facing::default().pack(), Vec4::ZERO, Vec4::ZERO];
        kinematics[POSITION] = packed::<V::Position>(world, entity);
        if gait.is_none() {
            kinematics[FACING] = packed::<V::Facing>(world, entity);
            kinematics[VELOCITY] = packed::<V::Velocity>(world, entity);
            kinematics[SPIN] = packed::<V::Spin>(world, entity);
        }
        Self { role, is_placed, body, colliders, gait, kinematics }
    }

    /// The name of each collider's layer, a character's capsule first.
    fn layers(&self) -> impl Iterator<Item = &'w str> {
        let own = self.gait.map(|gait| gait.layer.as_str());
        own.into_iter().chain(self.colliders.into_iter().flat_map(Parts::layers))
    }

    fn fingerprint(&self, rules: &PhysicsRules) -> u64 {
        let mut hasher = StateHasher::new();
        (self.role, self.body).hash_state(&mut hasher);
        self.colliders.iter().for_each(|colliders| colliders.hash_state(&mut hasher));
        self.gait.iter().for_each(|gait| gait.hash_state(&mut hasher));
        for name in self.layers() {
            rules.find_layer(name).map(Layer::number).hash_state(&mut hasher);
        }
        hasher.finish()
    }

    /// Adds the body to a scene, or gives the one that it has a new form.
    fn build<const D: usize>(
        &self,
        (scene, rules): (&mut Scene<D>, &PhysicsRules),
        link: &mut Link,
    ) -> Result<BodyId, String> {
        if !self.is_placed {
            return Err(format!("a body needs a {}", V::Position::NAME));
        }
        let is_free = !matches!(self.body.kind, BodyKind::Static | BodyKind::Kinematic);
        if self.role.has_offset() && (is_free || self.role.is_character() || self.role.oscillates())
        {
            let offset = V::Offset::NAME;
            return Err(format!("an {offset} would undo its moves: remove that, or use a joint"));
        }
        let tiles = self.colliders.into_iter().flat_map(Parts::tiles);
        let tiles = tiles.collect::<Result<Vec<_>, _>>()?;
        let mut colliders = Vec::new();
        if let Some(gait @ &Gait { radius, half_length, .. }) = self.gait {
            gait.lend(Layer::DEFAULT).check().map_err(|refusal| refusal.to_string())?;
            colliders.push(Collider::new(Shape::Capsule { radius, half_length }));
        }
        colliders.extend(self.colliders.into_iter().flat_map(|all| all.lend(&tiles)));
        for (collider, name) in colliders.iter_mut().zip(self.layers()) {
            collider.layer = rules.layer(name)?;
        }
        let built = match link.body() {
            Some(body) => {
                // Another kind of body may have dropped its motion, so that is written again.
                link.written[VELOCITY..].fill(Vec4::NAN);
                scene.replace(body, self.body.settings(), &colliders).map(|()| body)
            }
            None => {
                let [position, facing, ..] = self.kinematics;
                link.written = [position, facing, Vec4::ZERO, Vec4::ZERO];
                let pose = V::unpack_pose(position, facing);
                scene.add(link.entity.to_bits(), self.body.settings(), pose, &colliders)
            }
        };
        built.map_err(|refusal| refusal.to_string())
    }
}

#[expect(private_bounds, reason = "the methods are private too")]
impl<V: Space, const D: usize> Physics<V, D> {
    /// Makes an entity's body what its components say. If it already is, nothing changes.
    pub(super) fn admit(&mut self, world: &mut World, entity: Entity) {
        let (Self { scene, links, kept, scratch, .. }, wanted) =
            (self, Description::<V>::of(world, entity));
        let (fingerprint, now) = (wanted.fingerprint(&kept.rules), wanted.kinematics);
        if links.get(entity).is_none() {
            let (id, role, is_refused) = Default::default();
            links.push(Link {
                written: now,
                entity,
                id,
                fingerprint: !fingerprint,
                role,
                is_refused,
            });
        }
        let link = links.get_mut(entity).expect("it was just added");
        let is_as_built = link.fingerprint == fingerprint;
        if is_as_built && same(&link.written, &now) {
            return;
        }

        let outcome = wanted.body.simulated.then(|| {
            let body = match link.body().filter(|_| is_as_built) {
                Some(body) => body,
                None => wanted.build((scene, &kept.rules), link)?,
            };
            link.id = Some(body.0);
            write::<V, D>(scene, body, &link.written, &now).map_err(|refusal| refusal.to_string())
        });
        (link.written, link.fingerprint, link.role) = (now, fingerprint, wanted.role);
        if outcome != Some(Ok(())) {
            link.id.take().into_iter().for_each(|id| scene.remove(BodyId(id)));
        }
        match outcome {
            Some(Err(reason)) if !link.is_refused => {
                link.is_refused = true;
                scratch.refusals.push((Some(entity), reason));
            }
            Some(Ok(())) => {
                link.is_refused = false;
                if wanted.body.kind != BodyKind::Static {
                    complete::<V>(world, entity, link);
                }
            }
            _ => {}
        }
    }
}

/// Adds the components that a moving body is written to, and drawn smoothly by.
fn complete<V: Space>(world: &mut World, entity: Entity, link: &Link) {
    let [position, facing, velocity, spin] = link.written;
    let previous = world.get::<V::Previous>(entity).unwrap_or(Packed::unpack(position));
    if link.role.is_character() {
        world.insert(entity, previous);
    } else {
        let motion = (V::Velocity::unpack(velocity), V::Spin::unpack(spin));
        world.insert(entity, (previous, V::Facing::unpack(facing), motion));
    }
}
