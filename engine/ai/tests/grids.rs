//! Paths and flow fields, against relaxing every cell until nothing changes.

use glam::{IVec2, Vec2};
use linefill_ai::{FlowField, Grid, Pathfinder};
use linefill_base::Random;

fn cells(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

fn any_cell(random: &mut Random, size: IVec2) -> IVec2 {
    IVec2::from(size.to_array().map(|side| random.below(side as usize) as i32))
}

/// Specks and walls, on sides that are sometimes longer than a word of bits.
fn any_grid(random: &mut Random) -> Grid {
    let most = [[12, 12], [30, 30], [150, 8], [8, 150]][random.below(4)];
    let [width, height] = most.map(|most| 1 + random.below(most) as u32);
    let specks = [0, 2, 10, 25, 40][random.below(5)];
    let mut grid = Grid::new(width, height, |_| random.below(100) >= specks).unwrap();
    for _ in 0..random.below(8) {
        let (start, step) = (any_cell(random, grid.size()), IVec2::AXES[random.below(2)]);
        (0..random.below(12)).for_each(|at| grid.set_open(start + step * at as i32, false));
    }
    grid
}

/// The length of a step, if it may be taken.
fn step(grid: &Grid, from: IVec2, to: IVec2) -> Option<f64> {
    let is_clear = [from, to, from.with_x(to.x), from.with_y(to.y)].map(|it| grid.is_open(it));
    ((to - from).abs().max_element() == 1 && is_clear == [true; 4])
        .then(|| (to - from).as_dvec2().length())
}

fn distances(grid: &Grid, goals: &[IVec2]) -> impl Fn(IVec2) -> Option<f64> + use<> {
    let size = grid.size();
    let place = move |cell: IVec2| (cell.y * size.x + cell.x) as usize;
    let mut best = vec![f64::INFINITY; size.element_product() as usize];
    let mut changed: std::collections::VecDeque<_> =
        goals.iter().copied().filter(|&it| grid.is_open(it)).collect();
    changed.iter().for_each(|&goal| best[place(goal)] = 0.0);
    while let Some(from) = changed.pop_front() {
        for to in cells(IVec2::splat(3)).map(|offset| from + offset - 1) {
            let length = step(grid, from, to).map(|step| best[place(from)] + step);
            if let Some(length) = length.filter(|length| length + 1e-9 < best[place(to)]) {
                best[place(to)] = length;
                changed.push_back(to);
            }
        }
    }
    move |cell| Some(best[place(cell)]).filter(|length| length.is_finite())
}

#[test]
fn every_path_is_walkable_and_as_short_as_can_be() {
    // One finder serves all, for more searches than its counter holds.
    let (mut finder, mut found) = (Pathfinder::default(), 0);
    for seed in 0..700 {
        let mut random = Random::new(seed);
        let grid = any_grid(&mut random);
        let goal = any_cell(&mut random, grid.size());
        let shortest = distances(&grid, &[goal]);
        for start in cells(grid.size()) {
            let path = finder.find(&grid, start, goal);
            assert_eq!(path.is_some(), shortest(start).is_some(), "seed {seed}, from {start}");
            let Some((path, expected)) = path.zip(shortest(start)) else { continue };
            let cells: Vec<_> = path.cells().collect();
            let walked: f64 = cells.array_windows().map(|&[a, b]| step(&grid, a, b).unwrap()).sum();
            assert_eq!([cells[0], cells[cells.len() - 1]], [start, goal]);
            for length in [walked, path.length()] {
                assert!((length - expected).abs() < 1e-7, "seed {seed}, from {start}");
            }
            let turns = cells.array_windows().filter(|&&[a, b, c]| b - a != c - b).count();
            assert_eq!(path.corners().len(), turns + cells.len().min(2));
            found += 1;
        }
    }
    assert!(found > u32::from(u16::MAX), "{found}");
}

#[test]
fn a_grid_that_is_edited_equals_one_that_is_built_so() {
    for seed in 0..100 {
        let mut random = Random::new(seed);
        let mut grid = any_grid(&mut random);
        let size = grid.size();
        for _ in 0..50 {
            grid.set_open(any_cell(&mut random, size + 2) - 1, random.below(2) == 0);
        }
        assert!(Grid::new(size.x as u32, size.y as u32, |it| grid.is_open(it)).unwrap() == grid);
    }
}

#[test]
fn a_flow_field_leads_every_cell_to_its_nearest_goal() {
    let mut field = FlowField::default();
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let grid = any_grid(&mut random);
        let goals = Vec::from_iter((0..seed % 4).map(|_| any_cell(&mut random, grid.size())));
        field.build(&grid, goals.iter().copied());
        let shortest = distances(&grid, &goals);
        for cell in cells(grid.size()) {
            assert_eq!(field.distance(cell).is_some(), shortest(cell).is_some());
            let Some(expected) = shortest(cell) else { continue };
            assert!((f64::from(field.distance(cell).unwrap()) - expected).abs() <= 1e-5 * expected);
            let by_next = |next| step(&grid, cell, next).unwrap() + shortest(next).unwrap();
            assert!((field.next(cell).map_or(0.0, by_next) - expected).abs() < 1e-7, "seed {seed}");
        }
    }
}

