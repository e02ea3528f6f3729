//! The tracks of a clip that share their key times, with each key's values side by side.
//!
//! Neighbouring tracks that drive the same lanes join into one run, so a baked clip is sampled by
//! two loops: one over its rotations and one over everything else.

use linefill_base::AlignedVec;
use linefill_base::lanes::{F32x8, Mask8, Simd};
use linefill_base::probe::{Reach, read};

use crate::interpolate::{Slerp, dot, hermite, lerp, load};
use crate::track::Track;
use crate::{Interpolation, Row};

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    interpolation: Interpolation,
    pub times: Vec<f32>,
    runs: Vec<Run>,
    /// The rows of every run for one value, then for the next. A cubic key has three values.
    values: AlignedVec<Row>,
    rows_per_value: usize,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    /// The first of its rows in a pose, and how many there are.
    row: u32,
    rows: u32,
    /// Whether each four rows are a rotation.
    turns: bool,
    /// A bit for each lane that it drives.
    lanes: u8,
}

impl Timeline {
    /// The tracks come in the order of their rows, and `rest` is the rows of the rest pose.
    pub fn new(
        interpolation: Interpolation,
        times: Vec<f32>,
        tracks: &[Track],
        rest: &[Row],
    ) -> Self {
        let cubic = interpolation == Interpolation::Cubic;
        let rows_per_value = tracks.iter().map(Track::width).sum();
        let value_count = times.len() * if cubic { 3 } else { 1 };
        let mut values = AlignedVec::<Row>::zeroed(value_count * rows_per_value);

        let (mut runs, mut first) = (Vec::<Run>::new(), 0);
        for track in tracks {
            let (&Track { row, members, lanes }, width) = (track, track.width());
            let as_given = members.map(|it| {
                it.is_some_and(|it| it.interpolation == interpolation && it.times == times)
            });
            for (index, rows) in values.chunks_mut(rows_per_value).enumerate() {
                let rows = &mut rows[first..first + width];
                rows.copy_from_slice(&rest[row..row + width]);
                for (lane, channel) in members.iter().enumerate() {
                    let Some(channel) = channel else { continue };
                    let value = if as_given[lane] {
                        channel.value(index)
                    } else {
                        channel.sample(times[index])
                    };
                    rows.iter_mut()
                        .zip(value.to_array())
                        .for_each(|(row, value)| row[lane] = value);
                }
            }
            first += width;

            let run = Run { row: row as u32, rows: width as u32, turns: width == 4, lanes };
            match runs.last_mut() {
                Some(last)
                    if (last.row + last.rows, last.turns, last.lanes)
                        == (run.row, run.turns, lanes) =>
                {
                    last.rows += run.rows;
                }
                _ => runs.push(run),
            }
        }
        Self { interpolation, times, runs, values, rows_per_value }
    }

    /// The values that sampling between `key` and the next reads.
    pub fn reads(&self, key: usize) -> Reach {
        let values = match self.interpolation {
            Interpolation::Cubic => 3 * key + 1..3 * key + 5,
            Interpolation::Linear => key..key + 2,
            _ => key..key + 1,
        };
        read(&self.values)
            .items(values.start * self.rows_per_value..values.end * self.rows_per_value)
    }

    /// Writes its lanes of a pose at a time that is from `key` up to the next.
    #[inline(always)]
    pub fn sample<S: Simd>(&self, simd: S, key: usize, time: f32, pose: &mut [Row]) {
        let next = (key + 1).min(self.times.len() - 1);
        let seconds = self.times[next] - self.times[key];
        let moving = key < next && time > self.times[key];
        let share = if moving { (time - self.times[key]) / seconds } else { 0.0 };
        match self.interpolation {
            Interpolation::Cubic => {
                let values = [3 * key + 1, 3 * key + 2, 3 * next, 3 * next + 1];
                self.follow(simd, values, &Spline(hermite(share, seconds)), pose);
            }
            Interpolation::Linear if moving => {
                self.follow(simd, [key, next], &Line(share, Slerp::new(simd, share)), pose);
            }
            _ => self.follow(simd, [key], &Hold, pose),
        }
    }

