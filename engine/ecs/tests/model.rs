//! Random changes to a world, checked after each against a plain map.

use std::collections::BTreeMap;

use glam::Vec2;
use linefill_base::Random;
use linefill_ecs::{Component, Entity, With, Without, World};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
struct Number(u32);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(lanes)]
struct Place {
    at: Vec2,
    floor: i32,
}

#[derive(Component, Clone, Debug, PartialEq)]
struct Label(String);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
struct Marked;

#[derive(Clone, Debug, Default, PartialEq)]
struct Row(Option<Number>, Option<Place>, Option<Label>, bool);

fn values(random: &mut Random) -> (Number, Place, Label) {
    let n = random.below(1000);
    let place = Place { at: Vec2::new(n as f32, -(n as f32)), floor: n as i32 - 500 };
    (Number(n as u32), place, Label(n.to_string()))
}

fn change(
    world: &mut World,
    model: &mut BTreeMap<Entity, Row>,
    ids: &mut Vec<Entity>,
    random: &mut Random,
) {
    let (number, place, label) = values(random);
    let entity = ids[random.below(ids.len())];
    let mut nobody = Row::default();
    let alive = model.contains_key(&entity);
    let row = model.get_mut(&entity).unwrap_or(&mut nobody);
    match random.below(10) {
        0 => {
            let new = world.spawn((label.clone(), number));
            assert!(!ids.contains(&new), "an id was given twice");
            model.insert(new, Row(Some(number), None, Some(label), false));
            ids.push(new);
        }
        1 => {
            // The filter hides the length, so the table has to grow along the way.
            let batch: Vec<_> = (0..random.below(20)).map(|_| values(random)).collect();
            let bundles = batch.iter().filter(|_| true).map(|(number, place, _)| (*place, *number));
            for (new, (number, place, _)) in world.spawn_batch(bundles).zip(&batch) {
                model.insert(new, Row(Some(*number), Some(*place), None, false));
                ids.push(new);
            }
        }
        2 | 3 => assert_eq!(world.despawn(entity), model.remove(&entity).is_some()),
        4 => {
            assert_eq!(world.insert(entity, (place, label.clone())), alive);
            (row.1, row.2) = (Some(place), Some(label));
        }
        5 => {
            assert_eq!(world.insert(entity, Marked), alive);
            row.3 = true;
        }
        6 => {
            let had = row.0.take().is_some() | std::mem::take(&mut row.3);
            assert_eq!(world.remove::<(Number, Marked)>(entity), had);
        }
        7 => assert_eq!(world.take::<Label>(entity), row.2.take()),
        8 => assert_eq!(world.take::<Place>(entity), row.1.take()),
        _ => {
            if let Some(mut stored) = world.get_mut::<Place>(entity) {
                stored.floor += 1;
                row.1.as_mut().unwrap().floor += 1;
            }
        }
    }
}

fn check(world: &mut World, model: &BTreeMap<Entity, Row>, ids: &[Entity]) {
    assert_eq!(world.len(), model.len());
    for &id in ids {
        let (number, label) = (world.get::<Number>(id).copied(), world.get::<Label>(id).cloned());
        let row = Row(number, world.get::<Place>(id), label, world.has::<Marked>(id));
        assert_eq!(world.contains(id).then_some(&row), model.get(&id));
    }
    type All<'a> =
        (Entity, Option<&'a Number>, Option<&'a Place>, Option<&'a Label>, Option<&'a Marked>);
    let rows = world.query::<All>().into_iter();
    let seen = rows.map(|(id, a, b, c, d)| (id, Row(a.copied(), b, c.cloned(), d.is_some())));
    assert_eq!(&seen.collect::<BTreeMap<_, _>>(), model);

    let query = world.query_filtered::<(Entity, &Place), (With<Number>, Without<Marked>)>();
    let passes = |row: &Row| row.0.is_some() && row.1.is_some() && !row.3;
    assert_eq!(query.len(), model.values().filter(|row| passes(row)).count());
    for (id, row) in model {
        assert_eq!(query.get(*id), row.1.filter(|_| passes(row)).map(|place| (*id, place)));
    }
    for (entities, places) in query.slices() {
        (0..places.len())
            .for_each(|at| assert_eq!(model[&entities.get(at)].1, Some(places.get(at))));
    }
}

#[test]
fn a_world_agrees_with_a_map_after_every_change() {
    for seed in 0..8 {
        let (mut world, mut random) = (World::new(), Random::new(seed));
        let mut ids = vec![world.spawn(())];
        let mut model = BTreeMap::from([(ids[0], Row::default())]);
        for _ in 0..400 {
            change(&mut world, &mut model, &mut ids, &mut random);
            check(&mut world, &model, &ids);
        }
    }
}

#[test]
fn ids_and_rows_go_far_past_sixteen_bits() {
    let mut world = World::new();
    let ids: Vec<_> = world.spawn_batch((0..300_000).map(Number)).collect();
    for (n, &id) in ids.iter().enumerate() {
        assert_eq!(world.get::<Number>(id), Some(&Number(n as u32)));
    }
}
