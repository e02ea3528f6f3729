//! The demos. One definition of each serves the window, the benchmarks and the tests.
//!
//! ```
//! use linefill::Options;
//! use linefill_demos::{Demo, Settings};
//!
//! let mut settings = Settings::default();
//! settings.entities = Some(1000);
//! let mut app = Demo::Swarm.build(&settings, Options::default())?;
//! app.advance(10)?;
//! assert_eq!(app.world().len(), 1002);
//! # Ok::<(), linefill::Error>(())
//! ```
//!
//! This crate is a part of the `linefill` program, and its items may change in any release.
#![forbid(unsafe_code)]

mod rules;
#[cfg(feature = "client")]
mod view;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use linefill::{App, Assets, Error, Options, Origin};

const SANDBOX: &str = "level";

/// A demo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Demo {
    /// 100,000 colliding sprites, and a character wading through for every 500.
    Swarm,
    /// 5,200,000 moving quads.
    Quads,
    /// 1,000 animated characters.
    Crowd,
    /// One simulation in four memory layouts, on more data than the last cache holds.
    Layouts,
    /// 5,050 boxes stacked in the plane.
    Pyramid,
    /// 5,000 boxes that fall into a heap in space.
    Pile,
    /// A course to run, ride and swing through, which a bot plays until the user does.
    Playground,
    /// 1,000 moving lamps over a dark court.
    Lights,
    /// A furnished interior to walk round, for ambient occlusion, cameras and placed sound.
    Room,
}

/// What a user can swap in a demo.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// How many sprites, quads, characters, particles, boxes or lamps there are.
    pub entities: Option<u32>,
    /// The characters' glTF file, in [`Demo::Swarm`] and [`Demo::Crowd`].
    pub model: Option<PathBuf>,
    /// A folder of the sprites' images, in [`Demo::Swarm`] and [`Demo::Quads`].
    pub images: Option<PathBuf>,
}

impl Demo {
    /// Every demo.
    pub const ALL: [Self; 9] = [
        Self::Swarm,
        Self::Quads,
        Self::Crowd,
        Self::Layouts,
        Self::Pyramid,
        Self::Pile,
        Self::Playground,
        Self::Lights,
        Self::Room,
    ];

    /// The name by which it is run.
    pub fn name(self) -> &'static str {
        match self {
            Self::Swarm => "swarm",
            Self::Quads => "quads",
            Self::Crowd => "crowd",
            Self::Layouts => "layouts",
            Self::Pyramid => "pyramid",
            Self::Pile => "pile",
            Self::Playground => "playground",
            Self::Lights => "lights",
            Self::Room => "room",
        }
    }

    /// A line for a menu.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Swarm => "100,000 colliding sprites, and characters who wade through them.",
            Self::Quads => "5,200,000 moving quads. It needs a real GPU.",
            Self::Crowd => "1,000 animated characters, skinned on the CPU.",
            Self::Layouts => "One simulation in four memory layouts, timed side by side.",
            Self::Pyramid => "5,050 stacked boxes, and a ball to throw at them.",
            Self::Pile => "5,000 boxes that fall into a heap.",
            Self::Playground => "A course to run, ride and swing through.",
            Self::Lights => "1,000 moving lamps over a dark court.",
            Self::Room => "A furnished room to walk round, with three cameras and soft shade.",
        }
    }

    /// The most [`Settings::entities`] that fit the gigabyte that a frame's buffer may have, or for
    /// `Layouts`, `Pyramid` and `Pile` a few gigabytes of memory. `Lights` stops at a court of 550
    /// metres. `Playground` and `Room` have no such count.
    pub fn most_entities(self) -> u32 {
        match self {
            Self::Swarm => 4_000_000,
            Self::Quads => 40_000_000,
            Self::Crowd => 20_000,
            Self::Layouts => 20_000_000,
            Self::Pyramid | Self::Pile => 500_000,
            Self::Lights => 100_000,
            Self::Playground | Self::Room => 0,
        }
    }

    /// Loads its files and sets it up at tick 0.
    pub fn build(self, settings: &Settings, options: Options) -> Result<App, Error> {
        let mut app = App::new(self.name(), options)?;
        let Settings { entities, model, images } = settings;
        entities.iter().for_each(|count| _ = app.note("entities", count));
        model.iter().for_each(|path| _ = app.note_path("model", path));
        images.iter().for_each(|path| _ = app.note_path("images", path));
        match self {
            Self::Swarm => rules::swarm::set_up(&mut app, settings)?,
            Self::Quads => rules::quads::set_up(&mut app, settings)?,
            Self::Crowd => rules::crowd::set_up(&mut app, settings)?,
            Self::Layouts => {
                // It depends on the machine, and a replay may be on another.
                let count = entities.unwrap_or_else(rules::layouts::default_count);
                rules::layouts::set_up(app.note("entities", count), count);
            }
            Self::Pyramid => rules::pyramid::set_up(&mut app, *entities),
            Self::Pile => rules::pile::set_up(&mut app, *entities),
            Self::Lights => rules::lights::set_up(&mut app, *entities)?,
            Self::Room => rules::room::set_up(&mut app)?,
            Self::Playground => return playground(app),
        }
        #[cfg(feature = "client")]
        view::set_up(self, &mut app)?;
        Ok(app)
    }
}

