//! The sheet, sorted into what the view draws.

use linefill::Error;
use linefill::prelude::*;

use crate::rules::Kind;

pub mod layer {
    pub const FLOOR: i8 = -5;
    pub const STAINS: i8 = -4;
    pub const ZONE: i8 = -3;
    pub const WALLS: i8 = -2;
    pub const LYING: i8 = -1;
    pub const STANDING: i8 = 0;
    pub const FLYING: i8 = 1;
    pub const MARKS: i8 = 2;
}

pub struct Figure {
    pub walk: Flipbook,
    pub idle: Flipbook,
    pub rise: Flipbook,
    pub fall: Flipbook,
    pub flash: Sprite,
}

/// The tiles of one kind of room.
pub struct Theme {
    pub floors: Vec<Sprite>,
    pub fronts: Vec<Sprite>,
    pub top: Sprite,
    pub shade: Sprite,
}

#[derive(Resource)]
#[reflect(opaque)]
pub struct Art {
    pub sheet: Sheet,
    pub hero: Figure,
    zombies: [Figure; 5],
    pub themes: [Theme; 3],
    pub splats: Vec<Sprite>,
    pub spit: Flipbook,
    pub medkit: Flipbook,
    pub gun: Sprite,
    pub bullet: Sprite,
    pub sight: Sprite,
    pub arrow: Sprite,
    pub post: Sprite,
    pub glow: Sprite,
}

impl Art {
    pub fn load(app: &mut App) -> Result<Self, Error> {
        let sheet = app.assets().sheet("builtin:/sprites/horde.json")?;
        let disc = app.assets().image("builtin:/sprites/disc.png")?;
        let still = |tag: &str| sheet.flipbook(tag).map(|book| book.sprite());
        let all =
            |tag: String| Vec::from_iter((0..).map_while(|at| sheet.frame(&format!("{tag} {at}"))));
        let figure = |name: &str| {
            let book = |deed| sheet.flipbook(&format!("{name} {deed}"));
            let (rise, fall, flash) =
                (book("rise")?.once(), book("fall")?.once(), book("flash")?.sprite());
            Ok::<_, Error>(Figure { walk: book("walk")?, idle: book("idle")?, rise, fall, flash })
        };
        let (pulse, fall, flash) =
            (sheet.flipbook("nest")?, sheet.flipbook("blast")?.once(), still("nest flash")?);
        let nest = Figure { walk: pulse.clone(), idle: pulse.clone(), rise: pulse, fall, flash };
        let theme = |number| {
            let (top, shade) =
                (still(&format!("top {number}"))?, still(&format!("shade {number}"))?);
            let (floors, fronts) = (all(format!("floor {number}")), all(format!("front {number}")));
            Ok::<_, Error>(Theme { floors, fronts, top, shade })
        };
        Ok(Self {
            hero: figure("hero")?,
            zombies: [
                figure("walker")?,
                figure("runner")?,
                figure("brute")?,
                figure("spitter")?,
                nest,
            ],
            themes: [theme(0)?, theme(1)?, theme(2)?],
            splats: all("splat".into()),
            spit: sheet.flipbook("spit")?,
            medkit: sheet.flipbook("medkit")?,
            gun: still("gun")?,
            bullet: still("bullet")?,
            sight: still("sight")?,
            arrow: still("arrow")?,
            post: still("post")?,
            glow: Sprite::new(disc, Vec2::ONE).with_translucent(true),
            sheet,
        })
    }

    #[inline]
    pub fn zombie(&self, kind: Kind) -> &Figure {
        &self.zombies[kind as usize]
    }
}
