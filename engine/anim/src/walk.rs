//! Plans how a skeleton's transforms are multiplied down its tree, eight joints at a time.
//!
//! A joint's parent may share its block. So each joint first takes in its ancestors within the
//! block, by a reach that doubles with each step: a chain of eight needs three. What is left above
//! every joint lies in an earlier block, and one more product finishes all eight.

use std::array::from_fn;

use linefill_base::lanes::{LANES, Words};

/// For each lane, the lane to fetch from. Its top bit is set in the lanes that fetch.
pub(crate) type Picks = Words;

const FETCHES: u32 = 1 << 31;

/// Blocks of joints count from 1, and block 0 is the character's root.
#[derive(Clone, Debug, Default)]
pub(crate) struct Walk {
    /// Products within a block. Every block's first comes before any second, which waits for it.
    pub steps: Vec<(u32, Picks)>,
    /// The finished blocks that hold the ancestors of each block in turn.
    pub sources: Vec<(u32, Picks)>,
    /// How many of those each block has.
    pub source_counts: Vec<u8>,
}

impl Walk {
    /// Every parent must come before its children.
    pub fn new(parents: &[Option<u32>]) -> Self {
        let (mut walk, mut rounds) = (Self::default(), [const { Vec::new() }; 3]);
        for (block, parents) in (1..).zip(parents.chunks(LANES)) {
            let place = |joint: u32| (joint / LANES as u32 + 1, joint % LANES as u32);
            // The nearest ancestor that each joint has not taken in yet.
            let mut above: Vec<_> = parents.iter().map(|at| at.map_or((0, 0), place)).collect();
            let picks = |above: &[(u32, u32)], source: u32| -> Picks {
                from_fn(|lane| match above.get(lane) {
                    Some(&(block, lane)) if block == source => FETCHES | lane,
                    _ => 0,
                })
            };
            for round in &mut rounds {
                if above.iter().any(|&(source, _)| source == block) {
                    round.push((block, picks(&above, block)));
                }
                let further = |&(source, lane): &(u32, u32)| match source == block {
                    true => above[lane as usize],
                    false => (source, lane),
                };
                above = above.iter().map(further).collect();
            }
            let mut sources: Vec<_> = above.iter().map(|&(source, _)| source).collect();
            sources.sort_unstable();
            sources.dedup();
            walk.sources.extend(sources.iter().map(|&source| (source, picks(&above, source))));
            walk.source_counts.push(sources.len() as u8);
        }
        Self { steps: rounds.concat(), ..walk }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_eight_takes_three_steps_and_eight_siblings_none() {
        let chain = (0..8u32).map(|joint| joint.checked_sub(1));
        let parents: Vec<_> = chain.chain([Some(7); 8]).chain([Some(0), Some(9), None]).collect();
        let walk = Walk::new(&parents);
        assert_eq!(Vec::from_iter(walk.steps.iter().map(|step| step.0)), [1; 3]);
        assert_eq!(walk.source_counts, [1, 1, 3]);
    }
}