fn playground(mut app: App) -> Result<App, Error> {
    let file = Path::new(rules::playground::LEVEL);
    furnish(&mut app);
    app.switch_level(file)?;
    let is_taken_over = Arc::new(AtomicBool::new(false));
    #[cfg(feature = "client")]
    {
        view::sandbox::set_up(&mut app, file);
        view::playground::set_up(&mut app, is_taken_over.clone());
    }
    app.add_bot(0, move |world, actions| {
        if !is_taken_over.load(Ordering::Relaxed) {
            rules::playground::play(world, actions);
        }
    });
    Ok(app)
}

/// Makes the built-in art and levels files under `builtin:/`.
pub fn embed(assets: &mut Assets) {
    linefill_assets::all().for_each(|asset| assets.embed(asset.name, asset.bytes));
}

/// Makes a [`sandbox`] of an empty app.
pub fn furnish(app: &mut App) {
    embed(app.assets());
    rules::sandbox::set_up(app);
}

/// An app with the built-in art and the components that `linefill run` offers a level, but no level.
pub fn sandbox(options: Options) -> Result<App, Error> {
    let mut app = App::new(SANDBOX, options)?;
    furnish(&mut app);
    Ok(app)
}

/// Sets a [`sandbox`] up to run a level file.
pub fn level(mut app: App, file: &Path) -> Result<App, Error> {
    // A save holds its level's entities, and outlives the file.
    if app.options().resume.is_none() {
        app.switch_level(file)?;
    }
    app.note_path("level", file);
    #[cfg(feature = "client")]
    view::sandbox::set_up(&mut app, file);
    Ok(app)
}

/// The level file of a save or a recording that came from the [`sandbox`].
pub fn level_of(origin: &Origin) -> Option<&Path> {
    origin.paths.get("level").filter(|_| origin.name == SANDBOX).map(PathBuf::as_path)
}

/// Sets up the demo that a save or a recording came from, if it came from one.
pub fn rebuild(origin: &Origin, options: Options) -> Option<Result<App, Error>> {
    let path = |key| origin.paths.get(key).cloned();
    let demo = Demo::ALL.into_iter().find(|demo| demo.name() == origin.name)?;
    let entities = match origin.notes.get("entities") {
        Some(count) => Some(count.parse().ok().filter(|&count| count <= demo.most_entities())?),
        None => None,
    };
    Some(demo.build(&Settings { entities, model: path("model"), images: path("images") }, options))
}
