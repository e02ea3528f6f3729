use linefill_base::lanes::Simd;
use linefill_ecs::{CommandQueue, Component, Entity, Query, Res, Resource, Schedule, World};

#[derive(Component)]
struct Health(u32);

#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct Height(f32);

#[derive(Resource)]
struct Score(u32);

fn an_item(mut query: Query<&mut Health>) {
    let mut kept = Vec::new();
    query.for_each(|health| kept.push(health));
}

fn an_item_of_a_list(mut query: Query<&mut Health>, id: Entity) {
    let mut kept = Vec::new();
    query.for_each_of(&[id, id], |health| kept.push(health));
}

fn a_slice(mut query: Query<&mut Height>) {
    let mut kept = Vec::new();
    query.for_each_slice(|heights| kept.push(heights));
}

fn a_run_of_lanes(mut query: Query<&mut Height>) {
    let mut kept = Vec::new();
    query.lanes(|run| kept.push(run));
}

// `lanes!` makes this call once for each tier, so its errors would differ in number between machines.
fn a_lane_block(mut query: Query<&mut Height>, simd: impl Simd) {
    query.lanes(|run| {
        let mut kept = Vec::new();
        run.for_each(simd, |height| kept.push(height));
    });
}

fn outlive<T: 'static>(_: T) {}

fn an_item_of_a_dropped_world(id: Entity) -> Option<&'static Health> {
    let world = World::new();
    world.get::<Health>(id)
}

fn a_parameter_into_a_capture(schedule: &mut Schedule) {
    let mut kept = Vec::new();
    schedule.add(move |score: Res<Score>| kept.push(score));
}

fn a_static_resource(schedule: &mut Schedule) {
    schedule.add(|_: Res<'static, Score>| {});
}

fn a_static_query(schedule: &mut Schedule) {
    schedule.add(|_: Query<'static, &mut Health>| {});
}

fn a_static_item(schedule: &mut Schedule) {
    schedule.add(|query: Query<&'static mut Health>| outlive(query.into_iter().next()));
}

fn a_borrow_in_a_command(queue: &mut CommandQueue, health: &Health) {
    queue.push(move |_| _ = health.0 + 1);
}

fn main() {}
