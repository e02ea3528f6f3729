//! What one agent remembers of a tree.
//!
//! A value is stamped with the one tick in which it holds. A node that is interrupted does not renew
//! its stamp, so nothing has to be told or reset. Only a `Parallel` can leave a node in the very tick in
//! which it ran.

/// A tick of the agent's clock, and a value.
pub type Cell = [u32; 2];

/// An agent's cells, and how many ticks it has had.
pub struct Memory<'a> {
    /// It goes up by one after each walk, and may wrap.
    pub clock: u32,
    /// As many as the tree has.
    pub cells: &'a mut [Cell],
}

impl Memory<'_> {
    /// What was kept in the last tick, or else 0.
    #[inline]
    pub fn recall(&self, cell: u16) -> u32 {
        let [stamp, value] = self.cells[usize::from(cell)];
        if stamp == self.clock { value } else { 0 }
    }

    /// Keeps a value for the next tick.
    #[inline]
    pub fn keep(&mut self, cell: u16, value: u32) {
        self.cells[usize::from(cell)] = [self.clock.wrapping_add(1), value];
    }

    /// Drops what has been kept for the next tick in some cells. Marks stay.
    #[inline]
    pub(super) fn forget(&mut self, cells: std::ops::Range<u16>) {
        let cells = &mut self.cells[cells.start.into()..cells.end.into()];
        let next = self.clock.wrapping_add(1);
        cells.iter_mut().filter(|cell| cell[0] == next).for_each(|cell| cell[1] = 0);
    }

    /// Notes this tick, for good.
    #[inline]
    pub(super) fn mark(&mut self, cell: u16) {
        self.cells[usize::from(cell)] = [self.clock, 1];
    }

    /// How many ticks ago the cell was marked, if it ever was.
    #[inline]
    pub(super) fn since_mark(&self, cell: u16) -> Option<u32> {
        let [stamp, is_marked] = self.cells[usize::from(cell)];
        (is_marked != 0).then_some(self.clock.wrapping_sub(stamp))
    }
}
