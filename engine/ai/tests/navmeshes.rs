//! Navmeshes: searches against a visibility graph, and bakes against the boxes that they came from.

use glam::{DVec2, Mat2, Quat, Vec2, Vec3, Vec3Swizzles};
use linefill_ai::{MeshPathfinder, NavMesh, Stature, Terrain};
use linefill_base::Random;

const SIDE: usize = 16;

/// The lowest and highest corner of an obstacle's plan.
type Block = [Vec2; 2];

fn level(flat: Vec2) -> Vec3 {
    Vec3::new(flat.x, 0.0, flat.y)
}

/// Blocks on whole numbers, of which none touches another or the square's sides.
fn blocks(random: &mut Random, gap: f32) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for _ in 0..30 {
        let mut whole = |most| Vec2::from([0; 2].map(|_| 1.0 + random.below(most) as f32));
        let low = whole(SIDE);
        let high = low + whole(4);
        let is_apart = |it: &Block| (it[0] - high).max(low - it[1]).max_element() >= gap;
        let is_inside = low.min(SIDE as f32 - high).min_element() >= gap;
        if is_inside && blocks.iter().all(is_apart) {
            blocks.push([low, high]);
        }
    }
    blocks
}

fn clearance(blocks: &[Block], point: Vec2) -> f32 {
    let distances = blocks.iter().map(|&[low, high]| point.distance(point.clamp(low, high)));
    distances.fold(point.min(SIDE as f32 - point).min_element(), f32::min)
}

/// Dijkstra over every pair of corners that see each other, with lengths measured after a shear.
fn by_visibility(blocks: &[Block], from: Vec2, to: Vec2, shear: Mat2) -> f32 {
    let crosses = |from: DVec2, to: DVec2, block: &Block| {
        let sides = [block[0].as_dvec2() + 1e-5, block[1].as_dvec2() - 1e-5];
        let [one, other] = sides.map(|side| (side - from) / (to - from));
        one.min(other).max_element().max(0.0) < one.max(other).min_element().min(1.0)
    };
    let corners = |&[low, high]: &Block| [low, high, low.with_x(high.x), high.with_x(low.x)];
    let mut open = Vec::from_iter(blocks.iter().flat_map(corners).map(|at| (at, f32::INFINITY)));
    open.extend([(to, f32::INFINITY), (from, 0.0)]);
    loop {
        open.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (at, cost) = open.pop().unwrap();
        if at == to {
            return cost;
        }
        for (next, least) in &mut open {
            if !blocks.iter().any(|block| crosses(at.as_dvec2(), next.as_dvec2(), block)) {
                *least = least.min(cost + (shear * (*next - at)).length());
            }
        }
    }
}

/// The free cells, each whole or cut along either diagonal.
fn tiled(blocks: &[Block], shear: Mat2, random: &mut Random) -> NavMesh {
    let row = SIDE as u32 + 1;
    let at = |vertex: u32| Vec2::new((vertex % row) as f32, (vertex / row) as f32);
    let mut polygons = Vec::new();
    for a in (0..row * row).filter(|&first| clearance(blocks, at(first) + 0.5) > 0.0) {
        let [b, c, d] = [a + 1, a + 1 + row, a + row];
        polygons.extend(match random.below(3) {
            0 => vec![vec![a, b, c, d]],
            1 => vec![vec![a, b, c], vec![d, c, a]],
            _ => vec![vec![a, b, d], vec![b, c, d]],
        });
    }
    random.shuffle(&mut polygons);
    let vertices = Vec::from_iter((0..row * row).map(|vertex| level(shear * at(vertex))));
    NavMesh::from_polygons(&vertices, polygons).unwrap()
}

fn path(mesh: &NavMesh, from: Vec3, to: Vec3) -> Option<(f32, Vec<Vec3>)> {
    let [from, to] = [from, to].map(|end| mesh.nearest(end, 0.3, 0.0).expect("an end on the mesh"));
    let mut corners = Vec::new();
    MeshPathfinder::default().find(mesh, from, to, &mut corners).map(|length| (length, corners))
}

fn add_box(terrain: &mut Terrain, low: impl Into<Vec3>, high: impl Into<Vec3>) {
    let (low, high) = (low.into(), high.into());
    terrain.add_box(high - low, |corner| corner + low.midpoint(high));
}

fn bake(boxes: &[[[f32; 3]; 2]]) -> NavMesh {
    let mut terrain = Terrain::default();
    boxes.iter().for_each(|&[low, high]| add_box(&mut terrain, low, high));
    NavMesh::bake(&terrain, &Stature::default()).unwrap()
}

