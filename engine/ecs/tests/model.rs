//! Random changes to a world, checked after each against a plain map.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use linefill_base::Random;
use linefill_ecs::{
    Added, Changed, Component, Entity, Or, ParentError, QueryState, Reflect, Removed, Snapshot,
    With, Without, World, lanes,
};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
struct Number(u32);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(lanes, tracked)]
struct Place {
    at: Vec2,
    floor: i32,
}

/// It owns memory, so a value that is dropped twice or lost shows under a sanitizer.
#[derive(Component, Clone, Debug, PartialEq)]
struct Label(String);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
struct Marked;

#[derive(Clone, Debug, Default, PartialEq)]
struct Row {
    number: Option<Number>,
    place: Option<Place>,
    label: Option<Label>,
    marked: bool,
    disabled: bool,
    name: Option<String>,
    tags: BTreeSet<String>,
}

/// It owns memory too.
#[derive(Reflect, Clone, Debug, PartialEq)]
struct Owes(String);

/// Each child and parent, and each source, target and value, in the order that they were made.
#[derive(Clone, Default)]
struct Links {
    parents: Vec<(Entity, Entity)>,
    debts: Vec<(Entity, Entity, Owes)>,
}

impl Links {
    fn parent(&self, child: Entity) -> Option<Entity> {
        self.parents.iter().find(|pair| pair.0 == child).map(|pair| pair.1)
    }

    fn children(&self, parent: Entity) -> Vec<Entity> {
        self.parents.iter().filter(|pair| pair.1 == parent).map(|pair| pair.0).collect()
    }

    fn descendants(&self, parent: Entity) -> Vec<Entity> {
        let with_theirs = |child| [vec![child], self.descendants(child)].concat();
        self.children(parent).into_iter().flat_map(with_theirs).collect()
    }
}

/// A snapshot, and the model, its links, its ids and the hash when it was taken.
type Kept = (Snapshot, BTreeMap<Entity, Row>, Links, Vec<Entity>, u64);

fn values(n: usize) -> (Number, Place, Label) {
    let place = Place { at: Vec2::new(n as f32, -(n as f32)), floor: n as i32 - 500 };
    (Number(n as u32), place, Label(n.to_string()))
}

fn word(n: usize) -> String {
    ["", "guard", "Türsteher", "門"][n].into()
}

#[derive(Default)]
struct Both {
    world: World,
    model: BTreeMap<Entity, Row>,
    links: Links,
    kept: Kept,
    /// Every id ever given, dead ones too.
    ids: Vec<Entity>,
    /// Whose `Place` has been added, and added or written, since the filters last ran.
    added: BTreeSet<Entity>,
    changed: BTreeSet<Entity>,
    filters:
        (QueryState<Entity, Added<Place>>, QueryState<Entity, Or<(Changed<Place>, With<Marked>)>>),
}

impl Both {
    fn born(&mut self, id: Entity, number: Number) {
        assert!(!self.ids.contains(&id), "an id was given twice");
        self.ids.push(id);
        self.model.insert(id, Row { number: Some(number), ..Row::default() });
    }

    /// Takes entities and their descendants out of the model, and returns how many died.
    fn kill(&mut self, list: &[Entity]) -> usize {
        let Self { model, links, .. } = self;
        let before = model.len();
        for &id in list {
            links.descendants(id).iter().chain([&id]).for_each(|id| _ = model.remove(id));
        }
        links.parents.retain(|(child, _)| model.contains_key(child));
        links.debts.retain(|(from, to, _)| model.contains_key(from) && model.contains_key(to));
        before - model.len()
    }

    /// Changes the model's row, if there is one, and returns what `change` does.
    fn edit(&mut self, id: Entity, change: impl FnOnce(&mut Row) -> bool) -> bool {
        self.model.get_mut(&id).is_some_and(change)
    }

    fn give(&mut self, id: Entity, place: Place, label: Option<Label>) -> bool {
        let Some(row) = self.model.get_mut(&id) else { return false };
        if row.place.replace(place).is_none() {
            self.added.insert(id);
        }
        self.changed.insert(id);
        row.label = label.or(row.label.take());
        true
    }

    fn matching(&self, passes: impl Fn(Entity, &Row) -> bool) -> Vec<Entity> {
        self.model
            .iter()
            .filter(|&(&id, row)| !row.disabled && passes(id, row))
            .map(|(&id, _)| id)
            .collect()
    }

