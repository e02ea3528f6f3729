//! Counting-sorts one chunk of boxes into strips.
//!
//! Only small tags are scattered, inside the cache. The boxes themselves are then written out in
//! order, which memory takes several times faster than stores to a hundred places.

use linefill_base::probe::{self, read, update, write};
use linefill_base::scatter::{in_steps, take};

use super::grid::{Axis, Grid};
use super::order::running_sum;
use super::{Bounded, Pair, Proxy, traced};
use crate::Layer;
use crate::buffers::{emptied, first, zeroed};

/// The low bits of a tag are the box's index. Above them is a bit for each axis, set if the box
/// starts in an earlier slab. Two boxes that share such a bit have met in an earlier strip.
pub(super) const INDEX_BITS: u32 = 29;
pub(super) const INDEX: u32 = (1 << INDEX_BITS) - 1;

/// A box as one strip lists it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Entry<const D: usize> {
    pub min: [f32; D],
    pub max: [f32; D],
    pub layer: Layer,
    pub tag: u32,
}

const _: () = assert!(size_of::<Entry<3>>() == 32);

impl<const D: usize> Bounded<D> for Entry<D> {
    #[inline(always)]
    fn proxy(&self) -> Proxy<D> {
        Proxy { min: self.min, max: self.max, layer: self.layer }
    }
}

impl<const D: usize> Entry<D> {
    /// The pair that two overlapping entries of a strip make, if that strip owns it.
    #[inline(always)]
    pub fn pair(&self, other: &Self) -> Option<Pair> {
        (self.tag & other.tag <= INDEX).then(|| pair(self.tag, other.tag))
    }
}

/// The pair of the boxes that have these tags.
#[inline(always)]
pub(super) fn pair(one: u32, other: u32) -> Pair {
    let (one, other) = (one & INDEX, other & INDEX);
    [one.min(other), one.max(other)]
}

/// One chunk's boxes, strip by strip.
#[derive(Default)]
pub(super) struct Bins<const D: usize> {
    pub invalid: Vec<u32>,
    entries: Vec<Entry<D>>,
    /// Where each strip's entries start, and then where the last one's end.
    starts: Vec<u32>,
}

impl<const D: usize> Bins<D> {
    pub fn strip(&self, strip: usize) -> &[Entry<D>] {
        &self.entries[self.starts[strip] as usize..self.starts[strip + 1] as usize]
    }
}

/// A box's place in one strip. The tag's index counts from the start of the chunk.
#[derive(Clone, Copy, Default)]
struct Place {
    tag: u32,
    strip: u32,
}

/// One thread's buffers, which stay in its cache from chunk to chunk.
#[derive(Default)]
pub(super) struct Sorter {
    places: Vec<Place>,
    tags: Vec<u32>,
}

impl Sorter {
    /// Sorts a chunk whose first box has the index `base`.
    pub fn fill<const D: usize>(
        &mut self,
        grid: &Grid<D>,
        boxes: &[impl Bounded<D>],
        base: u32,
        bins: &mut Bins<D>,
    ) {
        bins.invalid.clear();
        let (places, mut count) = (first(&mut self.places, boxes.len()), 0);
        for (index, proxy) in (0..).zip(boxes) {
            if proxy.proxy().is_valid() {
                places[count] = Place { tag: index, strip: 0 };
                count += 1;
            } else {
                bins.invalid.push(base + index);
            }
        }
        probe::trace(|trace| {
            _ = trace.walk(&[read(boxes), write(&self.places).items(0..boxes.len())])
        });
        for (number, axis) in grid.axes.iter().enumerate().filter(|(_, axis)| axis.ends.len() > 1) {
            count = match number {
                0 => self.spread::<D, 0>(count, boxes, axis),
                1 => self.spread::<D, 1>(count, boxes, axis),
                _ => self.spread::<D, 2>(count, boxes, axis),
            };
            probe::trace(|trace| {
                for (at, place) in self.places[..count].iter().enumerate() {
                    let proxy = read(boxes).at((place.tag & INDEX) as usize);
                    trace.touch(update(&self.places).at(at)).touch(proxy);
                }
            });
        }

        // Counts go two slots up, so that the cursors, one slot up, finish as the starts.
        let places = &self.places[..count];
        let counts = &mut zeroed(&mut bins.starts, grid.strips() + 2)[2..];
        in_steps(places, |place| place.strip as usize, |strip| counts[strip] += 1, |()| {});
        running_sum(counts);
        let (cursors, tags) = (&mut bins.starts[1..], first(&mut self.tags, count));
        let slot = |place: Place| (take(&mut cursors[place.strip as usize]) as usize, place.tag);
        in_steps(places, |&place| place, slot, |(slot, tag)| tags[slot] = tag);
        emptied(&mut bins.entries, count).extend(tags.iter().map(|&tag| {
            let Proxy { min, max, layer } = boxes[(tag & INDEX) as usize].proxy();
            Entry { min, max, layer, tag: tag + base }
        }));
        probe::trace(|trace| {
            let strips = places.iter().map(|place| place.strip);
            traced::counting_sort(trace, read(places), strips, &bins.starts, tags);
            traced::gather(trace, tags, |tag| tag & INDEX, boxes, &[write(&bins.entries)]);
        });
    }

    /// Moves the first `count` places to their slabs on one axis, and adds a place for each further
    /// slab that a box reaches. Returns the new count.
    #[inline(never)]
    fn spread<const D: usize, const NUMBER: usize>(
        &mut self,
        count: usize,
        boxes: &[impl Bounded<D>],
        axis: &Axis,
    ) -> usize {
        let number = NUMBER.min(D - 1);
        let (late, stride) = (1 << (INDEX_BITS + number as u32), axis.stride);
        let next = |place: Place| Place { tag: place.tag | late, strip: place.strip + stride };
        let (places, copies) = first(&mut self.places, 2 * count).split_at_mut(count);
        let (slabs, mut added) = (axis.slabs(), 0);
        for places in places.chunks_mut(u64::BITS as usize) {
            // Whether a box reaches the next slab cannot be predicted, so it is only noted.
            let mut crossing = 0u64;
            for place in places.iter_mut().rev() {
                let proxy = boxes[(place.tag & INDEX) as usize].proxy();
                let (slab, end) = slabs(proxy.min[number]);
                place.strip += slab as u32 * stride;
                crossing = 2 * crossing + u64::from(proxy.max[number] >= end);
            }
            while crossing != 0 {
                copies[added] = next(places[crossing.trailing_zeros() as usize]);
                (added, crossing) = (added + 1, crossing & (crossing - 1));
            }
        }
        // Few boxes reach a third slab. Their copies join the list that is being walked.
        let (mut at, mut end) = (count, count + added);
        while at < end {
            let place = self.places[at];
            if boxes[(place.tag & INDEX) as usize].proxy().max[number]
                >= axis.ends[(place.strip / stride) as usize]
            {
                first(&mut self.places, end + 1)[end] = next(place);
                end += 1;
            }
            at += 1;
        }
        end
    }
}
