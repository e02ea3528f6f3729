//! What a run did and what it cost.

use std::fmt;

use linefill_draw::Batches;
use linefill_net::{Placing, Traffic};
use linefill_profile::Costs;
use serde::{Serialize, Serializer};

use crate::{Quality, Skinning, Standing};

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
    /// In a match, those of the last round to finish.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<Placing>,
    /// How a client's connection did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traffic: Option<Traffic>,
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
    /// The last frame's lamps that reached into view.
    pub lamps: usize,
    /// The last frame's triangles, those of shadows too.
    pub triangles: u64,
    /// Where characters were skinned.
    pub skinning: Skinning,
    /// The last frame's preset, if there was a frame.
    pub quality: Option<Quality>,
    /// The GPU's time for each pass that ran, in the frame's order. A device with no clock has none.
    pub gpu_passes: Vec<PassTime>,
    /// The bytes of the renderer's buffers and images after the last frame.
    pub gpu_bytes: u64,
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

/// What one pass of the frame cost the GPU.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct PassTime {
    /// The pass.
    pub name: &'static str,
    /// Its median time, over the frames that ran it, in microseconds.
    pub median_us: f32,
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

    /// How frames were drawn, and by what.
    fn drawing(&self) -> Option<String> {
        let (device, quality) = (self.device.as_ref()?, self.quality?.name());
        let (skinning, mebibytes) = (self.skinning.name(), self.gpu_bytes >> 20);
        Some(format!("drawn by {device}: quality {quality}, skinning {skinning}, {mebibytes} MiB"))
    }

    /// As one self-contained HTML page, which `--html` saves.
    pub(crate) fn page(&self) -> String {
        let passes = self.gpu_passes.iter();
        let passes = passes.map(|it| format!("{} {:.2} ms", it.name, it.median_us / 1000.0));
        let lines = [self.summary()].into_iter().chain(self.drawing()).chain(passes);
        let lines: Vec<_> = lines.chain(self.notes.iter().cloned()).collect();
        self.costs.page(&self.name, &lines.join("; "))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, costs, draw_calls, sprites, sprites_drawn, models, lamps, .. } = self;
        write!(f, "{name}: {}\n\n{costs}", self.summary())?;
        let frame = self.frame_median_us / 1000.0;
        if frame > 0.0 {
            writeln!(
                f,
                "frame {frame:.2} ms: sprites {sprites_drawn} of {sprites}, models {models}, lamps {lamps}, draw calls {draw_calls}",
            )?;
        }
        for Batches { kind, ended_by, draws, items, .. } in &self.batches {
            writeln!(f, "{draws:6} {kind:11} {items:9} items, ended as {ended_by}")?;
        }
        for PassTime { name, median_us } in &self.gpu_passes {
            writeln!(f, "{:9.2} ms on the GPU: {name}", median_us / 1000.0)?;
        }
        match self.drawing() {
            Some(drawing) => writeln!(f, "{drawing}")?,
            None => writeln!(f, "not drawn; skinning {}", self.skinning.name())?,
        }
        self.traffic.iter().try_for_each(|traffic| writeln!(f, "{traffic}"))?;
        self.results.iter().try_for_each(|placing| writeln!(f, "{placing}"))?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}