    fn holders(&self) -> BTreeSet<Entity> {
        self.model.iter().filter(|(_, row)| row.place.is_some()).map(|(&id, _)| id).collect()
    }

    fn change_one(&mut self, id: Entity, random: &mut Random) {
        let (number, place, label) = values(random.below(1000));
        match random.below(9) {
            0 => {
                let new = self.world.spawn((label.clone(), number));
                self.born(new, number);
                self.edit(new, |row| row.label.replace(label).is_none());
            }
            1 => assert_eq!(self.world.despawn(id), self.kill(&[id]) > 0),
            2 => assert_eq!(
                self.world.insert(id, (place, label.clone())),
                self.give(id, place, Some(label))
            ),
            3 => assert_eq!(
                self.world.insert(id, Marked),
                self.edit(id, |row| (row.marked = true, true).1)
            ),
            4 => {
                let had = self
                    .edit(id, |row| row.number.take().is_some() | std::mem::take(&mut row.marked));
                assert_eq!(self.world.remove::<(Number, Marked)>(id), had);
            }
            5 => assert_eq!(
                self.world.take::<Label>(id),
                self.model.get_mut(&id).and_then(|row| row.label.take())
            ),
            6 => assert_eq!(
                self.world.take::<Place>(id),
                self.model.get_mut(&id).and_then(|row| row.place.take())
            ),
            7 => {
                // Only looking through the guard is no change.
                if self
                    .world
                    .get_mut::<Place>(id)
                    .is_some_and(|mut old| old.floor < 0 && (*old = place, true).1)
                {
                    self.give(id, place, None);
                }
            }
            _ => {
                let enabled = random.below(3) == 0;
                assert_eq!(
                    self.world.set_enabled(id, enabled),
                    self.edit(id, |row| (row.disabled = !enabled, true).1)
                );
            }
        }
    }

    /// The list has dead ids and repeats.
    fn change_many(&mut self, list: &[Entity], random: &mut Random) {
        let count = |done: Vec<bool>| done.into_iter().filter(|&done| done).count();
        let strip = |row: &mut Row| row.label.take().is_some() | row.place.take().is_some();
        match random.below(12) {
            0..=2 => {
                // The filter hides the length, so the table has to grow along the way.
                let batch: Vec<_> =
                    (0..random.below(90)).map(|_| values(random.below(1000))).collect();
                let bundles =
                    batch.iter().filter(|_| true).map(|(number, place, _)| (*place, *number));
                for (id, (number, place, _)) in
                    self.world.spawn_batch(bundles).collect::<Vec<_>>().into_iter().zip(batch)
                {
                    self.born(id, number);
                    self.give(id, place, None);
                }
            }
            3 => assert_eq!(self.world.despawn_batch(list), self.kill(list)),
            4 => {
                let done = self.world.insert_batch(list, |at| (values(at).1, values(at).2));
                let each = list
                    .iter()
                    .enumerate()
                    .map(|(at, &id)| self.give(id, values(at).1, Some(values(at).2)));
                assert_eq!(done, count(each.collect()));
            }
            5 => assert_eq!(
                self.world.remove_batch::<(Label, Place)>(list),
                count(list.iter().map(|&id| self.edit(id, strip)).collect())
            ),
            6 => {
                let bundle =
                    |id: Entity| (values(id.index() as usize).1, values(id.index() as usize).2);
                let each = self
                    .matching(|_, row| !row.marked)
                    .into_iter()
                    .map(|id| self.give(id, bundle(id).0, Some(bundle(id).1)));
                let expected = count(each.collect());
                assert_eq!(self.world.insert_all::<Without<Marked>, _>(bundle), expected);
            }
            7 => {
                let expected = count(
                    self.matching(|_, row| row.number.is_some())
                        .into_iter()
                        .map(|id| self.edit(id, strip))
                        .collect(),
                );
                assert_eq!(self.world.remove_all::<With<Number>, (Label, Place)>(), expected);
            }
            8 => {
                let doomed = self.matching(|_, row| row.label.is_some() || row.marked);
                assert_eq!(
                    self.world.despawn_all::<Or<(With<Label>, With<Marked>)>>(),
                    self.kill(&doomed)
                );
            }
            9 => self.world.compact(),
            10 => self.world.sort_by_key::<Number, _>(|number| number.0 % 7),
            _ => {
                self.world
                    .query_filtered::<&mut Place, Without<Label>>()
                    .lanes(lanes!(|place| place.floor += 1));
                for id in self.matching(|_, row| row.place.is_some() && row.label.is_none()) {
                    let place = self.model[&id].place.unwrap();
                    self.give(id, Place { floor: place.floor + 1, ..place }, None);
                }
            }
        }
    }

