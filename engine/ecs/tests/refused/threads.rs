use std::cell::Cell;
use std::rc::Rc;

use linefill_ecs::{Commands, Component, Entity, Query, Schedule};

#[derive(Component)]
struct Health(u32);

#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct Height(f32);

fn send(_: impl Send) {}

// Guards of neighbouring entities write to one block.
fn a_lane_guard(mut query: Query<&mut Height>, id: Entity) {
    send(query.get_mut(id).unwrap());
}

// This one compiles, and would be ambiguous if the iterator were `Send`. Sending it gives an error
// that quotes the standard library, which reads differently where its source is not installed.
fn an_iterator_of_lane_guards(mut query: Query<&mut Height>) {
    trait Unsent<Reason>: Sized {
        fn stays(self) {}
    }
    impl<T> Unsent<()> for T {}
    impl<T: Send> Unsent<bool> for T {}
    query.iter_mut().stays();
}

fn a_cell_in_a_parallel_query(mut query: Query<&Health>, total: &Cell<u32>) {
    query.par_for_each(|health| total.set(health.0));
}

fn a_shared_count_in_a_command(mut commands: Commands, count: Rc<u32>) {
    commands.push(move |_| drop(count));
}

fn a_shared_count_in_a_system(schedule: &mut Schedule, count: Rc<u32>) {
    schedule.add(move || drop(count.clone()));
}

fn main() {}
