//! Gives entities of four components a fifth, and then takes it away.

use bevy_ecs::component::Component;
use flecs_ecs::prelude::*;
use linefill::ecs::With;

use super::components::{Digest, Health, Mark, Position, shuffled};
use super::race::Race;
use super::worlds::{Bevy, Flecs, Hecs, Ours, Side, Sky};
use crate::contest::Contest;

const COUNT: usize = 10_000;
const MARK: Mark = Mark(7);

#[derive(Component)]
#[component(storage = "SparseSet")]
struct SparseMark(Mark);

/// Which entities get the component.
#[derive(Clone, Copy, PartialEq)]
enum Chosen {
    /// All, in the order that they were made.
    Each,
    /// A random half, in a random order.
    Half,
    /// Those that a query finds. A peer lists them on the clock, once for both steps, and works
    /// from the last row back so that no row is moved to fill a gap.
    Matching,
}

trait Search: Side {
    /// Prepares a query that appends the entities with a position to a list.
    fn searcher(&mut self) -> impl FnMut(&mut Self, &mut Vec<Self::Id>) + 'static;
}

impl Search for Hecs {
    fn searcher(&mut self) -> impl FnMut(&mut Self, &mut Vec<Self::Id>) + 'static {
        |world, ids| ids.extend(world.query_mut::<hecs::With<hecs::Entity, &Position>>())
    }
}

impl Search for Bevy {
    fn searcher(&mut self) -> impl FnMut(&mut Self, &mut Vec<Self::Id>) + 'static {
        let mut query = self.query_filtered::<Self::Id, bevy_ecs::query::With<Position>>();
        move |world, ids| query.iter(world).for_each(|id| ids.push(id))
    }
}

impl Search for Sky {
    fn searcher(&mut self) -> impl FnMut(&mut Self, &mut Vec<Self::Id>) + 'static {
        let mut query = sky_ecs::PreparedQuery::<&Position>::new();
        move |world, ids| query.for_each_chunk_with_entities(world, |found, _| ids.extend(found))
    }
}

impl Search for Flecs {
    fn searcher(&mut self) -> impl FnMut(&mut Self, &mut Vec<Self::Id>) + 'static {
        let query = self.query::<&Position>().set_cached().build();
        move |_, ids| query.each_entity(|entity, _| ids.push(entity.id()))
    }
}

fn scene<S: Side>(chosen: Chosen) -> (S, Vec<S::Id>) {
    let (world, ids) = S::with_bodies(COUNT);
    (world, if chosen == Chosen::Half { shuffled(ids, COUNT / 2) } else { ids })
}

fn add_each<S: Side>(world: &mut S, ids: &[S::Id]) {
    ids.iter().for_each(|&id| world.attach(id, MARK));
}

fn remove_each<S: Side>(world: &mut S, ids: &[S::Id]) {
    ids.iter().for_each(|&id| world.detach::<Mark>(id));
}

fn after_removal<S: Side>(world: &mut S) -> u64 {
    assert_eq!(world.digest::<Mark>(), 0, "{} left a component behind", S::NAME);
    world.digest::<Health>()
}

fn ours(
    chosen: Chosen,
    add: impl Fn(&mut Ours, &[linefill::ecs::Entity]) + 'static,
    remove: impl Fn(&mut Ours, &[linefill::ecs::Entity]) + 'static,
) -> Race<'static> {
    let mut race = Race::default();
    let (world, ids) = scene::<Ours>(chosen);
    race.enter("", world, move |clock, world| {
        clock.time(|| add(world, &ids));
        let marked = world.digest::<Mark>();
        clock.time(|| remove(world, &ids));
        marked ^ after_removal(world)
    });
    race
}

