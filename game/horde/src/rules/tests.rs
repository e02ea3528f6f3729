use linefill::Tier;
use linefill::ai::FlowField;
use linefill::glam::IVec2;
use linefill::prelude::*;

use super::boosts::{Boost, Stats};
use super::challenge::{Challenge, Task};
use super::crowd::Crowd;
use super::hero::Hero;
use super::room::{Room, tile_of, tiles};
use super::run::{Run, Stage};
use super::zombies::{Kind, Zombie};
use super::{Bot, ROOMS, SECOND, action, spawning};

fn app_with(room: u32, change: impl FnOnce(&mut Options)) -> App {
    let mut options = Options::default();
    (options.no_render, options.threads) = (true, Some(1));
    change(&mut options);
    let mut app = App::new("horde", options).unwrap();
    super::set_up(&mut app, room);
    app
}

fn app(room: u32, seed: u64) -> App {
    app_with(room, |options| options.seed = seed)
}

fn with_bot(mut app: App) -> App {
    let mut bot = Bot::default();
    app.add_bot(0, move |world, actions| bot.play(world, actions));
    app
}

fn zombies(app: &mut App) -> Vec<(Zombie, Vec2)> {
    let query = app.world().query::<(&Zombie, &Position2)>();
    query.iter().map(|(zombie, at)| (*zombie, at.0)).collect()
}

fn hero(app: &mut App) -> (Hero, Vec2) {
    let query = app.world().query::<(&Hero, &Position2)>();
    query.single().map(|(hero, at)| (hero.clone(), at.0)).unwrap()
}

/// The first room in its fight, with only these zombies, at offsets from the hero.
fn staged(placed: &[(Kind, Vec2)]) -> App {
    let mut app = app(0, 1);
    app.advance(2 * u64::from(SECOND) + 1).unwrap();
    let (at, world) = (hero(&mut app).1, app.world());
    world.despawn_all::<With<Zombie>>();
    (world.resource_mut::<Challenge>().task, world.resource_mut::<Challenge>().goal) =
        (Task::Quota, 99);
    for &(kind, offset) in placed {
        world.spawn(Zombie::spawned(kind, at + offset, 0, &mut Random::new(1)));
    }
    app
}

#[test]
fn every_room_s_floor_is_connected_and_its_middle_is_open() {
    let mut field = FlowField::default();
    for seed in 0..40 {
        let room = Room::new(seed % ROOMS, &mut Random::new(seed.into()));
        field.build(&room.grid(), [tile_of(room.middle())]);
        for tile in tiles(IVec2::ZERO, room.size).filter(|&tile| !room.is_wall(tile)) {
            assert!(field.distance(tile).is_some(), "seed {seed}, tile {tile}");
        }
        assert!(
            tiles(IVec2::splat(2), room.size - 2).any(|tile| room.is_wall(tile)),
            "seed {seed}"
        );
    }
}

#[test]
fn each_half_of_a_run_has_every_challenge_in_an_order_of_its_seed() {
    let orders =
        Vec::from_iter((0..6).map(|seed| app(0, seed).world().resource::<Run>().tasks.clone()));
    for half in orders.iter().flat_map(|order| order.chunks(4)) {
        assert!(Task::ALL.iter().all(|task| half.contains(task)), "{half:?}");
    }
    assert!(orders.iter().any(|order| *order != orders[0]));
}

#[test]
fn every_boost_changes_a_stat_and_no_two_do_the_same() {
    let mut seen = vec![Stats::new(&Default::default(), false)];
    for boost in Boost::ALL {
        let mut hero = Hero::default();
        hero.take(boost);
        assert!(!seen.contains(&hero.stats()), "{boost:?}");
        seen.push(hero.stats());
    }
}

#[test]
fn the_crowd_finds_what_a_search_of_everyone_does() {
    let mut app = app(ROOMS - 1, 3);
    app.advance(1).unwrap();
    let (world, mut random) = (app.world(), Random::new(5));
    let (crowd, extent) = (world.resource::<Crowd>(), world.resource::<Room>().extent());
    for _ in 0..100 {
        let point = Vec2::new(random.range(-0.05..1.05), random.range(-0.05..1.05)) * extent;
        let distance = random.range(0.0..90.0);
        let everyone = crowd.members().iter();
        let wanted =
            everyone.filter(|it| it.at.distance(point) < distance + it.kind.traits().radius);
        assert!(crowd.near(point, distance).map(|it| it.entity).eq(wanted.map(|it| it.entity)));
    }
}

