//! What a trial measured: a point for each way at each step.

use serde::Serialize;

use crate::experiment::Trial;
use crate::setup::Setup;

/// Two times within this ratio count as equal, since a machine drifts by as much between them.
const FLAT: f64 = 1.15;

/// The middle half of some samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spread {
    pub low: f64,
    pub median: f64,
    pub high: f64,
    pub samples: usize,
}

impl Spread {
    /// There must be at least one.
    pub fn of(mut samples: Vec<f64>) -> Self {
        samples.sort_by(f64::total_cmp);
        let quartile = |quarter: usize| samples[((samples.len() - 1) * quarter + 2) / 4];
        Self { low: quartile(1), median: quartile(2), high: quartile(3), samples: samples.len() }
    }

    pub fn is_noisy(&self) -> bool {
        self.high - self.low > 0.2 * self.median
    }
}

/// Where a figure comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    Measured,
    Modelled,
}

impl Basis {
    pub fn word(self) -> &'static str {
        match self {
            Self::Measured => "measured",
            Self::Modelled => "modelled",
        }
    }
}

/// Something that is known of a point beside its time.
#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    pub name: String,
    pub unit: String,
    pub basis: Basis,
    pub value: f64,
}

/// One way at one step.
#[derive(Clone, Debug, Serialize)]
pub struct Point {
    pub way: String,
    pub at: usize,
    /// Nanoseconds for each item.
    #[serde(rename = "measured_ns")]
    pub ns: Spread,
    /// The bytes of all the lines that it reached.
    pub modelled_footprint: Option<u64>,
    /// A hash or a sum of what it computed, in hexadecimal.
    pub answer: Option<String>,
    pub figures: Vec<Figure>,
}

impl Point {
    pub fn new(way: &str, at: usize, ns: Spread) -> Self {
        Self {
            way: way.into(),
            at,
            ns,
            modelled_footprint: None,
            answer: None,
            figures: Vec::new(),
        }
    }

    /// Records what it computed. The lab stops unless all the answers at one step are equal.
    pub fn answer(&mut self, answer: u64) -> &mut Self {
        self.answer = Some(format!("{answer:016x}"));
        self
    }

    /// Adds a figure, which gets a plot and a column of its own.
    pub fn add(&mut self, basis: Basis, name: &str, unit: &str, value: f64) -> &mut Self {
        self.figures.push(Figure { name: name.into(), unit: unit.into(), basis, value });
        self
    }

    pub fn figure(&self, basis: Basis, name: &str) -> Option<f64> {
        let found = self.figures.iter().find(|it| it.basis == basis && it.name == name);
        found.map(|figure| figure.value)
    }

    /// Whether it took longer by more than drift, with no overlap between the two spreads.
    pub fn is_slower_than(&self, other: &Self) -> bool {
        self.ns.median > FLAT * other.ns.median && self.ns.low > other.ns.high
    }
}

/// A trial's points, in the order of their steps.
#[derive(Clone, Copy)]
pub struct Curves<'a> {
    pub setup: &'a Setup,
    pub trial: &'a Trial,
    pub points: &'a [Point],
}

impl<'a> Curves<'a> {
    /// In the order that they were first measured.
    pub fn ways(&self) -> Vec<&'a str> {
        distinct(self.points.iter().map(|point| point.way.as_str()), |way| *way)
    }

    /// One of each kind.
    pub fn figures(&self) -> Vec<&'a Figure> {
        distinct(self.points.iter().flat_map(|point| &point.figures), |it| (it.basis, &it.name))
    }

    pub fn of(&self, way: &str) -> impl DoubleEndedIterator<Item = &'a Point> + Clone {
        self.points.iter().filter(move |point| point.way == way)
    }

    pub fn get(&self, way: &str, at: usize) -> Option<&'a Point> {
        self.of(way).find(|point| point.at == at)
    }

    /// The smallest step that was measured.
    pub fn first(&self) -> Option<usize> {
        self.points.first().map(|point| point.at)
    }

    /// The largest step that was measured.
    pub fn last(&self) -> Option<usize> {
        self.points.last().map(|point| point.at)
    }

    pub fn explanation(&self) -> Vec<String> {
        self.trial.explain.iter().filter_map(|paragraph| paragraph(self)).collect()
    }
}

fn distinct<T, K: PartialEq>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    items.fold(Vec::new(), |mut kept, item| {
        if kept.iter().all(|other| key(other) != key(&item)) {
            kept.push(item);
        }
        kept
    })
}