fn peer<S: Search>(
    race: &mut Race,
    chosen: Chosen,
    way: &str,
    mut add: impl FnMut(&mut S, &[S::Id]) + 'static,
    mut remove: impl FnMut(&mut S, &[S::Id]) + 'static,
) {
    let (mut world, mut ids) = scene::<S>(chosen);
    let mut search = (chosen == Chosen::Matching).then(|| world.searcher());
    race.enter(way, world, move |clock, world| {
        clock.time(|| {
            if let Some(search) = &mut search {
                ids.clear();
                search(world, &mut ids);
                ids.reverse();
            }
            add(world, &ids);
        });
        let marked = world.digest::<Mark>();
        clock.time(|| {
            if search.is_some() {
                ids.reverse();
            }
            remove(world, &ids);
        });
        marked ^ after_removal(world)
    });
}

fn peers_one_by_one(race: &mut Race, chosen: Chosen) {
    peer::<Hecs>(race, chosen, "one by one", add_each, remove_each);
    peer::<Bevy>(race, chosen, "one by one", add_each, remove_each);
    peer::<Sky>(race, chosen, "one by one", add_each, remove_each);
    peer::<Flecs>(race, chosen, "one by one", add_each, remove_each);
}

fn peers_by_list(race: &mut Race, chosen: Chosen) {
    peers_one_by_one(race, chosen);
    let add = |world: &mut Bevy, ids: &[_]| world.insert_batch(ids.iter().map(|&id| (id, MARK)));
    peer(race, chosen, "insert_batch", add, remove_each);

    let (mut adding, mut removing) = (sky_ecs::CommandBuffer::new(), sky_ecs::CommandBuffer::new());
    let add = move |world: &mut Sky, ids: &[_]| {
        ids.iter().for_each(|&id| adding.insert(id, MARK));
        adding.apply(world);
    };
    peer(race, chosen, "command buffer", add, move |world, ids| {
        ids.iter().for_each(|&id| removing.remove::<Mark>(id));
        removing.apply(world);
    });
}

/// Sparse sets move no rows but slow every query, so they are shown under names of their own.
fn sparse_sets(race: &mut Race) {
    let (world, ids) = scene::<Bevy>(Chosen::Each);
    let digest = |world: &mut Bevy| {
        let (mut digest, mut query) =
            (Digest::default(), world.query::<(&Position, &SparseMark)>());
        query.iter(world).for_each(|(position, mark)| digest.add(position, &mark.0));
        digest.0
    };
    race.enter_as("bevy_ecs sparse", "one by one", world, move |clock, world| {
        clock.time(|| ids.iter().for_each(|&id| _ = world.entity_mut(id).insert(SparseMark(MARK))));
        let marked = digest(world);
        clock.time(|| ids.iter().for_each(|&id| _ = world.entity_mut(id).remove::<SparseMark>()));
        marked ^ digest(world) ^ world.digest::<Health>()
    });

    let (world, ids) = scene::<Flecs>(Chosen::Each);
    world.component::<Mark>().add_trait::<flecs::DontFragment>();
    race.enter_as("flecs_ecs sparse", "one by one", world, move |clock, world| {
        clock.time(|| add_each(world, &ids));
        let marked = world.digest::<Mark>();
        clock.time(|| remove_each(world, &ids));
        marked ^ after_removal(world)
    });
}

pub fn each(contest: &mut Contest) {
    let mut race = ours(Chosen::Each, add_each, remove_each);
    peers_one_by_one(&mut race, Chosen::Each);
    sparse_sets(&mut race);
    race.run_warm(contest, 41);
}

pub fn batch(contest: &mut Contest) {
    let mut race = ours(
        Chosen::Half,
        |world, ids| _ = world.insert_batch(ids, |_| (MARK,)),
        |world, ids| _ = world.remove_batch::<(Mark,)>(ids),
    );
    peers_by_list(&mut race, Chosen::Half);
    race.run_warm(contest, 41);
}

pub fn table(contest: &mut Contest) {
    let mut race = ours(
        Chosen::Matching,
        |world, _| _ = world.insert_all::<With<Position>, _>(|_| (MARK,)),
        |world, _| _ = world.remove_all::<With<Position>, (Mark,)>(),
    );
    peers_by_list(&mut race, Chosen::Matching);
    peer(&mut race, Chosen::Matching, "remove_all", add_each, |world: &mut Flecs, _| {
        world.remove_all(Mark::id());
    });
    race.run_warm(contest, 41);
}
