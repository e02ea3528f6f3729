//! What a world allocates beside its components.

use linefill_ecs::{Component, World};

#[derive(Component, Debug, PartialEq)]
struct Number(u32);

#[test]
fn ten_million_entities_take_sixteen_bytes_each_beside_their_components() {
    const COUNT: u32 = 10_000_000;
    /// Tables, their edges and the staggering of columns, none of which grows with the count.
    const FIXED: u64 = 16 * 1024;
    let heap = allocation_counter::measure(|| {
        let mut world = World::new();
        let last = world.spawn_batch((0..COUNT).map(Number)).last().unwrap();
        assert_eq!(world.get::<Number>(last), Some(&Number(COUNT - 1)));
    });
    let beside = heap.bytes_max - u64::from(COUNT) * size_of::<Number>() as u64;
    assert!(beside <= u64::from(COUNT) * 16 + FIXED, "{beside} bytes");
}