#[test]
fn paths_are_shortest_from_anywhere_including_edges_and_vertices() {
    let mut random = Random::new(1);
    for round in 0..60 {
        let shear = Mat2::from_cols_array(&match round % 3 {
            0 => [1.0, 0.0, 0.0, 1.0],
            1 => [1.0, 0.25, -0.5, 2.0],
            // Rounding bends every straight wall.
            _ => [0.83, 0.31, -0.47, 1.13],
        });
        let blocks = blocks(&mut random, 1.0);
        let mesh = tiled(&blocks, shear, &mut random);
        let is_free =
            |at: &Vec2| !blocks.iter().any(|it| (at.cmpgt(it[0]) & at.cmplt(it[1])).all());
        let ends = std::iter::repeat_with(|| {
            let steps = [1, 2, 1024][random.below(3)];
            Vec2::from([0; 2].map(|_| random.below(SIDE * steps + 1) as f32 / steps as f32))
        });
        for &[from, to] in Vec::from_iter(ends.filter(is_free).take(80)).as_chunks().0 {
            let found = path(&mesh, level(shear * from), level(shear * to)).map(|it| it.0);
            let expected = by_visibility(&blocks, from, to, shear);
            let is_right = found.is_some_and(|found| (found - expected).abs() < 1e-3);
            assert!(is_right, "round {round}, {from} to {to}: {found:?}, not {expected}");
        }
    }
}

#[test]
fn a_path_to_the_start_has_no_length_and_there_is_none_to_an_island() {
    let mesh = bake(&[[[0.0, -1.0, 0.0], [8.0, 0.0, 8.0]], [[9.0, -1.0, 0.0], [12.0, 0.0, 8.0]]]);
    let start = Vec3::new(2.0, 0.0, 2.0);
    assert_eq!(path(&mesh, start, start), Some((0.0, vec![start])));
    let [from, to] =
        [start, Vec3::new(10.5, 0.0, 2.0)].map(|it| mesh.nearest(it, 0.0, 0.0).unwrap());
    // A finder that has never searched has no memory, so this shows that it did not search now.
    let (mut finder, mut corners) = (MeshPathfinder::default(), vec![start]);
    let memory = allocation_counter::measure(|| {
        assert_eq!(finder.find(&mesh, from, to, &mut corners), None);
    });
    assert_eq!((memory.count_total, corners), (0, vec![]));
}

#[test]
fn of_two_floors_with_one_plan_a_path_keeps_to_its_own_and_takes_the_stairs() {
    // Each floor is a corridor along z 0..1, then a landing. A ramp beside it joins the near end of the
    // upper to the far end of the lower.
    let plan = [(0, 0), (1, 0), (9, 0), (10, 0), (0, 1), (1, 1), (9, 1), (10, 1)];
    let plan =
        plan.into_iter().chain([(0, 2), (1, 2), (9, 2), (10, 2), (0, 3), (1, 3), (9, 3), (10, 3)]);
    let floor = |y| plan.clone().map(move |(x, z)| Vec3::new(x as f32, y, z as f32));
    let vertices = Vec::from_iter(floor(0.0).chain(floor(3.0)));
    let squares = [0, 1, 2, 4, 6, 8, 10].into_iter().flat_map(|first| [first, first + 16]);
    let polygons = squares.map(|a| [a, a + 1, a + 5, a + 4]).chain([[25, 10, 14, 29]]);
    let mesh = NavMesh::from_polygons(&vertices, polygons).unwrap();

    let at = |x, y| Vec3::new(x, y, 0.5);
    for y in [0.0, 3.0] {
        assert_eq!(path(&mesh, at(1.0, y), at(9.0, y)), Some((8.0, vec![at(1.0, y), at(9.0, y)])));
    }
    let turns =
        [[9.0, 0.0, 1.0], [9.0, 0.0, 2.0], [1.0, 3.0, 2.0], [1.0, 3.0, 1.0]].map(Vec3::from);
    let (length, corners) = path(&mesh, at(5.0, 0.0), at(5.0, 3.0)).unwrap();
    assert_eq!(corners[1..5], turns);
    assert!((length - (2.0 * 16.25f32.sqrt() + 2.0 + 73f32.sqrt())).abs() < 1e-4, "{length}");
}