#[test]
fn a_bullet_wounds_each_of_two_zombies_once_and_stops() {
    let mut app = staged(&[30.0, 58.0, 86.0].map(|x| (Kind::Brute, Vec2::X * x)));
    let mut ticks = 0..;
    app.add_bot(0, move |_, actions| _ = actions.set(action::SHOOT[1], ticks.next() == Some(0)));
    app.advance(20).unwrap();
    let health = Vec::from_iter(zombies(&mut app).iter().map(|(zombie, _)| zombie.health));
    assert_eq!(health, [140.0, 140.0, 150.0]);
}

#[test]
fn a_bite_hurts_once_in_its_mercy_and_not_at_all_in_a_dash() {
    let health_after = |is_dashing: bool| {
        let mut app = staged(&[(Kind::Walker, Vec2::X * 14.0)]);
        app.add_bot(0, move |_, actions| _ = actions.set(action::DASH, is_dashing));
        app.advance(if is_dashing { 12 } else { 40 }).unwrap();
        let ((hero, at), walker) = (hero(&mut app), zombies(&mut app)[0].1);
        (hero.health, at.x > walker.x)
    };
    assert_eq!([health_after(false), health_after(true)], [(90.0, false), (100.0, true)]);
}

#[test]
fn the_last_room_holds_ten_thousand_who_keep_out_of_walls_and_of_each_other() {
    let mut app = with_bot(app(ROOMS - 1, 2));
    for _ in 0..10 {
        app.advance(SECOND.into()).unwrap();
        let (all, room) = (zombies(&mut app), app.world().resource::<Room>().clone());
        assert!(all.len() >= spawning::HORDE, "{}", all.len());
        assert!(all.iter().all(|(_, at)| !room.is_wall(tile_of(*at))));
    }
    assert!(app.world().resource::<Run>().kills > 100);
    // Left to walk through each other, they would gather in a few lanes.
    let crowd = app.world().resource::<Crowd>();
    let sunk = crowd.members().iter().filter(|it| crowd.near(it.at, -1.0).count() > 1).count();
    assert!(sunk < 200, "{sunk} have their middles inside another");
}

#[test]
fn a_player_who_stands_still_loses_in_the_first_room() {
    for seed in 1..=8 {
        let mut app = app(0, seed);
        app.advance(40 * u64::from(SECOND)).unwrap();
        assert_eq!(app.world().resource::<Standing>().outcome, Outcome::Lost, "seed {seed}");
    }
}

#[test]
fn a_pick_counts_only_between_rooms_and_gives_the_boost_on_offer() {
    let mut app = staged(&[]);
    app.add_bot(0, |_, actions| _ = actions.set(action::PICK, 3.0));
    app.advance(5).unwrap();
    assert_eq!(hero(&mut app).0.levels, [0; 14]);
    app.world().resource_mut::<Challenge>().goal = 0;
    while app.world().resource::<Run>().stage != Stage::Picking {
        app.advance(1).unwrap();
    }
    let offer = app.world().resource::<Run>().offer;
    app.advance(5).unwrap();
    assert_eq!(hero(&mut app).0.levels, Boost::ALL.map(|boost| u8::from(boost == offer[2])));
    assert_eq!(app.world().resource::<Run>().room, 1);
}

#[test]
fn the_last_room_repeats_on_any_threads_and_tier_and_from_a_snapshot() {
    let fought = |threads, simd| {
        let mut app =
            app_with(ROOMS - 1, |options| (options.threads, options.simd) = (Some(threads), simd));
        app.add_bot(0, |_, actions| {
            _ = actions.set(action::SHOOT[0], true).set(action::MOVE[0], true)
        });
        app.advance(150).unwrap();
        let snapshot = app.snapshot();
        app.advance(90).unwrap();
        let hash = app.world().hash();
        app.restore(&snapshot).unwrap();
        app.advance(90).unwrap();
        assert_eq!(app.world().hash(), hash);
        hash
    };
    assert_eq!(fought(1, "scalar".parse().unwrap()), fought(3, Tier::best()));
}
