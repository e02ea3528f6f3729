//! One set of component types for every side, and seeded values for them.

use bevy_ecs::component::Mutable;
use bytemuck::{Pod, Zeroable};
use flecs_ecs::core::{ComponentId, ComponentOrPairId};
use linefill::Random;
use linefill::ecs::storage::Rows;
use linefill::glam::Vec3;

/// A component that every side keeps in a plain column.
pub trait Part:
    Pod
    + linefill::ecs::Component<Storage = Rows>
    + bevy_ecs::component::Component<Mutability = Mutable>
    + ComponentId<UnderlyingType = Self>
    + ComponentOrPairId<CastType = Self>
{
}

macro_rules! parts {
    ($($name:ident($value:ty)),*) => {$(
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[derive(linefill::ecs::Component)]
        #[derive(bevy_ecs::component::Component)]
        #[derive(flecs_ecs::macros::Component)]
        #[repr(transparent)]
        pub struct $name(pub $value);

        impl Part for $name {}
    )*};
}

parts!(Position(Vec3), Velocity(Vec3), Spin(Vec3), Health(u32), Mark(u32));
parts!(Extra0(u32), Extra1(u32), Extra2(u32), Extra3(u32), Extra4(u32));
parts!(Extra5(u32), Extra6(u32), Extra7(u32), Extra8(u32), Extra9(u32));

/// Repeats a block for each of ten components, with `$name` standing for its type.
macro_rules! for_extras {
    ($name:ident => $body:block) => {
        for_extras!($name $body Extra0 Extra1 Extra2 Extra3 Extra4 Extra5 Extra6 Extra7 Extra8 Extra9)
    };
    ($name:ident $body:block $($extra:ident)*) => {{$({
        type $name = $crate::ecs::components::$extra;
        $body
    })*}};
}
pub(super) use for_extras;

pub type Mover = (Position, Velocity);
pub type Body = (Position, Velocity, Spin, Health);

pub fn bodies(count: usize) -> impl ExactSizeIterator<Item = Body> {
    let mut random = Random::new(1);
    (0..count).map(move |index| {
        let mut within =
            |limit: f32| Vec3::from_array(std::array::from_fn(|_| random.range(-limit..limit)));
        (Position(within(100.0)), Velocity(within(4.0)), Spin(within(1.0)), Health(index as u32))
    })
}

pub fn movers(count: usize) -> impl ExactSizeIterator<Item = Mover> {
    bodies(count).map(|(position, velocity, ..)| (position, velocity))
}

/// `count` of the items, in an order that depends only on how many items there are.
pub fn shuffled<T>(mut items: Vec<T>, count: usize) -> Vec<T> {
    Random::new(2).shuffle(&mut items);
    items.truncate(count);
    items
}

/// A hash of pairs of values, whatever order the pairs come in.
#[derive(Default)]
pub struct Digest(pub u64);

impl Digest {
    #[inline]
    pub fn add(&mut self, first: &impl Pod, second: &impl Pod) {
        let parts = [bytemuck::bytes_of(first), bytemuck::bytes_of(second)];
        let words = parts.into_iter().flat_map(bytemuck::cast_slice::<u8, u32>);
        let hash = words.fold(1u64, |hash, &word| {
            (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        self.0 = self.0.wrapping_add(hash);
    }
}
