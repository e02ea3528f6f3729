//! The pond's creatures, seen from above with their heads at +x, drawn from the lowest stroke up.

use std::f32::consts::TAU;

use linefill_base::maths::sin_cos;

use super::sketch::Ink::{Accent, Body, Deep, Pale, White};
use super::sketch::{Dab, Sketch};

pub fn all() -> [(&'static str, Sketch); 10] {
    [
        ("minnow", minnow()),
        ("koi", koi()),
        ("tadpole", tadpole()),
        ("beetle", beetle()),
        ("shrimp", shrimp()),
        ("turtle", turtle()),
        ("frog", frog()),
        ("newt", newt()),
        ("jelly", jelly()),
        ("volvox", volvox()),
    ]
}

fn minnow() -> Sketch {
    Sketch::new(56, 32)
        .pair(Accent, &[[-15.0, 0.0, 1.5], [-20.0, 3.0, 4.0], [-25.5, 7.5, 1.0]])
        .pair(Accent, &[[10.0, 5.0, 2.0], [6.0, 10.0, 4.0], [0.0, 13.5, 1.0]])
        .stroke(Body, &[[-17.0, 0.0, 1.8], [-3.0, 0.0, 6.5], [12.0, 0.0, 9.0], [22.5, 0.0, 4.0]])
        .stroke(Deep, &[[-10.0, 0.0, 0.5], [4.0, 0.0, 2.6], [13.0, 0.0, 0.8]])
        .eyes([19.0, 4.0, 2.4])
}

fn koi() -> Sketch {
    let spine = [
        [-29.0, -4.0, 2.5],
        [-14.0, 3.0, 8.0],
        [6.0, 1.0, 13.0],
        [25.0, 0.0, 13.0],
        [38.0, 0.0, 7.0],
    ];
    Sketch::new(96, 56)
        .stroke(Accent, &[[-27.0, -3.0, 2.0], [-33.0, -10.0, 7.5], [-41.0, -20.0, 1.2]])
        .stroke(Accent, &[[-27.0, -3.0, 2.0], [-36.0, -2.0, 7.5], [-45.0, 4.0, 1.2]])
        .pair(Accent, &[[23.0, 9.0, 3.0], [18.0, 19.0, 7.5], [7.0, 25.0, 1.5]])
        .pair(Accent, &[[-3.0, 7.0, 2.0], [-7.0, 14.0, 4.5], [-14.0, 17.0, 1.0]])
        .stroke(Body, &spine)
        .stroke(White, &[[21.0, -3.0, 5.0], [15.0, -5.0, 4.0]])
        .stroke(White, &[[5.0, 6.0, 4.5], [-3.0, 4.0, 4.0]])
        .stroke(White, &[[-16.0, -0.5, 3.0]])
        .stroke(Deep, &[[-12.0, 1.5, 0.6], [0.0, 1.5, 2.2], [12.0, 0.5, 0.8]])
        .eyes([35.0, 6.0, 2.8])
}

fn tadpole() -> Sketch {
    let tail = |widths: [f32; 4]| {
        [
            [8.0, 0.0, widths[0]],
            [-4.0, 6.0, widths[1]],
            [-13.0, -6.0, widths[2]],
            [-22.0, 1.0, widths[3]],
        ]
    };
    Sketch::new(48, 24)
        .stroke(Accent, &tail([5.5, 5.5, 4.0, 0.9]))
        .stroke(Deep, &tail([3.0, 2.0, 1.2, 0.2]))
        .stroke(Body, &[[9.0, 0.0, 8.0], [13.0, 0.0, 9.5]])
        .stroke(Pale, &[[9.0, 0.0, 1.6], [12.0, 0.0, 2.4]])
        .eyes([17.0, 4.8, 2.7])
}

fn beetle() -> Sketch {
    Sketch::new(52, 44)
        .pair(Pale, &[[9.0, 6.0, 1.5], [12.0, 15.0, 1.4], [19.0, 15.0, 1.0]])
        .pair(Pale, &[[2.0, 8.0, 1.5], [1.0, 18.0, 1.4], [-6.0, 19.5, 1.0]])
        .pair(Pale, &[[-7.0, 8.0, 1.6], [-13.0, 17.0, 1.4], [-22.0, 16.0, 2.2]])
        .pair(Pale, &[[17.0, 2.0, 1.0], [23.0, 4.0, 1.0], [24.0, 8.5, 0.9]])
        .stroke(Accent, &[[9.0, 0.0, 8.5], [14.0, 0.0, 6.0]])
        .stroke(Body, &[[-14.0, 0.0, 6.5], [-7.0, 0.0, 12.0], [-2.0, 0.0, 11.5]])
        .stroke(Deep, &[[-19.5, 0.0, 0.8], [8.5, 0.0, 1.0]])
        .pair(White, &[[0.0, 5.5, 2.2]])
        .pair(White, &[[-9.0, 5.0, 1.7]])
        .eyes([16.0, 3.6, 2.1])
}

fn shrimp() -> Sketch {
    let mut sketch = Sketch::new(64, 36)
        .pair(Pale, &[[18.0, 1.0, 1.0], [31.0, 6.0, 0.9], [26.0, 17.0, 0.9], [10.0, 15.5, 0.7]])
        .pair(Accent, &[[-20.0, 0.0, 1.5], [-26.0, 6.0, 3.0]])
        .stroke(Accent, &[[-20.0, 0.0, 1.5], [-27.5, 0.0, 3.0]]);
    for x in [-3.0, 2.0, 7.0, 12.0] {
        sketch = sketch.pair(Pale, &[[x, 4.0, 1.1], [x + 1.0, 10.0, 1.0], [x - 3.0, 12.0, 0.8]]);
    }
    for (x, radius) in [(-18.0, 3.8), (-13.5, 5.0), (-8.5, 6.0), (-3.0, 6.8)] {
        sketch = sketch.stroke(Body, &[[x, 0.0, radius]]);
    }
    sketch
        .stroke(Body, &[[5.0, 0.0, 7.5], [14.0, 0.0, 7.0], [24.0, 0.0, 1.5]])
        .stroke(Deep, &[[3.0, 0.0, 2.2], [14.0, 0.0, 1.0]])
        .eyes([18.5, 4.8, 2.4])
}

fn turtle() -> Sketch {
    let shell = Sketch::new(72, 64)
        .pair(Accent, &[[8.0, 11.0, 4.0], [15.0, 23.0, 6.5], [1.0, 29.0, 1.5]])
        .pair(Accent, &[[-14.0, 10.0, 3.5], [-20.0, 18.0, 5.0], [-27.0, 19.0, 2.0]])
        .stroke(Accent, &[[-22.0, 0.0, 3.5], [-33.0, 2.0, 1.0]])
        .stroke(Accent, &[[14.0, 0.0, 5.0], [26.5, 0.0, 7.5]])
        .stroke(Body, &[[-7.0, 0.0, 18.5], [-1.0, 0.0, 19.0]])
        .stroke(Deep, &[[-7.0, 0.0, 15.0], [-1.0, 0.0, 15.5]])
        .stroke(Body, &[[-4.0, 0.0, 5.5]])
        .eyes([28.5, 4.2, 2.4]);
    around(6, [-4.0, 11.0, 4.4]).fold(shell, |sketch, plate| sketch.stroke(Body, &[plate]))
}

fn frog() -> Sketch {
    let mut sketch = Sketch::new(60, 56);
    for toe in [[-27.0, 16.0], [-27.0, 21.5], [-22.0, 24.5]] {
        sketch = sketch.pair(Accent, &[[-19.0, 17.0, 1.8], [toe[0], toe[1], 1.9]]);
    }
    for toe in [[22.0, 16.0], [21.0, 21.0], [16.0, 23.5]] {
        sketch = sketch.pair(Accent, &[[15.0, 17.0, 1.4], [toe[0], toe[1], 1.7]]);
    }
    sketch
        .pair(Body, &[[-2.0, 20.0, 3.4], [-10.0, 19.0, 3.6], [-19.0, 17.0, 2.2]])
        .pair(Body, &[[-13.0, 5.0, 5.0], [-8.0, 13.0, 6.0], [-2.0, 19.5, 3.6]])
        .pair(Body, &[[9.0, 7.0, 3.0], [7.0, 17.0, 2.8], [15.0, 17.0, 2.0]])
        .stroke(Body, &[[-12.0, 0.0, 6.5], [2.0, 0.0, 13.0], [14.0, 0.0, 10.5], [21.0, 0.0, 6.5]])
        .stroke(Pale, &[[-13.0, 0.0, 0.6], [2.0, 0.0, 1.8], [16.0, 0.0, 0.6]])
        .pair(Deep, &[[5.0, 5.8, 2.4]])
        .pair(Deep, &[[-4.0, 4.8, 1.9]])
        .eyes([19.0, 7.0, 4.0])
}

fn newt() -> Sketch {
    let spine = [
        [-39.0, 8.0, 1.0],
        [-30.0, -9.0, 3.5],
        [-13.0, 2.0, 5.0],
        [4.0, 0.0, 8.5],
        [22.0, 0.0, 5.0],
    ];
    let mut sketch = Sketch::new(84, 44)
        .pair(Accent, &[[25.0, 5.0, 1.6], [21.0, 11.5, 2.0]])
        .pair(Accent, &[[28.0, 6.0, 1.6], [27.0, 13.0, 2.0]]);
    for x in [-8.0, 11.0] {
        sketch = sketch
            .pair(Accent, &[[x + 1.0, 18.5, 1.6], [x + 3.0, 15.0, 2.6], [x + 6.5, 16.5, 1.6]])
            .pair(Body, &[[x, 3.0, 3.0], [x - 4.0, 12.0, 2.6], [x + 3.0, 15.5, 2.0]]);
    }
    sketch = sketch.stroke(Body, &spine).stroke(Body, &[[28.0, 0.0, 8.0], [34.0, 0.0, 6.0]]);
    for spot in [[15.0, 1.0, 2.0], [7.0, -2.0, 2.4], [0.0, 2.4, 2.2], [-8.0, -0.5, 1.9]] {
        sketch = sketch.stroke(White, &[spot]);
    }
    sketch.eyes([33.0, 4.8, 2.6])
}

fn jelly() -> Sketch {
    let trailing = Sketch::new(60, 40)
        .pair(Pale, &[[4.0, 13.0, 1.3], [-6.0, 18.5, 1.1], [-13.0, 11.0, 1.0], [-21.0, 16.0, 0.8]])
        .pair(Accent, &[[2.0, 7.0, 3.0], [-9.0, 11.0, 2.4], [-16.0, 3.0, 1.8], [-25.0, 8.0, 0.9]])
        .stroke(Pale, &[[0.0, 0.0, 2.0], [-10.0, 2.5, 1.5], [-18.0, -2.0, 1.1], [-26.0, 0.0, 0.8]])
        .stroke(Body, &[[7.0, -9.0, 7.0], [12.0, 0.0, 20.0], [7.0, 9.0, 7.0]])
        .stroke(Deep, &[[10.0, 0.0, 9.5]]);
    around(4, [10.0, 4.8, 2.8]).fold(trailing, |sketch, lobe| sketch.stroke(White, &[lobe]))
}

fn volvox() -> Sketch {
    let fringe = around(14, [0.0, 13.0, 1.7]);
    let ball = fringe
        .fold(Sketch::new(32, 32), |sketch, hair| sketch.stroke(Pale, &[hair]))
        .stroke(Body, &[[0.0, 0.0, 12.0]])
        .stroke(White, &[[0.0, 0.0, 2.2]]);
    around(5, [0.0, 6.3, 2.5]).fold(ball, |sketch, daughter| sketch.stroke(Deep, &[daughter]))
}

/// Dabs spaced evenly round a point on the x axis, the first straight ahead.
fn around(count: usize, [x, distance, radius]: [f32; 3]) -> impl Iterator<Item = Dab> {
    (0..count).map(move |index| {
        let (sin, cos) = sin_cos(index as f32 / count as f32 * TAU);
        [x + cos * distance, sin * distance, radius]
    })
}
