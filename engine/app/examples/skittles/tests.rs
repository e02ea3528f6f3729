//! Plays by the keys, with no window and no Vulkan.

use linefill::prelude::*;

use super::rules::{Game, Screen};

fn hold(app: &mut App, key: Key, ticks: u64) {
    for (is_down, ticks) in [(true, ticks), (false, 5)] {
        app.view_world().resource_mut::<RawInput>().set(key, is_down);
        app.advance(ticks).unwrap();
    }
}

/// Plays three balls, each after moving right for some ticks, and returns the score.
fn play(app: &mut App, aims: [u64; 3]) -> u32 {
    hold(app, Key::Enter, 1);
    for aim in aims {
        hold(app, Key::Right, aim);
        hold(app, Key::Space, 50);
        app.advance(250).unwrap();
    }
    assert_eq!(*app.world().resource::<State<Screen>>().current(), Screen::Results);
    app.world().resource::<Game>().score
}

#[test]
fn balls_down_the_middle_beat_those_down_the_side() {
    let mut options = Options::default();
    (options.no_render, options.size) = (true, Some([640, 360]));
    let mut app = App::new("Skittles", options).unwrap();
    super::set_up(&mut app).unwrap();
    app.advance(1).unwrap();

    let (middle, side) = (play(&mut app, [38, 40, 42]), play(&mut app, [90; 3]));
    assert!(middle >= 15 && side < middle / 2, "{middle} and {side}");
}