    fn change_link(&mut self, [a, b]: [Entity; 2], random: &mut Random) {
        let Self { world, model, links, .. } = self;
        let (both, text) =
            (model.contains_key(&a) && model.contains_key(&b), word(random.below(4)));
        let debt = links.debts.iter().position(|debt| (debt.0, debt.1) == (a, b));
        match random.below(10) {
            0..=2 if !both => assert_eq!(world.set_parent(a, b), Err(ParentError::Dead)),
            0..=2 if a == b || links.descendants(a).contains(&b) => {
                assert_eq!(world.set_parent(a, b), Err(ParentError::Cycle));
            }
            0..=2 => {
                assert_eq!(world.set_parent(a, b), Ok(()));
                if links.parent(a) != Some(b) {
                    links.parents.retain(|pair| pair.0 != a);
                    links.parents.push((a, b));
                }
            }
            3 => {
                assert_eq!(world.remove_parent(a), links.parent(a));
                links.parents.retain(|pair| pair.0 != a);
            }
            4 | 5 => {
                assert_eq!(world.relate(a, Owes(text.clone()), b), both);
                match debt {
                    Some(at) => links.debts[at].2 = Owes(text),
                    None => links.debts.extend(both.then_some((a, b, Owes(text)))),
                }
            }
            6 => assert_eq!(world.unrelate::<Owes>(a, b), debt.map(|at| links.debts.remove(at).2)),
            7 => {
                let name = Some(text.clone()).filter(|text| !text.is_empty());
                assert_eq!(
                    world.set_name(a, text),
                    model.get_mut(&a).map(|row| row.name = name).is_some()
                );
            }
            8 => assert_eq!(
                world.add_tag(a, &text),
                model.get_mut(&a).map(|row| row.tags.insert(text)).is_some()
            ),
            _ => assert_eq!(
                world.remove_tag(a, &text),
                model.get_mut(&a).is_some_and(|row| row.tags.remove(&text))
            ),
        }
    }

    /// Takes a snapshot, goes back to the last, or passes the world through JSON.
    fn travel(&mut self, random: &mut Random) {
        let (snapshot, model, links, ids, hash) = &mut self.kept;
        match random.below(3) {
            0 if !ids.is_empty() => {
                self.world.restore(snapshot);
                assert_eq!(self.world.hash(), *hash);
                (self.model, self.links, self.ids) = (model.clone(), links.clone(), ids.clone());
            }
            1 => {
                let (before, saved) = (self.world.hash(), self.world.save().unwrap());
                let json = serde_json::to_string(&saved).unwrap();
                self.world.load(&serde_json::from_str(&json).unwrap(), &mut ()).unwrap();
                assert_eq!(self.world.hash(), before);
            }
            _ => {
                self.world.snapshot_into(snapshot);
                (*model, *links, *ids) = (self.model.clone(), self.links.clone(), self.ids.clone());
                *hash = self.world.hash();
                return;
            }
        }
        (self.added, self.changed) = (self.holders(), self.holders());
    }

    fn check_links(&self, list: &[Entity]) {
        let (Links { debts, .. }, world) = (&self.links, &self.world);
        let (hierarchy, relations, names) =
            (world.hierarchy(), world.relations::<Owes>(), world.names());
        for &id in list {
            let above = std::iter::successors(self.links.parent(id), |&id| self.links.parent(id));
            assert!(hierarchy.ancestors(id).eq(above));
            assert!(hierarchy.children(id).eq(self.links.children(id)));
            assert!(hierarchy.descendants(id).eq(self.links.descendants(id)));
            assert!(
                relations
                    .targets(id)
                    .eq(debts.iter().filter(|debt| debt.0 == id).map(|debt| debt.1))
            );
            assert!(
                relations
                    .sources(id)
                    .eq(debts.iter().filter(|debt| debt.1 == id).map(|debt| debt.0))
            );
        }
        let in_trees: BTreeSet<_> = self.links.parents.iter().flat_map(|&(a, b)| [a, b]).collect();
        assert_eq!(hierarchy.walk().count(), in_trees.len());
        assert!(
            hierarchy
                .walk()
                .all(|(id, depth)| in_trees.contains(&id)
                    && hierarchy.ancestors(id).count() == depth)
        );
        assert_eq!(relations.iter().count(), debts.len());
        assert!(debts.iter().all(|(from, to, value)| relations.get(*from, *to) == Some(value)));
        for text in (0..4).map(word) {
            let rows = self.model.iter();
            let named = rows.clone().filter(|(_, row)| row.name.as_ref() == Some(&text));
            assert!(names.find_all(&text).eq(named.map(|(&id, _)| id)));
            assert!(
                names
                    .tagged(&text)
                    .eq(rows.filter(|(_, row)| row.tags.contains(&text)).map(|(&id, _)| id))
            );
        }
    }