#[test]
fn a_point_that_follows_a_field_arrives_and_enters_no_wall() {
    let (mut field, mut arrivals) = (FlowField::default(), 0);
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let grid = any_grid(&mut random);
        let [start, goal] = [(); 2].map(|()| any_cell(&mut random, grid.size()));
        field.build(&grid, [goal]);
        let Some(distance) = field.distance(start) else { continue };
        let mut point =
            start.as_vec2() + Vec2::new(random.range(0.0..0.99), random.range(0.0..0.99));
        for _ in 0..(distance * 11.0) as u32 + 10 {
            point += field.direction(point).unwrap_or_default() * 0.1;
            assert!(grid.is_open(point.floor().as_ivec2()), "seed {seed}");
        }
        assert_eq!(point.floor().as_ivec2(), goal, "seed {seed}");
        arrivals += 1;
    }
    assert!(arrivals > 100);
}

#[test]
fn a_point_in_a_wall_is_led_out_on_its_own_side_and_one_that_is_nowhere_is_not_led() {
    let (grid, mut field) =
        (Grid::new(3, 2, |cell| cell != IVec2::X).unwrap(), FlowField::default());
    assert_eq!(field.direction(Vec2::ZERO), None);
    field.build(&grid, [IVec2::ZERO]);
    assert_eq!(field.direction(Vec2::new(1.875, 0.5)), Some(Vec2::X));
    for point in [Vec2::NAN, Vec2::MAX, Vec2::MIN, Vec2::splat(-3.0)] {
        assert_eq!(field.direction(point), None);
    }
}

#[test]
fn sizes_and_cells_out_of_range_are_refused() {
    for [width, height] in [[16_385, 1], [4097, 4096], [u32::MAX; 2]] {
        assert!(Grid::new(width, height, |_| unreachable!()).is_err());
    }
    for grid in [[0, 0], [0, 5], [16_384, 1]].map(|[x, y]| Grid::new(x, y, |_| true).unwrap()) {
        for cell in [IVec2::MIN, IVec2::MAX, IVec2::NEG_X, grid.size()] {
            assert_eq!(Pathfinder::default().find(&grid, IVec2::ZERO, cell), None);
        }
    }
}

#[test]
fn warm_searches_allocate_nothing() {
    let mut random = Random::new(1);
    let grid = Grid::new(200, 200, |cell| cell.x % 199 == 0 || random.below(5) > 0).unwrap();
    let (mut finder, mut field) = (Pathfinder::default(), FlowField::default());
    let mut work = || {
        assert!(finder.find(&grid, IVec2::ZERO, IVec2::splat(199)).is_some());
        field.build(&grid, [IVec2::ZERO]);
    };
    work();
    assert_eq!(allocation_counter::measure(work).count_total, 0);
}
