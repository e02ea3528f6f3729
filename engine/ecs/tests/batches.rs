//! A batch is written in runs that its iterator's hint sizes, and the hint may be anything.

use glam::Vec3;
use linefill_ecs::{Component, World};

#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct Position(Vec3);

#[derive(Component)]
struct Spin(Vec3);

struct Hinted<I>(I, usize);

impl<I: Iterator> Iterator for Hinted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.1, Some(self.1))
    }
}

#[test]
fn batches_give_the_world_that_one_call_each_does_whatever_their_hints() {
    let body = |n: usize| {
        let value = Vec3::new(n as f32, 0.5, -(n as f32));
        (Position(value), Spin(value * 3.0))
    };
    for hint in [0, 1, 40, 2000] {
        let (mut batched, mut one_by_one) = (World::new(), World::new());
        for count in [0, 3, 1, 29, 257, 700, 8] {
            let ids: Vec<_> = batched.spawn_batch(Hinted((0..count).map(body), hint)).collect();
            assert!(ids.into_iter().eq((0..count).map(|n| one_by_one.spawn(body(n)))));
            assert_eq!(batched.hash(), one_by_one.hash(), "{count} rows with a hint of {hint}");
        }
    }
}
