//! The view, run beside the rules with nothing drawn.

use crate::SHAFT;

use super::*;

#[test]
fn the_view_follows_the_hero_smoothly_as_the_origin_moves_and_leaves_the_rules_alone() {
    let mut bare = with_bot(app_with(|_| {}));
    let mut app = with_bot(linefill_shell::build(&SHAFT, bare.options().clone()).unwrap());
    let (mut on_screen, mut most_particles) = (None, 0);
    for _ in 0..900 {
        app.advance(1).unwrap();
        let hero = app.world().resource::<Hero>().body.position;
        let view = app.view_world();
        let offset = hero - view.resource::<Camera2>().center;
        assert!((0.0..100.0).contains(&offset.y), "{offset}");
        assert!(on_screen.replace(offset).is_none_or(|before| before.distance(offset) < 12.0));
        most_particles = most_particles.max(view.resource::<Particles>().positions().len());
    }
    assert!(app.world().resource::<Shaft>().depth > 3 && most_particles > 20);
    bare.advance(900).unwrap();
    assert_eq!(app.world().hash(), bare.world().hash());
}
