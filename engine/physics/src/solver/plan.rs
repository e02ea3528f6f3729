//! Orders the contacts so that threads and lanes never meet on a body.
//!
//! Space is cut into slabs, and bodies get their rows slab by slab. Contacts within slabs 0 and 1, 2
//! and 3 and so on are one phase of groups, each with rows of its own; those between 1 and 2, 3 and 4
//! are a second; the few that reach further are a third. Within a group, contacts of one colour
//! share no dynamic body, and go eight to a batch. The cuts depend on the bodies alone, never on the
//! number of threads.

use std::ops::Range;

use linefill_base::lanes::LANES;
use linefill_base::probe;

use super::{Job, flat, solid};
use crate::buffers::sized;
use crate::scene::{Bodies, NONE, Pairs, Role, Spot};

pub(super) const MOST_SLABS: usize = 32;
/// The rows of two slabs of this many bodies fit the first-level cache.
const SLAB_BODIES: usize = 512;
const SAMPLE: usize = 256;
/// A contact that finds all of these taken gets a batch to itself.
const COLOURS: usize = 32;
/// Within a colour, contacts are ordered by their points, so that a batch has few to spare.
const BUCKETS: usize = (COLOURS + 1) * 4;

/// Eight contacts, and the rows of their first and second bodies from the start of the group's.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    pub rows: [[u32; LANES]; 2],
    pub contacts: [u32; LANES],
    /// The most that any of them has.
    pub points: u32,
}

pub(super) struct Group {
    pub phase: usize,
    pub rows: Range<usize>,
    pub batches: Range<usize>,
    pub lanes: Range<usize>,
}

/// Where a body is. One that takes no part has row 0.
#[derive(Clone, Copy, Default)]
struct Seat {
    row: u32,
    slab: u16,
    is_dynamic: bool,
}

#[derive(Default)]
pub(super) struct Plan {
    /// One that starts at each slab, then the one for the rest.
    pub groups: Vec<Group>,
    pub batches: Vec<Batch>,
    seats: Vec<Seat>,
    /// Each slab's first row, which stands for all bodies that do not move; then the end.
    starts: Vec<u32>,
    /// For each row and phase, a bit for each colour that it has.
    taken: Vec<[u32; 3]>,
    /// Each contact's bucket.
    keys: Vec<u16>,
    /// Each bucket's size, and then its next lane.
    buckets: Vec<u32>,
}

impl Plan {
    #[inline]
    pub fn row(&self, body: usize) -> Option<usize> {
        self.seats.get(body).map(|seat| seat.row as usize).filter(|&row| row != 0)
    }

    pub fn rows(&self) -> usize {
        self.starts.last().map_or(0, |&end| end as usize)
    }

    pub fn still_rows(&self) -> impl Iterator<Item = usize> {
        self.starts[..self.starts.len() - 1].iter().map(|&row| row as usize)
    }

    pub fn lanes(&self) -> usize {
        self.groups.last().map_or(0, |group| group.lanes.end)
    }

    pub fn make(&mut self, job: &Job, bodies: &Bodies, pairs: &Pairs) {
        let _zone = probe::zone("Solver::plan");
        self.seat(job, bodies);
        self.colour(pairs);
        self.fill(pairs, job.flat);
    }

    fn seat(&mut self, job: &Job, bodies: &Bodies) {
        let (axis, cuts, slabs) = cut(job, bodies);
        let (seats, mut sizes) =
            (sized(&mut self.seats, bodies.spots.len(), Seat::default()), [1; MOST_SLABS]);
        seats.fill(Seat::default());
        let moving = job
            .awake
            .iter()
            .map(|id| id.0 as usize)
            .filter(|&body| !bodies.spots[body].is(Spot::CROWD));
        for body in moving.clone() {
            let spot = bodies.spots[body];
            let slab =
                cuts.iter().map(|&cut| u32::from(spot.position[axis] >= cut)).sum::<u32>() as usize;
            seats[body] =
                Seat { row: sizes[slab], slab: slab as u16, is_dynamic: spot.is(Spot::DYNAMIC) };
            sizes[slab] += 1;
        }
        self.starts.splice(.., [0]);
        self.starts.extend(sizes[..slabs].iter().scan(0, |end, size| (*end += size, Some(*end)).1));
        moving.for_each(|body| seats[body].row += self.starts[seats[body].slab as usize]);
    }

