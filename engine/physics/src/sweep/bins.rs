//! Counting-sorts one chunk of boxes into strips.
//!
//! Whether a box reaches into the next strip cannot be predicted, so its copy is always written and
//! then kept or not by moving the end of the list.

use super::grid::{Axis, Grid};
use super::{Proxy, first};
use crate::Layer;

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

impl<const D: usize> Default for Entry<D> {
    fn default() -> Self {
        Self { min: [0.0; D], max: [0.0; D], layer: Layer::DEFAULT, tag: 0 }
    }
}

/// A box's place in one strip. The tag's index counts from the start of the chunk.
#[derive(Clone, Copy, Default)]
struct Place {
    tag: u32,
    strip: u32,
}

#[derive(Default)]
pub(super) struct Bins<const D: usize> {
    pub invalid: Vec<u32>,
    places: Vec<Place>,
    entries: Vec<Entry<D>>,
    /// Where each strip's entries start, and then where the last one's end.
    starts: Vec<u32>,
}

impl<const D: usize> Bins<D> {
    /// Sorts a chunk whose first box has the index `base`.
    pub fn fill(&mut self, grid: &Grid<D>, boxes: &[Proxy<D>], base: u32) {
        self.invalid.clear();
        let (places, mut count) = (first(&mut self.places, boxes.len()), 0);
        for (index, proxy) in (0..).zip(boxes) {
            if proxy.is_valid() {
                places[count] = Place { tag: index, strip: 0 };
                count += 1;
            } else {
                self.invalid.push(base + index);
            }
        }
        for (number, axis) in grid.axes.iter().enumerate().filter(|(_, axis)| axis.ends.len() > 1) {
            count = self.spread(count, boxes, number, axis);
        }

        // Counts go two slots up, so that the cursors, one slot up, finish as the starts.
        let places = &self.places[..count];
        self.starts.clear();
        self.starts.resize(grid.strips() + 2, 0);
        let counts = &mut self.starts[2..];
        places.iter().for_each(|place| counts[place.strip as usize] += 1);
        super::order::running_sum(counts);
        let (cursors, entries) = (&mut self.starts[1..], first(&mut self.entries, count));
        for place in places {
            let Proxy { min, max, layer } = boxes[(place.tag & INDEX) as usize];
            let cursor = &mut cursors[place.strip as usize];
            entries[*cursor as usize] = Entry { min, max, layer, tag: place.tag + base };
            *cursor += 1;
        }
    }

    /// Moves the first `count` places to their slabs on one axis, and adds a place for each further
    /// slab that a box reaches. Returns the new count.
    fn spread(&mut self, count: usize, boxes: &[Proxy<D>], number: usize, axis: &Axis) -> usize {
        let late = 1 << (INDEX_BITS + number as u32);
        let next = |place: Place| Place { tag: place.tag | late, strip: place.strip + axis.stride };
        let (places, copies) = first(&mut self.places, 2 * count).split_at_mut(count);
        let mut added = 0;
        for place in places {
            let proxy = &boxes[(place.tag & INDEX) as usize];
            let slab = axis.slab(proxy.min[number]);
            place.strip += slab as u32 * axis.stride;
            copies[added] = next(*place);
            added += usize::from(proxy.max[number] >= axis.ends[slab]);
        }
        // Few boxes reach a third slab. Their copies join the list that is being walked.
        let (mut at, mut end) = (count, count + added);
        while at < end {
            let place = self.places[at];
            let slab = (place.strip / axis.stride) as usize;
            if boxes[(place.tag & INDEX) as usize].max[number] >= axis.ends[slab] {
                first(&mut self.places, end + 1)[end] = next(place);
                end += 1;
            }
            at += 1;
        }
        end
    }

    pub fn strip(&self, strip: usize) -> &[Entry<D>] {
        &self.entries[self.starts[strip] as usize..self.starts[strip + 1] as usize]
    }
}
