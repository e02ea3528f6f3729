//! Embers that cool, and a gust that stirs them when the player asks. It is slow on purpose:
//! `docs/profiling.md` finds out why.

use linefill::prelude::*;

const EMBERS: usize = 200_000;

#[derive(Component, Clone)]
struct Ember {
    heat: f32,
    /// Where it has been. Only a gust needs this.
    trail: [Vec2; 16],
}

fn cool(mut embers: Query<&mut Ember>) {
    embers.for_each(|ember| ember.heat *= 0.99);
}

fn gust(mut embers: Query<&mut Ember>, inputs: Res<Inputs>) {
    if inputs.player(0).pressed("blow") {
        embers.for_each(|ember| {
            ember.trail.rotate_right(1);
            ember.trail[0] = ember.trail[1] + Vec2::from_angle(ember.heat);
            ember.heat += 1.0;
        });
    }
}

/// Adds the rules, and a bot that blows once.
pub fn set_up(app: &mut App) {
    let ember = |at| Ember { heat: at as f32, trail: [Vec2::ZERO; 16] };
    _ = app.world().spawn_batch((0..EMBERS).map(ember));
    app.add_system(cool).add_system(gust);
    app.add_bot(0, |world, actions| _ = actions.set("blow", world.resource::<Time>().tick == 40));
}