    fn colour(&mut self, pairs: &Pairs) {
        let (slabs, rows) = (self.starts.len() - 1, self.rows());
        let (seats, taken) = (&self.seats[..], sized(&mut self.taken, rows, [0; 3]));
        taken.fill([0; 3]);
        let buckets = sized(&mut self.buckets, (slabs + 1) * BUCKETS, 0);
        buckets.fill(0);
        let count = pairs.shards.iter().map(|shard| shard.links.len()).sum();
        let mut keys = sized(&mut self.keys, count, 0).iter_mut();
        pairs.each_link(
            #[inline(always)]
            |_, link| {
                let (Some(key), [a, b]) =
                    (keys.next(), link.bodies.map(|body| seats[body as usize]))
                else {
                    return;
                };
                if link.role != Role::SOLID || !(a.is_dynamic | b.is_dynamic) {
                    return *key = u16::MAX;
                }
                let (first, second) = (
                    if a.row == 0 { b.slab } else { a.slab },
                    if b.row == 0 { a.slab } else { b.slab },
                );
                let (low, high) = (first.min(second) as usize, first.max(second) as usize);
                let group = if high - low > 1 {
                    slabs
                } else if low == high {
                    low & !1
                } else {
                    low
                };
                let phase = if high - low > 1 { 2 } else { group % 2 };
                let rows = [a, b].map(|seat| if seat.is_dynamic { seat.row as usize } else { 0 });
                let used = taken[rows[0]][phase] | taken[rows[1]][phase];
                // What does not yield is solved last, so that it has the last word.
                let colour = match a.is_dynamic & b.is_dynamic {
                    true => used.trailing_ones(),
                    false => 31u32.wrapping_sub(used.leading_ones()).min(COLOURS as u32),
                };
                rows.into_iter().for_each(|row| taken[row][phase] |= (1u64 << colour) as u32);
                taken[0][phase] = 0;
                *key = (group * BUCKETS + colour as usize * 4 + 4 - link.points as usize) as u16;
                buckets[*key as usize] += 1;
            },
        );
    }

    fn fill(&mut self, pairs: &Pairs, flat: bool) {
        let (slabs, mut end) = (self.starts.len() - 1, 0);
        self.groups.clear();
        for (group, buckets) in self.buckets.chunks_mut(BUCKETS).enumerate() {
            let start = end as usize / LANES;
            for (colour, buckets) in buckets.chunks_mut(4).enumerate() {
                let width = if colour == COLOURS { LANES as u32 } else { 1 };
                buckets.iter_mut().for_each(|bucket| end += std::mem::replace(bucket, end) * width);
                end = end.next_multiple_of(LANES as u32);
            }
            let (phase, span) = if group == slabs {
                (2, [0, slabs])
            } else {
                (group % 2, [group, slabs.min(group + 2)])
            };
            let [first, last] = span.map(|slab| self.starts[slab] as usize);
            self.groups.push(Group {
                phase,
                rows: first..last,
                batches: start..end as usize / LANES,
                lanes: 0..0,
            });
        }
        let blank = Batch { rows: [[0; LANES]; 2], contacts: [NONE; LANES], points: 0 };
        let batches = sized(&mut self.batches, end as usize / LANES, blank);
        batches.fill(blank);
        let mut keys = self.keys.iter().map(|&key| key as usize);
        pairs.each_link(
            #[inline(always)]
            |number, link| {
                let Some((key, next)) =
                    keys.next().and_then(|key| Some((key, self.buckets.get_mut(key)?)))
                else {
                    return;
                };
                let (batch, lane) = (&mut batches[*next as usize / LANES], *next as usize % LANES);
                *next += if key % BUCKETS >= COLOURS * 4 { LANES as u32 } else { 1 };
                let first = self.groups[key / BUCKETS].rows.start as u32;
                for (rows, body) in batch.rows.iter_mut().zip(link.bodies) {
                    rows[lane] = self.seats[body as usize].row.saturating_sub(first);
                }
                (batch.contacts[lane], batch.points) =
                    (number, batch.points.max(link.points.into()));
            },
        );
        let (mut end, size) = (0, if flat { flat::size } else { solid::size });
        for group in &mut self.groups {
            group.lanes = end..end + batches[group.batches.clone()].iter().map(size).sum::<usize>();
            end = group.lanes.end;
        }
    }
}

/// The axis along which the bodies are most spread, the cuts across it, and how many slabs they make.
fn cut(job: &Job, bodies: &Bodies) -> (usize, [f32; MOST_SLABS], usize) {
    let (wanted, mut cuts) =
        (((job.awake.len() / SLAB_BODIES) & !1).min(MOST_SLABS), [f32::INFINITY; MOST_SLABS]);
    if wanted <= 2 {
        return (0, cuts, 1);
    }
    // Multiples of the golden ratio fall in no pattern that a stack's rows could match.
    let pick = |at: usize| {
        (u64::from((at as u32).wrapping_mul(0x9e37_79b9)) * job.awake.len() as u64) >> 32
    };
    let sample: [usize; SAMPLE] = std::array::from_fn(|at| job.awake[pick(at) as usize].0 as usize);
    let sorted = |number: &dyn Fn(usize) -> f32| {
        let mut numbers = sample.map(number);
        numbers.sort_unstable_by(f32::total_cmp);
        numbers
    };
    let spread = |places: &[f32; SAMPLE]| places[SAMPLE * 7 / 8] - places[SAMPLE / 8];
    let axes = (0..if job.flat { 2 } else { 3 })
        .map(|axis| (axis, sorted(&|body| bodies.spots[body].position[axis])));
    let Some((axis, places)) = axes.max_by(|a, b| spread(&a.1).total_cmp(&spread(&b.1))) else {
        return (0, cuts, 1);
    };
    // Across a narrower slab, ordinary bodies would touch.
    let least = 2.0
        * sorted(&|body| bodies.records[body].reach.max(bodies.records[body].thickness))
            [SAMPLE / 2];
    let mut count = 0;
    for place in (1..wanted).map(|slab| places[slab * SAMPLE / wanted]) {
        if count == 0 || place > cuts[count - 1] + least {
            cuts[count] = place;
            count += 1;
        }
    }
    (axis, cuts, count + 1)
}
