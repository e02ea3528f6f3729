//! The command line. Wrong usage ends the program here, with status 2.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, Parser, Subcommand};
use linefill::{Options, Tier};
use linefill_demos::{Demo, Settings};

const EXAMPLES: &str =
    "With no command it shows the swarm demo, or saves its picture if there is no display.

Examples:
  linefill run swarm --model hero.glb --images sprites/
  linefill run quads --no-render --ticks 120 --report quads.json
  linefill view hero.glb --clip walk
  linefill export hero.glb stride.obj --clip walk --time 0.4";

/// A data-oriented game engine that shows you the machine
#[derive(Parser)]
#[command(name = "linefill", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a demo, then print what each system cost
    Run(Run),
    /// Show a model or an image
    #[cfg(feature = "client")]
    View {
        /// A .gltf, .glb, PNG or JPEG file
        file: PathBuf,
        /// The clip to play first
        #[arg(long, value_name = "INDEX_OR_NAME")]
        clip: Option<String>,
        #[command(flatten)]
        options: Options,
    },
    /// Describe a model or an image
    Inspect {
        /// A .gltf, .glb, PNG or JPEG file
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Save a model's triangles in world space, at rest or posed
    Export {
        /// A .gltf or .glb file
        model: PathBuf,
        /// The .obj file to write
        #[arg(value_parser = PathBufValueParser::new().try_map(obj_path))]
        out: PathBuf,
        /// The clip to pose it by
        #[arg(long, value_name = "INDEX_OR_NAME")]
        clip: Option<String>,
        /// The time in the clip; one outside it gives its first or last pose
        #[arg(long, value_name = "SECONDS", default_value_t = 0.0, requires = "clip", allow_negative_numbers = true, value_parser = seconds)]
        time: f32,
        /// The vector unit: scalar, sse4.2, avx2, avx512, neon or auto
        #[arg(long, value_name = "TIER", default_value = "auto")]
        simd: Tier,
    },
}

#[derive(Args)]
pub struct Run {
    /// swarm: colliding sprites and wading characters; quads: millions of sprites; crowd: characters
    #[arg(value_parser = demo())]
    pub demo: Demo,
    /// How many sprites (swarm: 100000, quads: 5200000) or characters (crowd: 1000)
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

impl Arguments {
    pub fn read() -> Self {
        let arguments = Self::parse();
        if let Some(Command::Run(run)) = &arguments.command
            && let Some(mistake) = run.mistake()
        {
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
        let (name, most) = (self.demo.name(), self.demo.most_entities());
        match self.demo {
            _ if self.entities > Some(most) => {
                Some(format!("{name} takes at most {most} --entities"))
            }
            Demo::Quads if self.model.is_some() => {
                Some(format!("{name} has no characters for --model"))
            }
            Demo::Crowd if self.images.is_some() => {
                Some(format!("{name} has no sprites for --images"))
            }
            _ => None,
        }
    }
}

fn demo() -> impl TypedValueParser<Value = Demo> {
    let named = |name: String| Demo::ALL.into_iter().find(|demo| demo.name() == name);
    PossibleValuesParser::new(Demo::ALL.map(Demo::name))
        .map(move |name| named(name).expect("a listed name"))
}

/// Refusing other names also keeps swapped arguments from overwriting the model.
fn obj_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_obj = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj"));
    is_obj.then_some(path).ok_or("expected a name that ends in .obj")
}

fn seconds(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds: &f32| !seconds.is_nan())
        .ok_or("expected a number of seconds, such as 0.4")
}
