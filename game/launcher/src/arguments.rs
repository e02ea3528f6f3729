//! The command line. Wrong usage ends the program here, with status 2.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use linefill::{FileKind, Options, Replaying, Tier};
use linefill_demos::{Demo, Settings};

/// A data-oriented game engine that shows you the machine
#[derive(Parser)]
#[command(name = "linefill", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a demo, a level or a save, then print what each system cost
    Run(Run),
    /// Play a game
    Play(crate::games::Play),
    /// Run a dedicated server of Crystals or Race
    Serve(crate::matches::Serve),
    /// Open the level editor
    #[cfg(feature = "client")]
    Edit(crate::editor::Edit),
    /// Play a recording and verify its hashes
    Replay(Replaying),
    /// Run experiments on this machine's caches, and write a page about them
    Lab(linefill_lab::Options),
    /// Show a model, an image, a sheet, a map or a level
    #[cfg(feature = "client")]
    View {
        /// A .gltf, .glb, PNG, JPEG, sheet, Tiled map or level file, or a file of animations
        file: PathBuf,
        #[command(flatten)]
        viewing: Viewing,
        #[command(flatten)]
        options: Options,
    },
    /// Describe a model, its animations, an image, a sheet, a map, a sound, a level, a save or a recording
    Inspect {
        /// The file
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Save a model's triangles in world space, at rest or posed; draw a map or a sheet's frames;
    /// or write a level back, tidied
    Export {
        /// A .gltf or .glb file, a Tiled map, a sheet or a level
        file: PathBuf,
        /// The .obj file to write, for a map or a sheet the .png, or for a level the .json
        out: PathBuf,
        /// The clip to pose it by, or the sheet's tag to keep
        #[arg(long, value_name = "INDEX_OR_NAME")]
        clip: Option<String>,
        /// The time in the clip; one outside it gives its first or last pose
        #[arg(long, value_name = "SECONDS", default_value_t = 0.0, requires = "clip", allow_negative_numbers = true, value_parser = seconds)]
        time: f32,
        /// The vector unit: scalar, sse4.2, avx2, avx512, neon or auto
        #[arg(long, value_name = "TIER", default_value = "auto")]
        simd: Tier,
        /// Leave out a map's objects and image layers
        #[arg(long)]
        tiles_only: bool,
    },
    /// Find shortest paths on a level, a model or a grid map
    Path(crate::paths::Paths),
    /// Print a script that makes a shell complete these commands and flags
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[cfg(feature = "client")]
#[derive(Args)]
pub struct Viewing {
    /// The clip, the state, or the sheet's tag, to play first
    #[arg(long, value_name = "INDEX_OR_NAME")]
    pub clip: Option<String>,
    /// Hold a model's clip at this time; one outside it gives its first or last pose
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    pub time: Option<f32>,
    /// How far round a model the camera is: 0 looks from +z, and 90 from +x
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = degrees::<360>)]
    pub yaw: Option<f32>,
    /// How far above a model the camera is: 0 is level, and 90 looks straight down
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = degrees::<90>)]
    pub pitch: Option<f32>,
}

#[derive(Args)]
pub struct Run {
    /// swarm: colliding sprites and wading characters; quads: millions of sprites; crowd: characters;
    /// layouts: one simulation in four memory layouts; pyramid, pile: rigid boxes in 2D and 3D;
    /// playground: a character to run, ride and swing; lights: a court of moving lamps;
    /// room: an interior to walk round; or the file of a level or a save
    #[arg(value_name = "DEMO_OR_FILE", value_parser = PathBufValueParser::new().try_map(subject))]
    pub subject: Subject,
    /// How many sprites (swarm: 100000, quads: 5200000), characters (crowd: 1000),
    /// particles (layouts: more than the last cache holds), boxes (pyramid: 5050, pile: 5000) or
    /// lamps (lights: 1000)
    #[arg(long, value_name = "N")]
    entities: Option<u32>,
    /// A .gltf or .glb file for the characters
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// A folder of PNG and JPEG files for the sprites
    #[arg(long, value_name = "DIR")]
    images: Option<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Clone)]