    #[inline(always)]
    fn follow<S: Simd, const N: usize>(
        &self,
        simd: S,
        values: [usize; N],
        curve: &impl Curve<S, N>,
        pose: &mut [Row],
    ) {
        let (all, mut first) = (&*self.values, 0);
        for run in &self.runs {
            let out = &mut pose[run.row as usize..][..run.rows as usize];
            let mut inputs = [all; N];
            for (input, value) in inputs.iter_mut().zip(values) {
                *input = &all[value * self.rows_per_value + first..][..out.len()];
            }
            first += out.len();
            // Two copies of the loops, so that the usual one need not read the pose.
            match run.lanes {
                u8::MAX => run.write(simd, None, inputs, curve, out),
                lanes => run.write(simd, Some(Mask8::from_bits(simd, lanes)), inputs, curve, out),
            }
        }
    }
}

impl Run {
    #[inline(always)]
    fn write<S: Simd, const N: usize>(
        self,
        simd: S,
        driven: Option<Mask8<S>>,
        inputs: [&[Row]; N],
        curve: &impl Curve<S, N>,
        out: &mut [Row],
    ) {
        if self.turns {
            for (block, out) in out.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                let mut values = [[F32x8::splat(simd, 0.0); 4]; N];
                for (value, input) in values.iter_mut().zip(inputs) {
                    *value = load(simd, &input.as_chunks::<4>().0[block]);
                }
                for (value, out) in curve.rotation(values).into_iter().zip(out) {
                    set(driven, value, out);
                }
            }
            return;
        }
        for (row, out) in out.iter_mut().enumerate() {
            let mut values = [F32x8::splat(simd, 0.0); N];
            for (value, input) in values.iter_mut().zip(inputs) {
                *value = F32x8::new(simd, input[row]);
            }
            set(driven, curve.number(values), out);
        }
    }
}

#[inline(always)]
fn set<S: Simd>(driven: Option<Mask8<S>>, value: F32x8<S>, row: &mut Row) {
    *row = match driven {
        Some(driven) => driven.select(value, F32x8::new(value.simd(), *row)).to_array(),
        None => value.to_array(),
    };
}

/// A timeline at one moment, as a function of `N` of its values.
trait Curve<S: Simd, const N: usize> {
    fn number(&self, values: [F32x8<S>; N]) -> F32x8<S>;
    fn rotation(&self, values: [[F32x8<S>; 4]; N]) -> [F32x8<S>; 4];
}

struct Hold;

impl<S: Simd> Curve<S, 1> for Hold {
    #[inline(always)]
    fn number(&self, [value]: [F32x8<S>; 1]) -> F32x8<S> {
        value
    }

    #[inline(always)]
    fn rotation(&self, [value]: [[F32x8<S>; 4]; 1]) -> [F32x8<S>; 4] {
        value
    }
}

/// The share of the way.
struct Line<S: Simd>(f32, Slerp<S>);

impl<S: Simd> Curve<S, 2> for Line<S> {
    #[inline(always)]
    fn number(&self, [from, to]: [F32x8<S>; 2]) -> F32x8<S> {
        lerp(from, to, self.0)
    }

    #[inline(always)]
    fn rotation(&self, [from, to]: [[F32x8<S>; 4]; 2]) -> [F32x8<S>; 4] {
        self.1.apply(from, to)
    }
}

/// The factor of each value.
struct Spline([f32; 4]);

impl<S: Simd> Curve<S, 4> for Spline {
    #[inline(always)]
    fn number(&self, values: [F32x8<S>; 4]) -> F32x8<S> {
        let mut sum = values[0] * self.0[0];
        for (value, &factor) in values[1..].iter().zip(&self.0[1..]) {
            sum = value.fast_mul_add(factor, sum);
        }
        sum
    }

    #[inline(always)]
    fn rotation(&self, [a, b, c, d]: [[F32x8<S>; 4]; 4]) -> [F32x8<S>; 4] {
        let mut rotation = a;
        for axis in 0..4 {
            rotation[axis] = self.number([a[axis], b[axis], c[axis], d[axis]]);
        }
        let scale = 1.0 / dot(rotation, rotation).sqrt();
        // A spline from q to −q passes through zero, which is no rotation at all.
        let usable = scale.is_finite() & scale.gt(0.0);
        for (value, identity) in rotation.iter_mut().zip([0.0, 0.0, 0.0, 1.0]) {
            *value = usable.select(*value * scale, F32x8::splat(scale.simd(), identity));
        }
        rotation
    }
}
