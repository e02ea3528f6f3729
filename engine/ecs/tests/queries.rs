//! Single promises of queries and of the layout of tables.

use std::panic::catch_unwind;

use linefill_ecs::{
    Changed, Component, Entity, EventReader, Or, Query, Removed, ResMut, Resource, Schedule, With,
    Without, World,
};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
struct Number(u32);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(tracked)]
struct Health(u32);

#[derive(Resource, Default)]
struct Seen(Vec<usize>);

#[test]
fn ids_and_rows_go_far_past_sixteen_bits_and_compaction_returns_their_memory() {
    let mut world = World::new();
    let ids: Vec<_> = world.spawn_batch((0..1_000_000).map(Number)).collect();
    assert!((0..).zip(&ids).all(|(n, &id)| world.get::<Number>(id) == Some(&Number(n))));
    world.despawn_batch(&ids[3..]);
    assert!(world.table_bytes() >= 8_000_000);
    world.compact();
    assert!(world.table_bytes() < 1000 && world.get::<Number>(ids[2]) == Some(&Number(2)));
    world.despawn_all::<()>();
    world.compact();
    assert_eq!(world.table_bytes(), 0);
}

#[test]
fn sorting_orders_rows_and_keeps_equal_ones_as_they_were() {
    let mut world = World::new();
    _ = world.spawn_batch([31, 12, 35, 20, 11].map(Number));
    world.sort_by_key::<Number, _>(|number| number.0 / 10);
    assert!(world.query::<&Number>().iter().map(|number| number.0).eq([12, 11, 20, 31, 35]));
}

#[test]
fn disabling_moves_nothing_and_changes_the_hash_until_it_is_undone() {
    let mut world = World::new();
    let ids: Vec<_> = world.spawn_batch((0..3).map(Number)).collect();
    let (address, hash): (*const Number, _) = (world.get::<Number>(ids[1]).unwrap(), world.hash());
    world.set_enabled(ids[1], false);
    assert!(std::ptr::eq(world.get::<Number>(ids[1]).unwrap(), address) && world.hash() != hash);
    assert!(world.query::<Entity>().iter().eq([ids[0], ids[2]]));
    world.set_enabled(ids[1], true);
    assert_eq!(world.hash(), hash);
}

#[test]
fn several_entities_are_lent_at_once_only_if_they_differ() {
    let mut world = World::new();
    let [a, b, other] = [world.spawn(Number(1)), world.spawn(Number(2)), world.spawn(Health(3))];
    let mut query = world.query::<&mut Number>();
    let [first, second] = query.get_many_mut([a, b]).unwrap();
    std::mem::swap(first, second);
    assert!(query.get_many_mut([a, b, a]).is_none() && query.get_many_mut([a, other]).is_none());
    assert!(query.single_mut().is_none());
    assert_eq!(world.get::<Number>(a), Some(&Number(2)));
    assert_eq!(world.query::<&Health>().single(), Some(&Health(3)));
}

#[test]
fn a_system_sees_each_change_once_whoever_ran_first_and_never_its_own() {
    let watch = |changed: Query<Entity, Changed<Health>>, mut seen: ResMut<Seen>| {
        seen.0.push(changed.len())
    };
    let heal = |mut hurt: Query<&mut Health, Changed<Health>>| {
        hurt.batch(64).par_for_each(|mut health| {
            if health.0 % 100 < 2 {
                health.0 += 1;
            }
        });
    };
    let mut world = World::new();
    world.insert_resource(Seen::default());
    _ = world.spawn_batch((0..1000).map(Health));
    let mut schedule = Schedule::new();
    schedule.add(watch).add(heal).add(watch);
    (0..3).for_each(|_| schedule.run(&mut world));
    assert_eq!(world.resource::<Seen>().0, [1000, 1000, 20, 0, 0, 0]);
}

#[test]
fn a_change_filter_never_runs_beside_a_writer_even_in_other_tables() {
    fn watch(_: Query<Entity, (Changed<Health>, With<Number>)>) {}
    fn write(_: Query<&mut Health, Without<Number>>) {}
    let mut schedule = Schedule::new();
    schedule.add(write).add(watch).run(&mut World::new());
    let reason = schedule.why_apart(write, watch).unwrap().to_string();
    assert_eq!(reason, "`write` takes `&mut Health` and `watch` takes `Changed<Health>`");
}

#[test]
#[should_panic = "can both reach `Health`"]
fn a_system_cannot_write_through_one_query_what_another_watches() {
    Schedule::new().add(|_: Query<&mut Health>, _: Query<Entity, Or<(Changed<Health>,)>>| {});
}

#[test]
fn a_system_hears_of_each_removal_once() {
    let mut world = World::new();
    world.insert_resource(Seen::default());
    let ids: Vec<_> = world.spawn_batch((0..3).map(Health)).collect();
    let mut schedule = Schedule::new();
    schedule.add(|mut removed: EventReader<Removed<Health>>, mut seen: ResMut<Seen>| {
        seen.0.extend(removed.read().map(|event| event.entity.index() as usize));
    });
    schedule.run(&mut world);
    world.despawn(ids[2]);
    world.insert(ids[1], Health(9));
    world.remove::<Health>(ids[0]);
    (0..2).for_each(|_| schedule.run(&mut world));
    assert_eq!(world.resource::<Seen>().0, [2, 0]);
}

#[test]
fn a_change_filter_on_an_untracked_component_says_what_to_add() {
    let refusal = catch_unwind(|| World::new().query_filtered::<Entity, Changed<Number>>().len());
    let message = refusal.unwrap_err().downcast::<String>().unwrap();
    assert_eq!(*message, "`Changed<Number>` needs `#[component(tracked)]` on `Number`");
}
