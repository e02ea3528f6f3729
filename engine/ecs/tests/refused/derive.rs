use linefill_ecs::Component;

#[derive(Component)]
#[component(lane)]
struct Misspelt(f32);

#[derive(Component, Clone, Copy)]
#[component(lanes)]
enum NotAStruct {
    One,
}

#[derive(Component)]
struct Borrows<'a>(&'a str);

#[derive(Component)]
struct Misplaced {
    #[component(lanes)]
    x: f32,
}

fn main() {}
