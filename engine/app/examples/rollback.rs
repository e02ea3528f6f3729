//! Rollback, as network play uses it: an input arrives late, so the game goes back to the tick that
//! it was meant for and runs forward again. It ends with the bits of a run that knew all along.

use linefill::ecs::Snapshot;
use linefill::prelude::*;
use linefill::sim::Simulation;

const TICKS: usize = 240;
/// How many ticks late the other player's inputs come.
const DELAY: usize = 8;

#[derive(Component)]
struct Player(usize);

fn steer(mut players: Query<(&Player, &mut Velocity2)>, inputs: Res<Inputs>) {
    players
        .for_each(|(player, mut velocity)| velocity.0.x += inputs.player(player.0).value("push"));
}

fn game() -> Simulation {
    let mut game = Simulation::new();
    for (number, x) in [(0, -3.0), (1, 3.0)] {
        game.world.spawn((
            Player(number),
            Position2(Vec2::X * x),
            Velocity2::default(),
            DiscBody::default(),
        ));
    }
    game.schedule.add(steer);
    game
}

fn main() {
    let mut truth = vec![[Actions::default(), Actions::default()]; TICKS];
    for (tick, [ours, theirs]) in truth.iter_mut().enumerate() {
        ours.set("push", 0.1);
        theirs.set("push", if tick % 50 < 20 { -0.3 } else { 0.0 });
    }

    // We guess that the other player does nothing, and keep the state before each recent tick.
    let mut known: Vec<_> =
        truth.iter().map(|[ours, _]| [ours.clone(), Actions::default()]).collect();
    let (mut game, mut history, mut rollbacks) = (game(), <[Snapshot; DELAY]>::default(), 0);
    for now in 0..TICKS + DELAY {
        let mut from = now;
        if let Some(late) = now.checked_sub(DELAY).filter(|&late| known[late] != truth[late]) {
            known[late] = truth[late].clone();
            game.world.restore(&history[late % DELAY]);
            (from, rollbacks) = (late, rollbacks + 1);
        }
        for tick in from..TICKS.min(now + 1) {
            game.world.snapshot_into(&mut history[tick % DELAY]);
            game.tick(&known[tick]);
        }
    }

    let mut informed = self::game();
    truth.iter().for_each(|actions| informed.tick(actions));
    println!("after {rollbacks} rollbacks: {:016x}", game.world.hash());
    println!("with no delay:      {:016x}", informed.world.hash());
    assert_eq!(game.world.hash(), informed.world.hash());
}
