//! The resource that holds a dimension's bodies, and how it is hashed, copied and saved.

use std::fmt::Display;
use std::marker::PhantomData;

use glam::{Vec2, Vec3};
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};
use linefill_ecs::{Entity, Reflect, Resource, World};
use linefill_physics::{Joint, Rules, Scene};

use super::links::{Link, Links};
use super::oscillator::Path;
use super::space::Vector;
use crate::{PhysicsRules, Predictor, Refused, Time};

/// A save's entity indices size a table, so they are held to what no real world reaches.
const MOST_INDEX: u32 = 1 << 28;

/// The bodies in the plane.
pub type Physics2 = Physics<Vec2, 2>;
/// The bodies in space.
pub type Physics3 = Physics<Vec3, 3>;

/// A dimension's bodies as the last step left them, to ask questions of. Take it as
/// `Res<`[`Physics2`]`>` or `Res<`[`Physics3`]`>`, or from `World::resource`.
///
/// What has been spawned, moved or despawned since that step is not known to it.
#[derive(Default)]
pub struct Physics<V, const D: usize> {
    pub(super) scene: Scene<D>,
    pub(super) links: Links,
    pub(super) kept: Kept,
    /// What `kept.rules` come to.
    pub(super) rules: Rules,
    pub(super) scratch: Scratch,
    vector: PhantomData<V>,
}

/// The state beside the scene and the links.
#[derive(Reflect, Clone, Default)]
pub(super) struct Kept {
    /// Whether the latest tick had a body, or took the last one away.
    pub is_active: bool,
    pub rules: PhysicsRules,
    pub step: f32,
    pub oscillators: Vec<(Entity, Path)>,
    /// What was wrong in the latest tick, apart from bodies.
    pub complaints: Vec<Complaint>,
}

/// An entity's bits or 0, and a hash of the name of the component at fault.
type Complaint = (u64, u64);

/// Nothing here outlives a tick.
#[derive(Default)]
pub(super) struct Scratch {
    pub joints: Vec<Joint>,
    /// Joints, each with an end that has no link.
    pub strangers: Vec<[Entity; 2]>,
    pub predictor: Predictor,
    pub oscillators: Vec<(Entity, Path)>,
    /// Those of the tick before, in order.
    pub complaints: Vec<Complaint>,
    pub refusals: Vec<(Option<Entity>, String)>,
}

impl<V: Vector, const D: usize> Physics<V, D> {
    /// Changes places with a world's for some work on both, then sends what that refused.
    pub(super) fn borrow_from(
        &mut self,
        world: &mut World,
        work: impl FnOnce(&mut Self, &mut World),
    ) {
        std::mem::swap(self, world.resource_mut());
        work(self, world);
        for (entity, reason) in self.scratch.refusals.drain(..) {
            let name = entity.and_then(|entity| world.names().name(entity)).map(String::from);
            let refused = Refused { tick: world.resource::<Time>().tick, entity, name, reason };
            // The other dimension reads the same rules.
            if entity.is_some() || world.events().all(|sent: &Refused| *sent != refused) {
                world.send_event(refused);
            }
        }
        std::mem::swap(self, world.resource_mut());
    }

    /// Starts a tick's list of complaints.
    pub(super) fn forgive(&mut self) {
        std::mem::swap(&mut self.kept.complaints, &mut self.scratch.complaints);
        self.kept.complaints.clear();
        self.scratch.complaints.sort_unstable();
    }
}

/// Refuses something that is checked in every tick, unless it was wrong in the last tick too.
pub(super) fn complain<T: Reflect>(
    (kept, scratch): (&mut Kept, &mut Scratch),
    entity: Option<Entity>,
    reason: impl Display,
) {
    let mut hasher = StateHasher::new();
    hasher.text(T::NAME);
    let complaint = (entity.map_or(0, Entity::to_bits), hasher.finish());
    kept.complaints.push(complaint);
    if scratch.complaints.binary_search(&complaint).is_err() {
        scratch.refusals.push((entity, format!("{}: {reason}", T::NAME)));
    }
}

#[derive(Reflect)]
struct Saved {
    /// Two hexadecimal digits for each byte.
    scene: String,
    links: Vec<Link>,
    kept: Kept,
}

fn to_digits(bytes: &[u8]) -> String {
    let digit = |value: u8| char::from(b"0123456789abcdef"[usize::from(value)]);
    bytes.iter().flat_map(|byte| [byte >> 4, byte & 15].map(digit)).collect()
}

fn from_digits(digits: &str) -> Option<Vec<u8>> {
    let value = |digit: &u8| char::from(*digit).to_digit(16);
    let byte = |pair: &[u8]| Some((value(&pair[0])? << 4 | value(pair.get(1)?)?) as u8);
    digits.as_bytes().chunks(2).map(byte).collect()
}

impl<V: Vector, const D: usize> Physics<V, D> {
    fn assemble(scene: Scene<D>, links: Links, kept: Kept) -> Self {
        let (rules, _) = kept.rules.resolve::<V>();
        Self { scene, links, kept, rules, scratch: Scratch::default(), vector: PhantomData }
    }
}

impl<V: Vector, const D: usize> Resource for Physics<V, D> {}

impl<V: Vector, const D: usize> Reflect for Physics<V, D> {
    const NAME: &'static str = if D == 2 { "Physics2" } else { "Physics3" };

    fn shape() -> Shape {
        Saved::shape()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        self.scene.hash_state(hasher);
        self.links.all.hash_state(hasher);
        self.kept.hash_state(hasher);
    }

    fn to_value(&self) -> Value {
        let scene = to_digits(&self.scene.to_bytes());
        Saved { scene, links: self.links.all.clone(), kept: self.kept.clone() }.to_value()
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        let saved = Saved::from_value(value, references)?;
        let damaged =
            |reason: &dyn Display| ReflectError::new(reason.to_string()).in_field("scene");
        let bytes = from_digits(&saved.scene)
            .ok_or_else(|| damaged(&"expected pairs of hexadecimal digits"))?;
        let scene = Scene::from_bytes(&bytes).map_err(|error| damaged(&error))?;
        let mut links = Links::default();
        for link in saved.links {
            let is_own = |body| scene.contains(body) && scene.owner(body) == link.entity.to_bits();
            if !link.body().is_none_or(is_own) || link.entity.index() > MOST_INDEX {
                return Err(damaged(&format_args!("it has no body for entity {}", link.entity)));
            }
            links.push(link);
        }
        if !links
            .all
            .iter()
            .all(|link| links.get(link.entity).is_some_and(|it| std::ptr::eq(it, link)))
        {
            return Err(ReflectError::new("an entity is listed twice").in_field("links"));
        }
        Ok(Self::assemble(scene, links, saved.kept))
    }

    fn duplicate(&self) -> Self {
        Self::assemble(self.scene.clone(), self.links.clone(), self.kept.clone())
    }
}
