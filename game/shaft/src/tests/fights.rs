//! Stomping, shooting, breaking and being hurt.

use Species::*;

use super::*;

#[test]
fn stomps_kill_reload_and_build_a_combo() {
    let mut scene = Scene::above_floor(11);
    for (species, rows) in [(Jelly, 9), (Bat, 7), (Beetle, 5), (Frog, 3)] {
        scene.add(species, rows);
    }
    scene.hero().bullets = 0;
    let mut happened = scene.hold(&[], 20);
    assert_eq!((scene.hero().bullets, scene.hero().combo), (6, 1));
    assert!(scene.hero().body.velocity.y > 0.0);
    happened.extend(scene.hold(&[], 220));
    happened.retain(|what| matches!(what, What::Killed(..) | What::Hurt));
    let kills = [(Jelly, 1), (Bat, 2), (Beetle, 3), (Frog, 4)];
    assert_eq!(happened, kills.map(|(species, combo)| What::Killed(species, combo)));
    assert_eq!(scene.live::<Foe>(), 0);
}

#[test]
fn shots_kill_all_but_a_beetle() {
    for (species, shots) in
        [(Bat, Some(1)), (Jelly, Some(2)), (Urchin, Some(2)), (Frog, Some(2)), (Beetle, None)]
    {
        let mut scene = Scene::above_floor(9);
        scene.add(species, 5);
        let killing = (1..=6).find(|_| (scene.tap(9), scene.live::<Foe>() == 0).1);
        assert_eq!(killing, shots, "{species:?}");
    }
}

#[test]
fn urchins_spikes_and_bites_from_the_side_take_one_heart_and_then_give_a_moment() {
    let (mut urchin, mut spikes, mut side) =
        (Scene::above_floor(3), Scene::above_floor(3), Scene::on_floor());
    urchin.add(Urchin, 1);
    spikes.shaft().rows[Scene::FLOOR as usize].fill(Tile::Spikes);
    side.add(Beetle, 1);
    for mut scene in [urchin, spikes, side] {
        assert_eq!(count(&scene.hold(&[], 80), What::Hurt), 1);
        assert_eq!(scene.hero().health, 3);
    }
}

#[test]
fn a_shot_breaks_one_layer_of_blocks_but_no_rock_and_ore_gives_gems() {
    let mut scene = Scene::above_floor(7);
    let cells = [3, 2, 1].map(|rows| IVec2::new(5, Scene::FLOOR - rows));
    for (cell, tile) in cells.into_iter().zip([Tile::Block, Tile::Ore, Tile::Rock]) {
        scene.shaft().set(cell, tile);
    }
    for left in [
        [Tile::Air, Tile::Ore, Tile::Rock],
        [Tile::Air, Tile::Air, Tile::Rock],
        [Tile::Air, Tile::Air, Tile::Rock],
    ] {
        scene.tap(12);
        assert_eq!(cells.map(|cell| scene.shaft().tile(cell)), left);
    }
    let taken = scene.app.world().resource::<Tally>().gems as usize;
    assert_eq!(scene.live::<Loot>() + taken, 4);
}

#[test]
fn losing_the_last_heart_loses_the_game() {
    let mut scene = Scene::above_floor(2);
    scene.shaft().rows[Scene::FLOOR as usize].fill(Tile::Spikes);
    let happened = scene.hold(&[], 480);
    assert_eq!(happened, [What::Hurt, What::Hurt, What::Hurt, What::Died]);
    assert_eq!(scene.app.world().resource::<Standing>().outcome, Outcome::Lost);
    assert_eq!(scene.tap(5), []);
}

#[test]
fn the_grinder_catches_a_player_who_stands_still() {
    let report = app_with(|options| options.ticks = Some(2000)).run().unwrap();
    assert_eq!(report.standing.map(|it| (it.outcome, it.score)), Some((Outcome::Lost, 0)));
    assert!(report.ticks > 600, "a new player has ten seconds to read the hint");
}