#[test]
fn a_bake_covers_the_ground_where_a_walker_fits_and_no_other() {
    let mut random = Random::new(2);
    for round in 0..12 {
        let blocks = blocks(&mut random, 2.0);
        let turn = Quat::from_rotation_y(if round % 2 == 0 { 0.0 } else { random.range(0.0..6.0) });
        let shift = level(random.direction()) * [0.0, 30.0, 9000.0][round % 3];
        let (mut terrain, place) = (Terrain::default(), |point: Vec3| turn * point + shift);
        let floor = ([Vec2::ZERO, Vec2::splat(SIDE as f32)], -1.0);
        for ([low, high], y) in blocks.iter().map(|&block| (block, 1.0)).chain([floor]) {
            let centre = level(low.midpoint(high)).with_y(y);
            terrain.add_box(level(high - low).with_y(2.0), |corner| place(centre + corner));
        }
        let mesh = NavMesh::bake(&terrain, &Stature::default()).unwrap();
        let mut free = Vec::new();
        for _ in 0..2000 {
            let point = Vec2::from([0; 2].map(|_| random.range(-1.0..SIDE as f32 + 1.0)));
            let is_covered = mesh.nearest(place(level(point)), 1e-3, 0.0).is_some();
            let room = clearance(&blocks, point);
            assert!(if is_covered { room > 0.25 } else { room < 0.7 }, "round {round}: {room}");
            free.extend((room > 0.7).then_some(point));
        }
        // A path is no shorter than a point's, and no longer than that of a wide square.
        let grown = Vec::from_iter(blocks.iter().map(|it| [it[0] - 0.7, it[1] + 0.7]));
        free.retain(|&point| clearance(&grown, point) > 0.0);
        for &[from, to] in free[..40].as_chunks().0 {
            let (length, _) = path(&mesh, place(level(from)), place(level(to))).unwrap();
            let [least, most] =
                [&blocks, &grown].map(|it| by_visibility(it, from, to, Mat2::IDENTITY));
            assert!(least - 0.01 < length && length < most + 0.01, "{least} {length} {most}");
        }
    }
}

#[test]
fn steps_ceilings_and_doorways_let_through_only_what_fits() {
    let passes = |more: &[[[f32; 3]; 2]]| {
        let mesh = bake(&[&[[[0.0, -1.0, 0.0], [10.0, 0.0, 4.0]]], more].concat());
        path(&mesh, Vec3::new(1.0, 0.0, 2.0), Vec3::new(9.0, 0.0, 2.0)).is_some()
    };
    let bar = |low, high| passes(&[[[4.0, low, 0.0], [6.0, high, 4.0]]]);
    assert_eq!(
        [bar(0.0, 0.35), bar(0.0, 0.4), bar(1.85, 2.0), bar(1.75, 2.0)],
        [true, false, true, false]
    );
    for side in [1.0, 1.03, 1.06] {
        let door = |width: f32| {
            passes(&[
                [[5.0, 0.0, 0.0], [5.02, 3.0, side]],
                [[5.0, 0.0, side + width], [5.02, 3.0, 4.0]],
            ])
        };
        assert_eq!([door(1.15), door(0.75)], [true, false]);
    }
}

#[test]
fn tiles_that_only_touch_are_one_floor_wherever_their_seams_fall() {
    for side in [0.75, 1.0, 1.5, 2.03] {
        let corner = |n: u8| Vec3::new(f32::from(n % 4) - 2.0, -1.0, f32::from(n / 4) - 2.0) * side;
        let tiles = (0..16).map(|n| [corner(n), corner(n) + side].map(Into::into));
        let (mesh, end) = (bake(&Vec::from_iter(tiles)), Vec3::new(side, 0.0, side));
        assert_eq!(path(&mesh, -end, end).map(|it| it.1.len()), Some(2), "{side}");
    }
}

