use linefill_ecs::{
    Component, Entity, IntoSystem, Query, QueryState, ResMut, Resource, Source, World,
};

#[derive(Component)]
struct Health(u32);

#[derive(Resource)]
struct Score(u32);

fn shared_forms_of_a_writing_query(query: Query<&mut Health>, id: Entity) {
    query.iter();
    query.get(id);
    query.single();
    query.slices();
}

fn a_shared_world(world: &World, state: &mut QueryState<(Entity, Option<&mut Health>)>) {
    state.read(world);
}

fn a_condition_that_writes() {
    (|| {}).run_if(|_: ResMut<Score>| true);
    (|| {}).run_if(|_: Query<&mut Health>| true);
}

fn a_source_that_writes(_: Source<ResMut<Score>>) {}

fn main() {}
