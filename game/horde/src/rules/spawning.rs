//! Where, when and what kind of zombies rise.

use linefill::prelude::*;

use super::SECOND;
use super::challenge::{Challenge, Task};
use super::crowd::Crowd;
use super::hero::Hero;
use super::room::Room;
use super::run::{Run, Stage};
use super::zombies::{Kind, LARGEST_RADIUS, Zombie};

/// How many the last room holds, from its first tick to its last.
pub const HORDE: usize = 10_000;
/// None rises nearer to the hero than this, in most rooms and in the last.
const ELBOW_ROOM: [f32; 2] = [150.0, 380.0];

fn kind(run: &mut Run) -> Kind {
    // Out of a thousand: runners, brutes and spitters.
    let [runners, brutes, spitters] = match run.room {
        _ if run.is_last_room() => [30, 12, 4],
        0 => [80, 0, 0],
        1 => [140, 25, 0],
        room => [130 + 12 * room, 22 + 3 * room, 20 + 3 * room],
    };
    match run.random.below(1000) as u32 {
        luck if luck < runners => Kind::Runner,
        luck if luck < runners + brutes => Kind::Brute,
        luck if luck < runners + brutes + spitters => Kind::Spitter,
        _ => Kind::Walker,
    }
}

fn spot(run: &mut Run, room: &Room, hero: Vec2) -> Option<Vec2> {
    let elbow_room = ELBOW_ROOM[usize::from(run.is_last_room())];
    room.spot(&mut run.random, LARGEST_RADIUS, |spot| spot.distance(hero) > elbow_room)
}

/// Adds those that are there when the hero arrives.
pub fn populate(world: &mut World, run: &mut Run, room: &Room, challenge: &Challenge) {
    let (tick, mut spawned) = (world.resource::<Time>().tick, Vec::new());
    let nests = if challenge.task == Task::Nests { challenge.goal as usize } else { 0 };
    let others = if run.is_last_room() { HORDE } else { 10 + 12 * run.room as usize };
    while spawned.len() < nests + others {
        let kind = if spawned.len() < nests { Kind::Nest } else { kind(run) };
        let spot = spot(run, room, room.middle());
        spawned.extend(spot.map(|spot| Zombie::spawned(kind, spot, tick, &mut run.random)));
    }
    _ = world.spawn_batch(spawned);
}

pub fn spawn(
    hero: Query<&Position2, With<Hero>>,
    zombies: Query<&Zombie>,
    (mut run, room, crowd, time): (ResMut<Run>, Res<Room>, Res<Crowd>, Res<Time>),
    mut commands: Commands,
) {
    let Some(Position2(hero)) = hero.single().filter(|_| run.stage == Stage::Fighting) else {
        return;
    };
    let (alive, run) = (zombies.iter().filter(|zombie| zombie.health > 0.0).count(), &mut *run);
    let (count, nest_count) = match run.is_last_room() {
        true => ((HORDE + crowd.nests().count()).saturating_sub(alive), 0),
        false => {
            // They come in packs of six, from nests if there are any.
            let (a_second, most) = (3 + 2 * run.room as usize, 70 + 50 * run.room as usize);
            let is_due = run.age.is_multiple_of(SECOND) && alive < most;
            (if is_due { a_second } else { 0 }, crowd.nests().count())
        }
    };
    let mut pack = None;
    for number in 0..count {
        if number % 6 == 0 || run.is_last_room() {
            let nest =
                (nest_count > 0).then(|| crowd.nests().nth(run.random.below(nest_count))).flatten();
            pack = nest.map(|nest| nest.at).or_else(|| spot(run, &room, hero));
        }
        let Some(middle) = pack else { continue };
        let (kind, at) = (kind(run), middle + run.random.direction() * run.random.range(2.0..12.0));
        commands.spawn(Zombie::spawned(kind, at, time.tick, &mut run.random));
    }
}
