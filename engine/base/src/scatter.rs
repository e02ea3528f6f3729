//! Loops whose stores go where their loads say, as a counting sort's do.
//!
//! In many virtual machines a CPU may not let a load pass a store whose address is still unknown.
//! It would take one item at a time through its whole chain of loads, unless the loop is arranged so
//! that the loads of several items come before the stores of any.

/// Puts each item through three steps, in order, but finishes a step for four items before the next.
#[inline(always)]
pub fn in_steps<'a, T, A, B>(
    items: &'a [T],
    first: impl Fn(&'a T) -> A,
    mut second: impl FnMut(A) -> B,
    mut third: impl FnMut(B),
) {
    let (groups, rest) = items.as_chunks();
    for [a, b, c, d] in groups {
        let (a, b, c, d) = (first(a), first(b), first(c), first(d));
        let (a, b, c, d) = (second(a), second(b), second(c), second(d));
        third(a);
        third(b);
        third(c);
        third(d);
    }
    for item in rest {
        third(second(first(item)));
    }
}

/// A counter's value, which then rises by one.
#[inline(always)]
pub fn take(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}
