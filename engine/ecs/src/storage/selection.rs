//! Some rows of one table, on their way out of it.

use super::marks::GROUP;

/// Different live rows of a table, in the order that they were picked.
#[derive(Default)]
pub(crate) struct Selection {
    pub table: usize,
    /// Whether it is every row in order. Then `rows` is empty.
    pub whole: bool,
    pub rows: Vec<u32>,
    /// Where each row's entity stood in the caller's list, for a caller that notes it.
    pub positions: Vec<u32>,
    /// Each row that stays and moves, and the gap that it fills.
    pub fills: Vec<[u32; 2]>,
    picked: Vec<u64>,
}

impl Selection {
    /// Adds a row, and returns whether it is new. The selection is not `whole`.
    #[inline(always)]
    pub fn pick(&mut self, row: usize) -> bool {
        let (bits, bit) = (&mut self.picked[row / GROUP], 1 << (row % GROUP));
        let new = *bits & bit == 0;
        if new {
            *bits |= bit;
            self.rows.push(row as u32);
        }
        new
    }

    /// How many rows it has, of a table of `len`.
    pub fn count(&self, len: usize) -> usize {
        if self.whole { len } else { self.rows.len() }
    }

    /// The row that was picked after `at` others.
    #[inline(always)]
    pub fn row(&self, at: usize) -> usize {
        if self.whole { at } else { self.rows[at] as usize }
    }

    /// Pairs the gaps that its rows leave with the last rows that stay.
    pub fn plan_fills(&mut self, len: usize) {
        let kept = (len - self.count(len)) as u32;
        self.fills.clear();
        if kept > 0 {
            let stays =
                |&row: &u32| self.picked[row as usize / GROUP] >> (row as usize % GROUP) & 1 == 0;
            let gaps = self.rows.iter().filter(|&&row| row < kept);
            self.fills
                .extend((kept..len as u32).filter(stays).zip(gaps).map(|(from, &to)| [from, to]));
        }
    }

    /// Empties it. Going row by row keeps the cost to those picked, however large the table.
    pub fn unpick(&mut self) {
        self.rows.drain(..).for_each(|row| self.picked[row as usize / GROUP] = 0);
        self.positions.clear();
        self.whole = false;
    }
}

/// The selections of one bulk change, in the order that their tables were met. It keeps its memory.
#[derive(Default)]
pub(crate) struct Selections {
    all: Vec<Selection>,
    used: usize,
    /// Where each table's selection is, if the one there says so.
    by_table: Vec<u32>,
}

impl Selections {
    /// The selection of a table that has `len` rows.
    #[inline(always)]
    pub fn of(&mut self, table: usize, len: usize) -> &mut Selection {
        let at = self.by_table.get(table).map_or(usize::MAX, |&at| at as usize);
        if at < self.used && self.all[at].table == table {
            &mut self.all[at]
        } else {
            self.open(table, len)
        }
    }

    #[cold]
    fn open(&mut self, table: usize, len: usize) -> &mut Selection {
        self.by_table.resize(self.by_table.len().max(table + 1), 0);
        self.by_table[table] = self.used as u32;
        self.used += 1;
        self.all.resize_with(self.all.len().max(self.used), Selection::default);
        let selection = &mut self.all[self.used - 1];
        selection.unpick();
        selection.table = table;
        selection.picked.resize(selection.picked.len().max(len.div_ceil(GROUP)), 0);
        selection
    }

    pub fn used(&mut self) -> &mut [Selection] {
        &mut self.all[..self.used]
    }

    pub fn cleared(mut self) -> Self {
        self.used = 0;
        self
    }
}
