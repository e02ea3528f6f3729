//! Alignment, panics and dropped queues: the cases in which unsafe storage goes wrong.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use linefill_ecs::{CommandQueue, Component, QueryState, World};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
struct Number(u32);

#[derive(Component)]
struct Other(u32);

/// Its `Arc` counts how many are alive, and would corrupt that count if dropped twice.
#[derive(Component)]
#[reflect(opaque)]
struct Counted {
    _count: Arc<()>,
    panics: bool,
}

impl Drop for Counted {
    fn drop(&mut self) {
        assert!(!self.panics, "a drop that panics");
    }
}

fn counted(count: &Arc<()>, panics: bool) -> Counted {
    Counted { _count: count.clone(), panics }
}

fn panics(action: impl FnOnce()) -> String {
    let payload = catch_unwind(AssertUnwindSafe(action)).expect_err("it should panic");
    payload.downcast::<String>().map_or_else(|_| String::new(), |message| *message)
}

#[test]
fn references_are_aligned_in_new_and_grown_tables() {
    #[derive(Component)]
    #[repr(align(64))]
    struct Empty;
    #[derive(Component)]
    #[repr(align(256))]
    struct Wide(u32);

    let mut world = World::new();
    for count in 1..=200 {
        world.spawn((Empty, Wide(count), Number(count)));
        for (empties, wides, numbers) in world.query::<(&Empty, &Wide, &Number)>().slices() {
            assert_eq!(empties.as_ptr().addr() % 64, 0);
            assert_eq!(wides.as_ptr().addr() % 256, 0);
            assert_eq!(numbers.as_ptr().addr() % 64, 0);
            assert!(wides.iter().map(|wide| wide.0).eq(1..=count));
        }
    }
}

#[test]
fn large_columns_start_at_different_offsets_in_a_page() {
    let mut world = World::new();
    _ = world.spawn_batch((0..1 << 16).map(|n| (Number(n), Other(n))));
    let query = world.query::<(&Number, &Other)>();
    let (numbers, others) = query.slices().next().unwrap();
    assert_ne!(numbers.as_ptr().addr() % 4096, others.as_ptr().addr() % 4096);
}

#[test]
fn a_drop_that_panics_leaves_a_usable_world_and_drops_nothing_twice() {
    type Action = fn(&mut World, linefill_ecs::Entity, &Arc<()>);
    let actions: [(Action, usize); 5] = [
        (|world, victim, _| _ = world.despawn_batch(&[victim]), 2),
        (|world, victim, _| _ = world.remove_batch::<Counted>(&[victim]), 2),
        (|world, victim, _| _ = world.despawn(victim), 2),
        (|world, victim, _| _ = world.remove::<Counted>(victim), 2),
        (|world, victim, count| _ = world.insert(victim, counted(count, false)), 3),
    ];
    for (action, left) in actions {
        let (mut world, count) = (World::new(), Arc::new(()));
        let ids = [0, 1, 2].map(|n| world.spawn((Number(n), counted(&count, n == 0))));
        panics(|| action(&mut world, ids[0], &count));
        assert_eq!(world.query::<&Counted>().len(), left);
        assert_eq!(Arc::strong_count(&count), 1 + left);
        assert_eq!(world.get::<Number>(ids[2]), Some(&Number(2)));
        drop(world);
        assert_eq!(Arc::strong_count(&count), 1);
    }
}

#[test]
fn a_drop_that_panics_leaves_no_link_to_the_dead() {
    let mut world = World::new();
    let parent = world.spawn(Number(1));
    let child = world.spawn_child(parent, counted(&Arc::new(()), true)).unwrap();
    world.set_name(child, "child");
    world.relate(parent, Number(2), child);
    panics(|| _ = world.despawn(child));
    assert_eq!((world.names().find("child"), world.hierarchy().walk().count()), (None, 0));
    assert_eq!(world.relations::<Number>().iter().count(), 0);
}

#[test]
fn a_batch_whose_iterator_panics_keeps_the_entities_before_it() {
    let (mut world, count) = (World::new(), Arc::new(()));
    let bundles = (0..20).map(|n| (Number(100 / (10 - n)), counted(&count, false)));
    panics(|| _ = world.spawn_batch(bundles));
    assert_eq!((world.len(), Arc::strong_count(&count)), (10, 11));
}

#[test]
fn a_bulk_insert_whose_maker_panics_moves_no_entity() {
    let mut world = World::new();
    let ids: Vec<_> = world.spawn_batch((0..20).map(Number)).collect();
    let before = world.hash();
    panics(|| _ = world.insert_batch(&ids, |at| Other(100 / (10 - at as u32))));
    assert_eq!(world.hash(), before);
    assert_eq!(world.insert_batch(&ids[..7], |_| Other(1)), 7);
    assert_eq!(world.query::<(&Number, &Other)>().len(), 7);
}

#[test]
fn a_bundle_that_names_a_type_twice_changes_nothing() {
    let mut world = World::new();
    let entity = world.spawn(Number(1));
    let before = world.hash();
    assert!(panics(|| _ = world.spawn((Number(2), (Number(3),)))).contains("`Number` twice"));
    assert!(panics(|| _ = world.insert(entity, (Number(2), Number(3)))).contains("`Number` twice"));
    assert_eq!(world.hash(), before);
}

#[test]
fn a_cached_query_follows_another_world() {
    let (mut first, mut second) = (World::new(), World::new());
    first.spawn(Number(1));
    second.spawn((Number(2), counted(&Arc::new(()), false)));
    let mut state = QueryState::<&Number>::new();
    assert!(state.read(&first).iter().eq([&Number(1)]));
    drop(first);
    assert!(state.read(&second).iter().eq([&Number(2)]));
}

#[test]
fn unapplied_commands_and_those_for_the_dead_drop_their_contents_once() {
    let (mut world, count) = (World::new(), Arc::new(()));
    let entity = world.spawn(Number(1));
    let mut queue = CommandQueue::new();
    queue.despawn(entity);
    queue.despawn(entity);
    queue.insert(entity, counted(&count, false));
    queue.remove::<Number>(entity);
    queue.apply(&mut world);
    assert_eq!((world.len(), Arc::strong_count(&count)), (0, 1));

    queue.spawn(counted(&count, false));
    assert_eq!(Arc::strong_count(&count), 2);
    drop(queue);
    assert_eq!(Arc::strong_count(&count), 1);
}
