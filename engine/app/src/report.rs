//! What a run did and what it cost.

use std::fmt;

use linefill_draw::Batches;
use linefill_profile::Costs;
use serde::{Serialize, Serializer};

use crate::Standing;

/// The summary of a run. It displays as the cost table, and `--report` saves it as JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The app's title.
    pub name: String,
    /// How many ticks the simulation has had, those before a resumed save too.
    pub ticks: u64,
    /// The simulation's entities after the last tick.
    pub entities: usize,
    /// How many threads worked.
    pub threads: usize,
    /// The SIMD tier.
    pub simd: &'static str,
    /// The hash of the whole simulation after the last tick.
    #[serde(serialize_with = "hexadecimal")]
    pub hash: u64,
    /// The `outcome` and `score`, if it is a game.
    #[serde(flatten)]
    pub standing: Option<Standing>,
    /// What each system cost, and why.
    #[serde(flatten)]
    pub costs: Costs,
    /// The median time from one frame to the next, in microseconds.
    pub frame_median_us: f32,
    /// The last frame's draw calls: those for sprites and meshes, and the overlay's.
    pub draw_calls: usize,
    /// Those calls, counted by what they drew and why they ended.
    pub batches: Vec<Batches>,
    /// The last frame's sprites.
    pub sprites: usize,
    /// Those of them that were not culled.
    pub sprites_drawn: usize,
    /// The last frame's model instances that were in sight.
    pub models: usize,
    /// The Vulkan device and driver, if one drew.
    pub device: Option<String>,
    /// Whether the validation layer was on.
    pub validated: bool,
    /// How many warnings and errors that layer gave.
    pub validation_errors: usize,
    /// In a replay, how many of the recording's hashes were checked.
    pub hashes_checked: Option<usize>,
    /// What there is to say of a replay, a trace or a timed tick.
    pub notes: Vec<String>,
}

fn hexadecimal<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{hash:016x}"))
}

impl Report {
    fn summary(&self) -> String {
        let Self { ticks, entities, threads, simd, hash, .. } = self;
        let standing = self.standing.map_or_else(String::new, |Standing { outcome, score }| {
            format!("{outcome:?}, score {score}, ").to_lowercase()
        });
        format!(
            "{standing}ticks {ticks}, entities {entities}, threads {threads}, simd {simd}, hash {hash:016x}"
        )
    }

    /// As one self-contained HTML page, which `--html` saves.
    pub(crate) fn page(&self) -> String {
        let device = self.device.iter().map(|device| format!("drawn by {device}"));
        let lines: Vec<_> =
            [self.summary()].into_iter().chain(device).chain(self.notes.iter().cloned()).collect();
        self.costs.page(&self.name, &lines.join("; "))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, costs, draw_calls, sprites, sprites_drawn, models, .. } = self;
        write!(f, "{name}: {}\n\n{costs}", self.summary())?;
        let frame = self.frame_median_us / 1000.0;
        if frame > 0.0 {
            writeln!(
                f,
                "frame {frame:.2} ms: sprites {sprites_drawn} of {sprites}, models {models}, draw calls {draw_calls}",
            )?;
        }
        for Batches { kind, ended_by, draws, items, .. } in &self.batches {
            writeln!(f, "{draws:6} {kind:11} {items:9} items, ended as {ended_by}")?;
        }
        match &self.device {
            Some(device) => writeln!(f, "drawn by {device}")?,
            None => writeln!(f, "not drawn")?,
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}
