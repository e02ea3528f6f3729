//! The typed layouts, and how they are dealt.

use std::collections::BTreeSet;

use super::*;

fn tile(layout: &Layout, column: usize, row: usize) -> Tile {
    match layout.rows[row].get(column) {
        Some(&Mark::Tile(tile)) => tile,
        Some(_) => Tile::Air,
        None => Tile::Rock,
    }
}

/// The cells that can be reached from one by stepping sideways, falling and shooting downward.
fn reachable(layout: &Layout, start: (usize, usize)) -> BTreeSet<(usize, usize)> {
    let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
    while let Some((column, row)) = open.pop() {
        if seen.insert((column, row)) && row + 1 < ROWS {
            let beside = [column.wrapping_sub(1), column + 1].into_iter();
            open.extend(
                beside.filter(|&it| tile(layout, it, row) == Tile::Air).map(|it| (it, row)),
            );
            if !matches!(tile(layout, column, row + 1), Tile::Rock | Tile::Spikes) {
                open.push((column, row + 1));
            }
        }
    }
    seen
}

#[test]
fn at_least_twenty_different_layouts_are_dealt() {
    let dealt = LAYOUTS.iter().filter(|layout| layout.from.is_some());
    assert!(BTreeSet::from_iter(dealt.map(|layout| format!("{:?}", layout.rows))).len() >= 20);
}

#[test]
fn layouts_join_at_open_rows_and_none_has_a_place_with_no_way_down() {
    for layout in LAYOUTS.iter() {
        let name = &layout.name;
        for row in [0, ROWS - 1] {
            assert!((0..COLUMNS).all(|it| tile(layout, it, row) == Tile::Air), "{name}, row {row}");
        }
        for cell @ (column, row) in reachable(layout, (0, 0)) {
            // From a hole that they shot, the hero can jump back out.
            let starts = (row.saturating_sub(2)..=row).rev();
            let mut starts = starts
                .take_while(|&it| !matches!(tile(layout, column, it), Tile::Rock | Tile::Spikes));
            let gets_down = starts
                .any(|it| reachable(layout, (column, it)).iter().any(|end| end.1 == ROWS - 1));
            assert!(gets_down, "{name} traps a hero at {cell:?}");
        }
    }
}

#[test]
fn every_layout_can_be_played_through_unhurt() {
    for layout in LAYOUTS.iter() {
        let is_passed = |seed: u64| {
            let mut app = with_bot(app_with(|_| {}));
            let world = app.world();
            clear(world);
            build_section(world, 1, layout, Random::new(seed));
            *world.resource_mut() = falling_at(IVec2::new(5, ROWS as i32));
            let has_left = (0..900)
                .any(|_| (app.advance(1).unwrap(), app.world().resource::<Shaft>().depth == 1).1);
            has_left && app.world().resource::<Hero>().health == Hero::MOST_HEALTH
        };
        assert!((0..3).any(is_passed), "{}", layout.name);
    }
}

#[test]
fn deeper_sections_hold_more_foes_and_more_spikes() {
    let mut app = app_with(|_| {});
    let dangers = Vec::from_iter((0..64).map(|_| {
        let world = app.world();
        clear(world);
        *world.resource_mut() = falling_at(IVec2::new(5, 2 * ROWS as i32));
        app.advance(1).unwrap();
        let world = app.world();
        let foes =
            world.query_filtered::<&Body, With<Foe>>().iter().filter(|it| it.is_live).count();
        let tiles = world.resource::<Shaft>().rows.as_flattened();
        [foes, tiles.iter().filter(|&&tile| tile == Tile::Spikes).count()]
    }));
    for kind in 0..2 {
        let total = |from: usize| dangers[from..from + 16].iter().map(|it| it[kind]).sum::<usize>();
        assert!(2 * total(48) > 3 * total(0), "{} at first, and then {}", total(0), total(48));
    }
}

#[test]
fn a_mistyped_layout_is_refused_with_its_line() {
    let rows = "|...........|\n".repeat(ROWS - 1);
    for (text, error) in [
        (format!("pit from 3\n{rows}|....|"), "21: expected 11 columns, found 4"),
        (format!("\npit from 3\n{rows}"), "2: expected 20 rows, found 19"),
        (format!("pit from here\n{rows}"), "1: expected a depth, found \"here\""),
        (format!("pit\n|é|\n{rows}"), "2: expected one of .#=$^ovbxf?*+, found 'é'"),
    ] {
        assert_eq!(Layout::read_all(&text).unwrap_err(), error);
    }
}
