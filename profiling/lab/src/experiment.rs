//! What an experiment's file declares. The runner and the page do all the rest.

use linefill_profile::{Bytes, Count};

use crate::curves::Curves;
use crate::drawing::Drawing;
use crate::setup::{LINE, Setup};
use crate::step::Step;

/// One lesson. In its texts, backticks mark code and stars mark a way's name.
pub struct Experiment {
    pub title: &'static str,
    /// What to predict before looking.
    pub question: &'static str,
    pub drawings: fn(&Setup) -> Vec<Drawing>,
    pub trials: &'static [Trial],
    pub exercise: &'static str,
}

/// One plot: a few ways of working, each timed at every step of one quantity.
pub struct Trial {
    pub title: &'static str,
    pub across: Across,
    /// What times and misses are counted for each of.
    pub item: &'static str,
    /// Values of the quantity, rising.
    pub steps: fn(&Setup) -> Vec<usize>,
    /// Makes the data for one step, and measures each way on it.
    pub run: fn(&mut Step, usize),
    /// One function for each paragraph, which gives `None` if its steps were not measured.
    pub explain: &'static [fn(&Curves) -> Option<String>],
    /// About how many seconds it needs. The lab's time is shared out in proportion.
    pub seconds: u32,
}

/// The quantity along the bottom of a plot.
#[derive(Clone, Copy, Debug)]
pub enum Across {
    /// Bytes of data. The caches' sizes are marked.
    Size,
    /// Things of so many bytes each. The caches are marked where the things would fill them.
    Things(&'static str, usize),
    /// Bytes between two things. A line's size is marked.
    Distance(&'static str),
    /// Things that multiply from step to step while the work stays the same.
    Parts(&'static str),
    /// Lines that compete for a set. The first cache's ways are marked.
    Lines,
    /// Threads. The cores are marked.
    Threads,
    /// A percentage of things.
    Percent(&'static str),
}

impl Across {
    /// The axis's name, with its unit.
    pub fn name(self) -> String {
        match self {
            Self::Size => "size of the data (bytes)".into(),
            Self::Things(things, _) | Self::Parts(things) => format!("{things} (count)"),
            Self::Distance(things) => format!("distance between {things} (bytes)"),
            Self::Lines => "lines in use (count)".into(),
            Self::Threads => "threads (count)".into(),
            Self::Percent(things) => format!("{things} (%)"),
        }
    }

    /// A step as an axis shows it.
    pub fn value(self, at: usize) -> String {
        match self {
            Self::Size | Self::Distance(_) => Bytes(at as u64).to_string(),
            _ => Count(at as u64).to_string(),
        }
    }

    /// A step as a sentence says it.
    pub fn phrase(self, at: usize) -> String {
        let value = self.value(at);
        let counted = |things: &str| match at {
            1 => format!("with one {}", things.trim_end_matches('s')),
            _ => format!("with {value} {things}"),
        };
        match self {
            Self::Size => format!("with {value} of data"),
            Self::Things(things, _) | Self::Parts(things) => counted(things),
            Self::Distance(things) => format!("with {things} {value} apart"),
            Self::Lines => counted("lines"),
            Self::Threads => counted("threads"),
            Self::Percent(things) => format!("with {at} % of {things}"),
        }
    }

    /// Whether a larger step has more data, and so takes longer.
    pub fn grows(self) -> bool {
        matches!(self, Self::Size | Self::Things(..))
    }

    /// The places where the machine has a limit, and their names.
    pub fn marks(self, setup: &Setup) -> Vec<(f64, String)> {
        let levels = setup.caches.iter().flat_map(|caches| (1..).zip(caches.levels()));
        let caches = |bytes_each: usize| {
            let marks = levels.clone().map(|(number, level)| {
                let name = format!("L{number} {}", Bytes(level.bytes as u64));
                (level.bytes as f64 / bytes_each as f64, name)
            });
            marks.collect()
        };
        match self {
            Self::Size => caches(1),
            Self::Things(_, bytes_each) => caches(bytes_each),
            Self::Distance(_) => {
                let line = setup.caches.as_ref().map_or(LINE, |caches| caches.line());
                vec![(line as f64, "one line".into())]
            }
            Self::Lines => (levels.take(1))
                .map(|(_, first)| (first.ways as f64, format!("L1 {} ways", first.ways)))
                .collect(),
            Self::Threads => vec![(setup.cores as f64, "cores".into())],
            Self::Parts(_) | Self::Percent(_) => Vec::new(),
        }
    }
}

/// An experiment, with its file's name and text.
pub struct Listed {
    pub name: &'static str,
    pub source: &'static str,
    pub experiment: &'static Experiment,
}

impl Listed {
    /// The code between each `// show: NAME` and the next `// end`, after its name.
    pub fn excerpts(&self) -> Vec<(&'static str, String)> {
        let (mut excerpts, mut lines) = (Vec::new(), self.source.lines());
        while let Some(line) = lines.next() {
            let Some(name) = line.trim().strip_prefix("// show: ") else { continue };
            let indent = &line[..line.len() - line.trim_start().len()];
            let code: Vec<_> = (lines.by_ref())
                .take_while(|line| line.trim() != "// end")
                .filter(|line| !line.trim().starts_with("#[inline"))
                .map(|line| line.strip_prefix(indent).unwrap_or(line))
                .collect();
            excerpts.push((name, code.join("\n")));
        }
        excerpts
    }
}
