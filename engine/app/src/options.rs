//! The command-line flags that every app shares.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum, value_parser};
use linefill_base::Tier;
use linefill_draw::{Quality, Shown};
use linefill_profile::Caches;
use serde::Serialize;

/// The longest side of a frame, which is the most that any Vulkan driver in use allows.
const MAX_SIDE: u32 = 32_768;

const DRAWING: &str = "Models and lights";
const SAVING: &str = "Saves and replays";
const PROFILING: &str = "Profiling";

/// Where posed models' vertices are worked out. Both draw the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Skinning {
    /// On the CPU, eight at a time
    #[default]
    Simd,
    /// In the vertex shader
    Gpu,
}

impl Skinning {
    pub(crate) fn name(self) -> &'static str {
        ["simd", "gpu"][self as usize]
    }
}

/// How to run an [`App`](crate::App). A program with flags of its own can flatten this into them.
#[derive(Clone, Debug, Parser)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct Options {
    /// Draw offscreen with no window, one frame for each tick, as fast as possible
    #[arg(long)]
    pub headless: bool,
    /// As --headless, and use no Vulkan: frames are written to memory and not drawn
    #[arg(long, conflicts_with_all = ["screenshot", "validate", "device"])]
    pub no_render: bool,
    /// Stop after this many ticks, at 60 a second (without a window, 600 or a game's end by default)
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// The frame's size in pixels (1280x720 by default, times the display's scale)
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(png_path))]
    pub screenshot: Option<PathBuf>,
    /// The seed of the simulation's random numbers
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many threads work, up to 1024 (by default, one for each core)
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The vector unit: scalar, sse4.2, avx2, avx512, neon or auto
    #[arg(long, value_name = "TIER", default_value = "auto")]
    pub simd: Tier,
    /// Check every Vulkan call with the validation layer, and fail on any message
    #[arg(long)]
    pub validate: bool,
    /// The Vulkan device, by number or part of its name (by default, the best GPU)
    #[arg(long, value_name = "DEVICE")]
    pub device: Option<String>,
    /// Wait for the display's refresh
    #[arg(long, default_value = "on", action = ArgAction::Set, value_parser = switch())]
    pub vsync: bool,
    /// Show frame time, system times and draw calls (by default, only in a window)
    #[arg(long, value_parser = switch())]
    pub overlay: Option<bool>,
    /// Draw colliders, contacts and the sweep's strips over the frame
    #[arg(long)]
    pub outlines: bool,
    /// Reload images, maps, levels and menus when their files change (by default, only in a window)
    #[arg(long, value_parser = switch())]
    pub watch: Option<bool>,
    /// How much shadows and effects may cost (by default, what suits the device)
    #[arg(long, help_heading = DRAWING, ignore_case = true, value_parser = named(Quality::ALL, Quality::name))]
    pub quality: Option<Quality>,
    /// Where characters are skinned
    #[arg(long, value_name = "WHERE", help_heading = DRAWING, ignore_case = true, default_value = "simd")]
    pub skinning: Skinning,
    /// Show one of the renderer's buffers in place of the picture
    #[arg(long, value_name = "BUFFER", help_heading = DRAWING, ignore_case = true, default_value = "picture")]
    #[arg(value_parser = named(Shown::ALL, Shown::name))]
    pub show: Shown,
    /// Save the whole simulation when the run ends
    #[arg(long, value_name = "FILE", help_heading = SAVING)]
    pub save: Option<PathBuf>,
    /// Go on from a save
    #[arg(long, value_name = "FILE", help_heading = SAVING, conflicts_with = "replay")]
    pub resume: Option<PathBuf>,
    /// Record the players' inputs, and a hash every second
    #[arg(long, value_name = "FILE", help_heading = SAVING, conflicts_with = "replay")]
    pub record: Option<PathBuf>,
    /// The recording to play; its hashes are verified
    #[arg(long, value_name = "FILE", help_heading = SAVING)]
    pub replay: Option<PathBuf>,
    /// In a replay, save the state after each system of these ticks, both included
    #[arg(long, value_name = "FROM..TO", help_heading = SAVING, requires = "replay", value_parser = span)]
    pub trace: Option<[u64; 2]>,
    /// Where to save that trace (by default, the recording's name with .trace added)
    #[arg(long, value_name = "FILE", help_heading = SAVING, requires = "trace")]
    pub trace_file: Option<PathBuf>,
    /// In a replay, name the first tick, system, entity and field that differ from a trace
    #[arg(long, value_name = "TRACE", help_heading = SAVING, requires = "replay", conflicts_with = "trace_file")]
    pub against: Option<PathBuf>,
    /// Study a few frames, and add each system's bytes and cache misses, the archetypes and the
    /// threads' waits to the table
    #[arg(long, help_heading = PROFILING)]
    pub costs: bool,
    /// Save all that, and the state's hash, as JSON
    #[arg(long, value_name = "FILE", help_heading = PROFILING)]
    pub report: Option<PathBuf>,
    /// Save it as one web page, with plots
    #[arg(long, value_name = "FILE", help_heading = PROFILING)]
    pub html: Option<PathBuf>,
    /// The caches to model, as each level's size and ways, such as 32K:8,1M:16,36M:12 (by default,
    /// this machine's)
    #[arg(long, value_name = "LEVELS", help_heading = PROFILING)]
    pub cache: Option<Caches>,
    /// In a replay, run this tick many times and report what it costs
    #[arg(long, value_name = "N", help_heading = PROFILING, requires = "replay")]
    #[arg(conflicts_with_all = ["trace", "against", "screenshot"])]
    pub bench_tick: Option<u64>,
    /// Empty the caches before each run of that tick
    #[arg(long, help_heading = PROFILING, requires = "bench_tick")]
    pub cold: bool,
    /// Files that an editor has yet to save, by their full paths. They are read in place of the disk's.
    #[doc(hidden)]
    #[arg(skip)]
    pub unsaved: Vec<(PathBuf, Vec<u8>)>,
}

