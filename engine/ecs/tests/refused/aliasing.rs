use linefill_ecs::{Component, Entity, Query, QueryState, Resource, World};

#[derive(Component)]
struct Health(u32);

#[derive(Resource)]
struct Score(u32);

fn two_items_of_a_query(mut query: Query<&mut Health>, id: Entity) {
    let first = query.get_mut(id);
    let second = query.get_mut(id);
    drop((first, second));
}

fn an_item_beside_several(mut query: Query<&mut Health>, id: Entity) {
    let several = query.get_many_mut([id]);
    let only = query.single_mut();
    drop((several, only));
}

fn a_look_up_inside_a_loop(mut query: Query<&mut Health>, id: Entity) {
    for _ in &mut query {
        query.get_mut(id);
    }
}

fn two_items_of_a_world(world: &mut World, id: Entity) {
    let written = world.get_mut::<Health>(id);
    let read = world.get::<Health>(id);
    drop((written, read));
}

fn two_borrows_of_a_resource(world: &mut World) {
    let read = world.resource::<Score>();
    world.resource_mut::<Score>().0 = read.0;
    let _ = read.0;
}

fn spawning_while_iterating(world: &mut World) {
    for health in world.query::<&Health>() {
        world.spawn(Health(health.0));
    }
}

fn despawning_under_a_cached_query(world: &mut World, state: &mut QueryState<Entity>) {
    for id in state.read(world) {
        world.despawn(id);
    }
}

fn one_cache_for_two_worlds(worlds: [&World; 2], state: &mut QueryState<&Health>) {
    let first = state.read(worlds[0]);
    let second = state.read(worlds[1]);
    drop((first, second));
}

fn main() {}
