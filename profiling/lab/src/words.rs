//! Sentences that follow the measurements.
//!
//! An experiment says which of two points it expects to be slower, and why. The reason is printed
//! only if the machine agreed. A flat result is called flat, and a reversed one is called that.

use crate::curves::{Basis, Curves, Point};

/// A number to two or three figures, with no exponent.
pub fn number(value: f64) -> String {
    let places = if value > 0.0 { (1.0 - value.log10().floor()).clamp(0.0, 6.0) } else { 0.0 };
    format!("{value:.0$}", places as usize)
}

/// Two points, of which the first is expected to be slower.
pub struct Contrast<'a> {
    slow: &'a Point,
    fast: &'a Point,
    /// A sentence that gives both times, and lacks its end.
    times: String,
    /// Whether the model has the caches that the times had.
    is_modelled_truly: bool,
}

impl Contrast<'_> {
    /// As [`because`](Self::because), for a reason that the slower has more misses. It is not given
    /// where the model of this machine's caches denies that.
    pub fn because_of_misses(self, reason: &str, otherwise: &str) -> Option<String> {
        let misses = |point: &Point| {
            let modelled = point.figures.iter().filter(|it| it.basis == Basis::Modelled);
            modelled.map(|it| it.value).reduce(|a, b| a + b)
        };
        let both = misses(self.slow).zip(misses(self.fast)).filter(|_| self.is_modelled_truly);
        let reason = match both {
            Some((slow, fast)) if slow < fast + 0.01 => {
                "The model finds no more misses in it, so the cause is not a cache. It may be the \
                 instructions, or the machine's speed drifting."
            }
            _ => reason,
        };
        self.because(reason, otherwise)
    }

    /// The times, and then `reason` if they are as expected or else `otherwise`.
    pub fn because(self, reason: &str, otherwise: &str) -> Option<String> {
        let Self { slow, fast, times, .. } = self;
        let ratio = slow.ns.median / fast.ns.median;
        let text = if slow.is_slower_than(fast) {
            format!("{times}: {} times as long. {reason}", number(ratio))
        } else if fast.is_slower_than(slow) {
            format!("{times}: the reverse of the usual result. {otherwise}")
        } else if slow.ns.is_noisy() || fast.ns.is_noisy() {
            format!("{times}, but the samples vary too much to tell these apart.")
        } else {
            format!("{times}: a flat result. {otherwise}")
        };
        Some(text.trim_end().into())
    }
}

impl<'a> Curves<'a> {
    /// Two ways at one step.
    pub fn between(&self, slow: &str, fast: &str, at: usize) -> Option<Contrast<'a>> {
        let (slow, fast) = (self.get(slow, at)?, self.get(fast, at)?);
        let times = format!(
            "{}, *{}* took {} ns per {} against {} ns for *{}*",
            capital(&self.trial.across.phrase(at)),
            slow.way,
            number(slow.ns.median),
            self.trial.item,
            number(fast.ns.median),
            fast.way,
        );
        Some(Contrast { slow, fast, times, is_modelled_truly: !self.setup.caches_are_typed })
    }

    /// One way at two steps.
    pub fn along(&self, way: &str, slow: usize, fast: usize) -> Option<Contrast<'a>> {
        let (slow, fast) = (self.get(way, slow)?, self.get(way, fast)?);
        let times = format!(
            "{}, *{way}* took {} ns per {} against {} ns {}",
            capital(&self.trial.across.phrase(slow.at)),
            number(slow.ns.median),
            self.trial.item,
            number(fast.ns.median),
            self.trial.across.phrase(fast.at),
        );
        (slow.at != fast.at).then_some(Contrast {
            slow,
            fast,
            times,
            is_modelled_truly: !self.setup.caches_are_typed,
        })
    }

    /// The first step from which `fast` beat `slow` at every step that has both.
    pub fn overtakes(&self, fast: &str, slow: &str) -> Option<usize> {
        let both = self.of(fast).rev().filter_map(|it| Some((it, self.get(slow, it.at)?)));
        both.take_while(|(fast, slow)| slow.is_slower_than(fast)).last().map(|(it, _)| it.at)
    }
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_two_figures_or_all_their_whole_ones() {
        let shown = [0.0, 0.012_34, 0.5, 1.26, 12.6, 1234.5].map(number);
        assert_eq!(shown, ["0", "0.012", "0.50", "1.3", "13", "1234"]);
    }
}
