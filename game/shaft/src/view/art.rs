//! The sheet's frames, looked up by name once.

use linefill::Error;
use linefill::prelude::*;

use super::{ZONES, layer};
use crate::rules::Species;

#[derive(Resource)]
#[reflect(opaque)]
pub struct Art {
    pub hero: HeroArt,
    species: Vec<FoeArt>,
    pub perched_bat: Sprite,
    pub leaping_frog: Sprite,
    /// For each zone, a tile for each set of open sides, and then some with fossils.
    pub rocks: Vec<Vec<Sprite>>,
    pub block: Sprite,
    pub ore: Flipbook,
    pub spikes: Sprite,
    pub far_wall: Vec<Sprite>,
    pub chain: Sprite,
    pub torch: Flipbook,
    pub gem: Flipbook,
    pub heart: Flipbook,
    pub shot: Flipbook,
    pub saw: Flipbook,
    /// The grinder's lowest row, and the rest.
    pub housing: Vec<Sprite>,
    pub muzzle: Flipbook,
    pub pop: Flipbook,
    pub glint: Flipbook,
    pub puff: Sprite,
    pub chip: Sprite,
    pub pip: Sprite,
    glow: Sprite,
    /// From 0 to 9, then a plus sign.
    digits: Vec<Sprite>,
}

pub struct HeroArt {
    pub idle: Flipbook,
    pub run: Flipbook,
    pub jump: Sprite,
    pub fall: Flipbook,
    pub shoot: Sprite,
    pub flash: Sprite,
    pub helmet: Sprite,
}

pub struct FoeArt {
    pub moving: Flipbook,
    pub flash: Sprite,
}

impl Art {
    pub fn load(app: &mut App) -> Result<Self, Error> {
        let sheet = app.assets().sheet("builtin:/sprites/shaft.json")?;
        let disc = app.assets().image("builtin:/sprites/disc.png")?;
        let still = |tag: &str| sheet.flipbook(tag).map(|book| book.sprite());
        let frames = |tag: &str| {
            let rest = (1..).map_while(|index| sheet.frame(&format!("{tag} {index}")));
            still(tag).map(|first| Vec::from_iter([first].into_iter().chain(rest)))
        };
        let foe = |name| {
            Ok(FoeArt { moving: sheet.flipbook(name)?, flash: still(&format!("{name} flash"))? })
        };
        // In the order of `Species`.
        let species = ["jelly", "bat", "beetle", "urchin", "frog"].into_iter().map(foe);
        Ok(Self {
            hero: HeroArt {
                idle: sheet.flipbook("hero idle")?,
                run: sheet.flipbook("hero run")?,
                jump: still("hero jump")?,
                fall: sheet.flipbook("hero fall")?,
                shoot: still("hero shoot")?,
                flash: still("hero flash")?,
                helmet: still("helmet")?,
            },
            species: species.collect::<Result<_, Error>>()?,
            perched_bat: still("bat perched")?,
            leaping_frog: still("frog leap")?,
            rocks: (0..ZONES.len())
                .map(|zone| frames(&format!("rock {zone}")))
                .collect::<Result<_, _>>()?,
            block: still("block")?,
            ore: sheet.flipbook("ore")?,
            spikes: still("spikes")?,
            far_wall: frames("far wall")?,
            chain: still("chain")?,
            torch: sheet.flipbook("torch")?,
            gem: sheet.flipbook("gem")?,
            heart: sheet.flipbook("heart")?,
            shot: sheet.flipbook("shot")?,
            saw: sheet.flipbook("saw")?,
            housing: frames("housing")?,
            muzzle: sheet.flipbook("muzzle")?,
            pop: sheet.flipbook("pop")?,
            glint: sheet.flipbook("glint")?,
            puff: still("puff")?,
            chip: still("chip")?,
            pip: still("pip")?,
            glow: Sprite::new(disc, Vec2::ONE).with_layer(layer::GLOW).with_translucent(true),
            digits: frames("digit")?,
        })
    }

    pub fn foe(&self, species: Species) -> &FoeArt {
        &self.species[species as usize]
    }

    /// A soft light on the far wall.
    pub fn glow(&self, width: f32, [red, green, blue, _]: [u8; 4], alpha: u8) -> Sprite {
        self.glow.with_size(Vec2::splat(width)).with_tint([red, green, blue, alpha])
    }

    /// Writes a number in the world, centred on a point, with or without a plus sign.
    pub fn write(&self, canvas: &mut Canvas, number: u64, plus: bool, center: Vec2, tint: [u8; 4]) {
        let length = number.checked_ilog10().unwrap_or(0) + 1;
        let digits = (0..length).rev().map(|power| (number / 10_u64.pow(power) % 10) as usize);
        let left = center.x - 2.0 * (length - u32::from(!plus)) as f32;
        for (place, glyph) in plus.then_some(10).into_iter().chain(digits).enumerate() {
            let sprite = self.digits[glyph].with_tint(tint).with_layer(layer::NUMBERS);
            canvas.sprite(sprite, Vec2::new(left + 4.0 * place as f32, center.y), 0.0);
        }
    }
}