/// The options of a `replay` command, which takes its recording without a flag.
#[derive(Args)]
#[command(about = None, long_about = None)]
#[command(mut_arg("replay", |file| file.long(None).index(1).required(true).help_heading(None)))]
#[command(mut_arg("record", |flag| flag.hide(true)), mut_arg("resume", |flag| flag.hide(true)))]
pub struct Replaying {
    /// The options, with [`Options::replay`] set.
    #[command(flatten)]
    pub options: Options,
}

#[derive(Parser)]
#[command(about = None, long_about = None, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Run the app, as it does with no command
    Run(Options),
    /// Play a recording and verify its hashes
    Replay(Replaying),
}

impl Options {
    pub(crate) fn from_args() -> Self {
        let line = CommandLine::parse();
        match line.command {
            Some(Command::Run(options) | Command::Replay(Replaying { options })) => options,
            None => line.options,
        }
    }

    pub(crate) fn wants_study(&self) -> bool {
        self.costs || self.report.is_some() || self.html.is_some() || self.cache.is_some()
    }

    /// Those that suit another app of the same program: the size, threads, vector unit and renderer.
    #[must_use]
    pub fn for_another_app(&self) -> Self {
        let Self {
            headless,
            no_render,
            size,
            threads,
            simd,
            validate,
            vsync,
            quality,
            skinning,
            ..
        } = *self;
        let (device, unsaved) = (self.device.clone(), self.unsaved.clone());
        Self {
            headless,
            no_render,
            size,
            threads,
            simd,
            validate,
            vsync,
            device,
            quality,
            skinning,
            unsaved,
            ..Self::default()
        }
    }

    /// Whether these options ask for a window.
    pub fn wants_window(&self) -> bool {
        !self.headless && !self.no_render
    }
}

/// The options of a command line with no flags.
impl Default for Options {
    fn default() -> Self {
        Self::parse_from(["linefill"])
    }
}

fn switch() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["on", "off"]).map(|word| word == "on")
}

fn named<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&one| name(one))).map(move |word| {
        *all.iter().find(|&&one| name(one).eq_ignore_ascii_case(&word)).expect("clap checked it")
    })
}

fn png_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_other = path.extension().is_some() && !linefill_import::has_extension(&path, &["png"]);
    if is_other { Err("a screenshot is a PNG, so end its name in .png") } else { Ok(path) }
}

fn span(text: &str) -> Result<[u64; 2], &'static str> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    let ends = from.trim().parse().ok().zip(to.trim_start_matches('=').trim().parse().ok());
    let ends = ends.filter(|(from, to)| from <= to).map(Into::into);
    ends.ok_or("expected a first and last tick, such as 120..179")
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides = text.split_once(['x', 'X', '×']);
    (sides.and_then(|(width, height)| Some([side(width)?, side(height)?]))).ok_or_else(|| {
        format!("expected a width and height from 1 to {MAX_SIDE}, such as 1280x720")
    })
}