#[test]
fn baked_stairs_join_two_floors_and_a_steep_ramp_does_not() {
    let storeys = [0.0, 3.0].map(|y| [[0.0, y - 0.2, 0.0], [12.0, y, 6.0]]);
    let landings = [[[0.0, -0.2, 6.0], [12.0, 0.0, 10.0]], [[9.0, 2.8, 6.0], [12.0, 3.0, 10.0]]];
    let [from, to] = [0.0, 3.0].map(|y| Vec3::new(2.0, y, 2.0));
    let stair = |n: u8| [[4.5 + 0.3 * f32::from(n), 0.0, 8.0], [9.0, 0.2 * f32::from(n + 1), 10.0]];
    let mesh = bake(&Vec::from_iter((0..15).map(stair).chain(storeys).chain(landings)));
    let (length, corners) = path(&mesh, from, to).unwrap();
    assert!((21.0..25.0).contains(&length), "{length}");
    assert!(corners.is_sorted_by(|low, high| low.y < high.y + 0.1), "{corners:?}");

    for (run, is_climbed) in [(4.5, true), (2.7, true), (2.3, false)] {
        let mut terrain = Terrain::default();
        storeys
            .into_iter()
            .chain(landings)
            .for_each(|[low, high]| add_box(&mut terrain, low, high));
        let [a, b, c, d] =
            [[9.0 - run, 0.0, 8.0], [9.0, 3.0, 8.0], [9.0, 3.0, 10.0], [9.0 - run, 0.0, 10.0]];
        terrain.add_surface([[a, b, c], [a, c, d]].map(|corners| corners.map(Vec3::from)));
        let mesh = NavMesh::bake(&terrain, &Stature::default()).unwrap();
        assert_eq!(path(&mesh, from, to).is_some(), is_climbed, "{run}");
    }
}

#[test]
fn any_heap_of_triangles_bakes_to_a_mesh_that_can_be_searched_and_made_again() {
    let (mut random, mut searches) = (Random::new(3), 0);
    for round in 0..9 {
        let mut heap = Vec::new();
        for _ in 0..40 {
            let mut point = |size: Vec3| size * Vec3::from([0; 3].map(|_| random.range(-1.0..1.0)));
            let centre = point(Vec3::new(6.0, [0.2, 1.0, 4.0][round % 3], 6.0));
            heap.push([0; 3].map(|_| centre + point(Vec3::new(6.0, 0.6, 6.0))));
        }
        let stature = Stature::new([0.25, 0.3][round % 2], 0.6);
        let bake = |heap: &[[Vec3; 3]]| {
            let mut terrain = Terrain::default();
            terrain.add_surface(heap.iter().copied());
            NavMesh::bake(&terrain, &stature).unwrap()
        };
        let mesh = bake(&heap);
        let again = NavMesh::from_polygons(mesh.vertices(), mesh.polygons().map(Vec::from_iter));
        assert!(format!("{mesh:?}") == format!("{:?}", again.unwrap()), "round {round}");
        random.shuffle(&mut heap);
        assert!(round > 2 || format!("{mesh:?}") == format!("{:?}", bake(&heap)), "round {round}");
        let (mut finder, mut corners) = (MeshPathfinder::default(), Vec::new());
        for _ in 0..4000 {
            let ends = [0; 2].map(|_| mesh.vertices()[random.below(mesh.vertices().len())]);
            let [from, to] = ends.map(|end| mesh.nearest(end, 0.3, 0.0).unwrap());
            let [there, back] = [(from, to), (to, from)].map(|(from, to)| {
                finder.find(&mesh, from, to, &mut corners)?;
                Some(corners.array_windows().map(|[a, b]| a.xz().distance(b.xz())).sum::<f32>())
            });
            assert_eq!(
                [there.is_some(), back.is_some()],
                [mesh.joins(from, to); 2],
                "round {round}"
            );
            let gap = there.unwrap_or(0.0) - back.unwrap_or(0.0);
            assert!(gap.abs() < 1e-3, "round {round}: {there:?} there, and {back:?} back");
            searches += usize::from(there.is_some());
        }
    }
    assert!(searches > 1000, "{searches}");
}

#[test]
fn nonsense_is_refused_with_its_cause() {
    let floor = |side: f32, stature: Stature| {
        let mut terrain = Terrain::default();
        add_box(&mut terrain, [0.0; 3], [side, 1.0, side]);
        NavMesh::bake(&terrain, &stature).unwrap_err().to_string()
    };
    let usual = Stature::default();
    assert!(floor(f32::NAN, usual).contains("expected coordinates"));
    assert!(floor(5000.0, usual).contains("too large for a radius of 0.4"));
    assert!(floor(5.0, Stature::new(-1.0, usual.height)).starts_with("radius: expected"));

    let vertices = [(0.0, 0.0), (4.0, 0.0), (1.0, 1.0), (0.0, 4.0)].map(|at| level(at.into()));
    for (polygons, words) in [
        (&[&[0, 1, 2, 3][..]][..], "polygon 0: seen from above, it must be convex"),
        (&[&[0, 1, 2], &[0, 1]], "polygon 1: expected 3 to 256 corners"),
        (&[&[0, 1, 4]], "vertex 4, of only 4"),
        (&[&[0, 1, 2], &[0, 1, 3]], "on the same side"),
    ] {
        let error = NavMesh::from_polygons(&vertices, polygons).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