    fn check_values(&mut self) {
        let Self { world, model, ids, .. } = self;
        assert_eq!(world.len(), model.len());
        for &id in &*ids {
            let (number, label) =
                (world.get::<Number>(id).copied(), world.get::<Label>(id).cloned());
            let (place, marked, disabled) =
                (world.get::<Place>(id), world.has::<Marked>(id), !world.is_enabled(id));
            let name = world.names().name(id).map(String::from);
            let tags = world.names().tags(id).map(String::from).collect();
            assert_eq!(
                world.contains(id).then_some(&Row {
                    number,
                    place,
                    label,
                    marked,
                    disabled,
                    name,
                    tags
                }),
                model.get(&id)
            );
        }
    }

    fn check_queries(&mut self, list: &[Entity]) {
        let expected =
            self.matching(|_, row| row.number.is_some() && row.place.is_some() && !row.marked);
        let item = |id: Entity| {
            expected.binary_search(&id).ok().map(|_| (id, self.model[&id].place.unwrap()))
        };
        let mut query =
            self.world.query_filtered::<(Entity, &Place), (With<Number>, Without<Marked>)>();
        assert_eq!(query.len(), expected.len());
        assert!(query.iter().all(|found| item(found.0) == Some(found)));
        assert!(self.ids.iter().all(|&id| query.get(id) == item(id)));
        for (ids, places) in query.slices() {
            assert!(
                (0..places.len())
                    .all(|at| item(ids.get(at)) == Some((ids.get(at), places.get(at))))
            );
            assert!(places.blocks::<[[u32; 8]; 3]>().is_some() || places.len() < 8);
        }
        let mut visited = Vec::new();
        query.for_each_of(list, |found| visited.push(found));
        assert!(visited.into_iter().eq(list.iter().filter_map(|&id| item(id))));
    }

    fn check_filters(&mut self) {
        let added = self.matching(|id, row| row.place.is_some() && self.added.contains(&id));
        let changed = self
            .matching(|id, row| row.marked || row.place.is_some() && self.changed.contains(&id));
        assert!(
            self.filters.0.read(&self.world).iter().collect::<BTreeSet<_>>().into_iter().eq(added)
        );
        assert!(
            self.filters
                .1
                .read(&self.world)
                .iter()
                .collect::<BTreeSet<_>>()
                .into_iter()
                .eq(changed)
        );
        (self.added, self.changed) = Default::default();
    }
}

#[test]
fn a_world_agrees_with_a_map_after_every_change() {
    for seed in 0..12 {
        let (mut both, mut random) = (Both::default(), Random::new(seed));
        let first = both.world.spawn(Number(0));
        both.born(first, Number(0));
        both.world.keep_events::<Removed<Place>>(1);
        for _ in 0..500 {
            if random.below(15) == 0 {
                both.travel(&mut random);
            }
            // Few enough that links meet, and mostly alive.
            let living = both.model.keys().rev().take(12);
            let near: Vec<_> = living.chain(both.ids.last()).copied().collect();
            for _ in 0..random.below(4) {
                both.change_link([0; 2].map(|_| near[random.below(near.len())]), &mut random);
            }
            let recent = &both.ids[both.ids.len().saturating_sub(200)..];
            let list: Vec<_> =
                (0..=random.below(100)).map(|_| recent[random.below(recent.len())]).collect();
            let (holders, announced) =
                (both.holders(), both.world.events::<Removed<Place>>().count());
            match random.below(3) {
                0 => both.change_many(&list, &mut random),
                _ => both.change_one(list[0], &mut random),
            }
            let mut removed: Vec<_> = both
                .world
                .events::<Removed<Place>>()
                .skip(announced)
                .map(|event| event.entity)
                .collect();
            removed.sort();
            assert!(removed.iter().eq(holders.difference(&both.holders())));
            both.check_values();
            both.check_queries(&list);
            both.check_links(&near);
            if random.below(4) == 0 {
                both.check_filters();
            }
        }
    }
}
