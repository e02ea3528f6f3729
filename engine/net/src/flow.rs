//! The systems that take a world through a match, and the conditions by which rules follow it.

use linefill_ecs::system::{Condition, IntoCondition};
use linefill_ecs::{
    Component, Entity, EventReader, IntoSystem, Phase, Res, ResMut, Resource, World,
};
use linefill_sim::{Level, Oscillator3, Persist, Simulation, Time};

use crate::{Match, Notice, Playlist, Stage};

/// Before anything of the engine's or a game's.
const FIRST: Phase = Phase(Phase::EARLY.0 - 100);
/// After all of it.
pub(crate) const LAST: Phase = Phase(Phase::LATE.0 + 900);

/// Marks what belongs to the player in a seat. It is despawned when the player leaves the round, and
/// only that player is sent its [private](crate::Sending::private) components.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Player(pub usize);

/// The resource that tells which of a match's worlds this is. It is no part of the state.
#[derive(Resource, Debug)]
#[reflect(opaque)]
#[non_exhaustive]
pub struct Here {
    /// The seat whose eyes the view has: 0 on the authority, and none on a client that is connecting.
    pub seat: Option<usize>,
    /// Whether this is the world that decides, rather than a client's copy.
    pub is_authority: bool,
}

/// The entities of the level that a match's world holds, in the file's order.
#[doc(hidden)]
pub fn level_entities(world: &World) -> Option<&[Entity]> {
    world.get_resource::<Entered>().map(|entered| &entered.entities[..])
}

/// The level that the world holds.
#[derive(Resource, Clone, Default)]
pub(crate) struct Entered {
    pub round: Option<u32>,
    /// In the file's order, which is the same in every world.
    pub entities: Vec<Entity>,
    is_new: bool,
    is_in_step: bool,
}

/// A run condition: true in the first tick of a level, on clients too.
pub fn entered_level() -> Condition {
    (|entered: Res<Entered>| entered.is_new).into_condition()
}

/// A run condition: true on the authority, in the tick in which a stage begins. The results begin in
/// the middle of one, so only later systems see that.
pub fn began(stage: Stage) -> Condition {
    let has_begun = move |it: Res<Match>, here: Res<Here>, time: Res<Time>| {
        here.is_authority && it.stage() == stage && it.since() == time.tick
    };
    has_begun.into_condition()
}

/// A run condition: true on the authority, from the end of the countdown until the results.
pub fn in_play() -> Condition {
    (|it: Res<Match>, here: Res<Here>| here.is_authority && it.stage() == Stage::Play)
        .into_condition()
}

pub(crate) fn set_up(Simulation { world, schedule, .. }: &mut Simulation) {
    world.insert_resource(Here { seat: Some(0), is_authority: true });
    world.insert_resource(Match::default());
    world.insert_resource(Entered::default());
    world.insert_resource(Playlist::default());
    world.register::<Player>().keep_events::<Notice>(1);
    let is_authority = |here: Res<Here>| here.is_authority;
    schedule.add(run_lobby.in_phase(FIRST).run_if(is_authority));
    schedule.add(follow_lobby.in_phase(FIRST).run_if(is_authority));
    let is_due = |it: Res<Match>, entered: Res<Entered>| {
        it.stage() >= Stage::Countdown && entered.round == Some(it.round()) && !entered.is_in_step
    };
    schedule.add(start_oscillators.in_phase(FIRST).run_if(is_due));
    let settle = |mut entered: ResMut<Entered>| entered.is_new = false;
    schedule.add(settle.named("settle_level").in_phase(LAST).run_if(entered_level()));
}

fn run_lobby(
    mut notices: EventReader<Notice>,
    (mut it, playlist, time): (ResMut<Match>, Res<Playlist>, Res<Time>),
) {
    notices.read().for_each(|notice| it.obey(notice, time.tick, playlist.0.len()));
    it.advance(time.tick);
}

/// Makes the world hold the round's level and its players' things, and no others.
fn follow_lobby(world: &mut World) {
    let it = world.resource::<Match>();
    let round = (it.stage() != Stage::Lobby).then_some(it.round());
    let playing = it.players().fold(0u8, |seats, seat| seats | 1 << seat);
    if round != world.resource::<Entered>().round {
        let listing = world.resource::<Playlist>().0.get(it.level());
        let level = listing.and_then(|listing| listing.level.clone());
        enter(world, round.zip(level));
    }
    let owned = world.query::<(Entity, &Player)>();
    let has_left =
        |&(_, &Player(seat)): &(_, &Player)| seat >= Match::SEATS || playing >> seat & 1 == 0;
    let gone = Vec::from_iter(owned.iter().filter(has_left).map(|(entity, _)| entity));
    gone.into_iter().for_each(|entity| _ = world.despawn(entity));
}

/// Puts a round's level, or none, in place of what the world holds.
pub(crate) fn enter(world: &mut World, round: Option<(u32, Level)>) {
    // A level may set any resource, and must not get its way with this one.
    let it = world.remove_resource::<Match>().unwrap_or_default();
    // A client that joins later could not have what an earlier level left.
    for entity in std::mem::take(&mut world.resource_mut::<Entered>().entities) {
        world.remove::<Persist>(entity);
    }
    let entered = match round {
        Some((round, level)) => {
            let entities = level.switch(world).entities().into();
            Entered { round: Some(round), entities, is_new: true, is_in_step: false }
        }
        None => {
            Level::clear(world);
            Entered::default()
        }
    };
    world.insert_resource(it);
    world.insert_resource(entered);
}

/// Has each oscillator be, as play begins, where it would be at tick 0. So every round is the same.
fn start_oscillators(world: &mut World) {
    let (start, step) = (world.resource::<Match>().start(), world.resource::<Time>().step);
    world.query::<&mut Oscillator3>().for_each(|it| it.restart_at(start, step));
    world.resource_mut::<Entered>().is_in_step = true;
}