pub enum Subject {
    Demo(Demo),
    File(PathBuf),
}

impl Arguments {
    pub fn program() -> clap::Command {
        crate::help::with_examples(Self::command())
    }

    pub fn read() -> Self {
        let matches = Self::program().get_matches();
        let mut arguments = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        if let (Some(Command::Play(play)), Some((_, typed))) =
            (&mut arguments.command, matches.subcommand())
        {
            play.has_seed = typed.value_source("seed") == Some(ValueSource::CommandLine);
        }
        let mistake = match &arguments.command {
            Some(Command::Run(run)) => run.mistake(),
            Some(Command::Path(paths)) => paths.mistake(),
            Some(Command::Play(play)) => play.mistake(),
            Some(Command::Export { file, out, clip, tiles_only, .. }) => {
                export_mistake(file, out, clip.is_some(), *tiles_only)
            }
            _ => None,
        };
        if let Some(mistake) = mistake {
            clap::Error::raw(ErrorKind::ValueValidation, mistake + "\n").exit();
        }
        arguments
    }
}

impl Run {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        (settings.entities, settings.model, settings.images) =
            (self.entities, self.model.clone(), self.images.clone());
        settings
    }

    fn mistake(&self) -> Option<String> {
        let Subject::Demo(demo) = self.subject else {
            let is_set = self.entities.is_some() || self.model.is_some() || self.images.is_some();
            return is_set
                .then(|| "--entities, --model and --images are for demos, not files".into());
        };
        let (name, most) = (demo.name(), demo.most_entities());
        match demo {
            Demo::Playground | Demo::Room if self.entities.is_some() => {
                Some(format!("{name} has nothing for --entities to count"))
            }
            _ if self.entities > Some(most) => {
                Some(format!("{name} takes at most {most} --entities"))
            }
            _ if self.model.is_some() && !matches!(demo, Demo::Swarm | Demo::Crowd) => {
                Some(format!("{name} has no characters for --model"))
            }
            _ if self.images.is_some() && !matches!(demo, Demo::Swarm | Demo::Quads) => {
                Some(format!("{name} has no sprites for --images"))
            }
            _ => None,
        }
    }
}

/// A bare word that is no file is taken for a demo's name.
fn subject(path: PathBuf) -> Result<Subject, String> {
    match Demo::ALL.into_iter().find(|demo| path == Path::new(demo.name())) {
        Some(demo) => Ok(Subject::Demo(demo)),
        None if path.exists() || path.extension().is_some() => Ok(Subject::File(path)),
        None => {
            Err(format!("expected {}, or a level's file", Demo::ALL.map(Demo::name).join(", ")))
        }
    }
}

/// Refusing other names also keeps swapped arguments from overwriting the model.
fn export_mistake(file: &Path, out: &Path, has_clip: bool, tiles_only: bool) -> Option<String> {
    let kind = FileKind::of(file);
    let wanted: &[_] = match kind {
        None => &["obj"],
        Some(FileKind::Sheet) => &["png"],
        Some(FileKind::Map) if tiles_only => &["png"],
        Some(FileKind::Map) => &["png", "json"],
        // It may have been meant for a map, and then its error says more.
        Some(_) if !file.is_file() => &["json", "png"],
        Some(_) => &["json"],
    };
    if !crate::has_extension(out, wanted) {
        Some(format!("expected a name that ends in .{} for {}", wanted[0], out.display()))
    } else if has_clip && !matches!(kind, None | Some(FileKind::Sheet)) {
        Some("a level has no clips for --clip".into())
    } else if tiles_only && file.is_file() && kind != Some(FileKind::Map) {
        Some("--tiles-only is for maps".into())
    } else {
        None
    }
}

#[cfg(feature = "client")]
fn degrees<const MOST: u16>(text: &str) -> Result<f32, String> {
    let found = text.parse().ok().filter(|degrees: &f32| degrees.abs() <= f32::from(MOST));
    found.ok_or_else(|| format!("expected a number of degrees from -{MOST} to {MOST}"))
}

fn seconds(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds: &f32| !seconds.is_nan())
        .ok_or("expected a number of seconds, such as 0.4")
}
