//! Every piece that can be placed: its model, its box, how it moves and what light it gives.

use serde_json::{Value, json};

use super::level::solid;
use super::models::{backstairs, fittings, furniture, loose, weapons};
use super::plan::LEAF;
use crate::props::finish::Finish;
use crate::props::workshop::Workshop;
use Body::{Fixed, Flat, Hinged, Hung, Loose, Taken};
use Stuff::{Carpet, Glass, Metal, Stone, Wood};

/// A physics material's id, by which the game chooses an impact's sound.
#[derive(Clone, Copy)]
pub enum Stuff {
    Wood = 1,
    Stone,
    Carpet,
    Metal,
    Glass,
}

pub enum Body {
    /// Scenery with no collider, whose back is at z = 0.
    Flat,
    Fixed(Stuff),
    /// It weighs so many kilograms, and can be knocked over.
    Loose(Stuff, f32),
    /// A painting, which stays put until its script lets it go.
    Hung,
    Hinged,
    /// It has no collider, and the game removes it.
    Taken,
}

struct Light {
    at: [f32; 3],
    color: [u8; 3],
    intensity: f32,
    range: f32,
    shines_down: bool,
}

pub struct Piece {
    pub name: &'static str,
    /// With none, it is one of the engine's pieces of furniture.
    pub make: Option<fn(&mut Workshop)>,
    pub size: [f32; 3],
    pub body: Body,
    /// The height of its origin over the floor or, below 0, from the ceiling.
    pub lift: f32,
    light: Option<Light>,
}

const WARM: [u8; 3] = [255, 214, 164];
const COOL: [u8; 3] = [222, 236, 255];

const fn own(name: &'static str, make: fn(&mut Workshop), size: [f32; 3], body: Body) -> Piece {
    Piece { make: Some(make), ..stock(name, size, body) }
}

const fn stock(name: &'static str, size: [f32; 3], body: Body) -> Piece {
    Piece { name, make: None, size, body, lift: 0.0, light: None }
}

const fn flat(name: &'static str, make: fn(&mut Workshop), lift: f32) -> Piece {
    Piece { lift, ..own(name, make, [0.0; 3], Flat) }
}

const fn painting(name: &'static str, make: fn(&mut Workshop), [width, height]: [f32; 2]) -> Piece {
    Piece { lift: 1.95 - height / 2.0, ..own(name, make, [width, height, 0.07], Hung) }
}

const fn taken(name: &'static str, make: fn(&mut Workshop)) -> Piece {
    own(name, make, [0.0; 3], Taken)
}

impl Piece {
    pub fn named(name: &str) -> &'static Self {
        PIECES
            .iter()
            .find(|it| it.name == name)
            .unwrap_or_else(|| panic!("no piece is called {name}"))
    }

    const fn glowing(self, at: [f32; 3], color: [u8; 3], intensity: f32, range: f32) -> Self {
        Self { light: Some(Light { at, color, intensity, range, shines_down: false }), ..self }
    }

    /// A wide cone, which spares the ceiling that it hangs from.
    const fn shining(self, y: f32, color: [u8; 3], intensity: f32, range: f32) -> Self {
        Self {
            light: Some(Light { at: [0.0, y, 0.0], color, intensity, range, shines_down: true }),
            ..self
        }
    }

    pub fn prefab(&self) -> Value {
        let folder = if self.make.is_some() { "hotel" } else { "furniture" };
        let mut root = json!({ "ModelInstance": { "model": format!("../models/{folder}/{}.glb", self.name) } });
        let [width, height, depth] = self.size;
        let collider = |left: f32, stuff| {
            solid([left, 0.0, -depth / 2.0], [left + width, height, depth / 2.0], stuff)
        };
        let moving = |stuff, kilograms: f32| {
            let mut collider = collider(-width / 2.0, stuff);
            collider["density"] = json!((kilograms / (width * height * depth)).round());
            collider["layer"] = json!("props");
            json!([collider])
        };
        match self.body {
            Flat => root["Scenery"] = json!({}),
            Fixed(stuff) => {
                (root["Scenery"], root["Colliders3"]) =
                    (json!({}), json!([collider(-width / 2.0, stuff)]))
            }
            Loose(stuff, kilograms) => {
                (root["RigidBody"], root["Colliders3"]) = (json!({}), moving(stuff, kilograms))
            }
            Hung => {
                root["Script"] = json!({ "graph": "../scripts/painting.json" });
                (root["RigidBody"], root["Colliders3"]) =
                    (json!({ "kind": "Kinematic" }), moving(Wood, 4.0))
            }
            Hinged => {
                (root["RigidBody"], root["Colliders3"]) =
                    (json!({ "kind": "Kinematic" }), json!([collider(0.0, Wood)]))
            }
            Taken => {}
        }
        let Some(Light { at, color, intensity, range, shines_down }) = self.light else {
            return root;
        };
        let mut lamp = json!({ "color": color, "intensity": intensity, "range": range });
        if shines_down {
            lamp["cone"] = json!([0.9, 1.45]);
        }
        json!([root, { "name": "light", "Lamp": lamp, "Offset3": { "position": at } }])
    }
}

#[rustfmt::skip]
pub static PIECES: &[Piece] = &[
    own("settee", |it| furniture::seat(it, 3, 0x9a2a30), [2.1, 0.92, 0.85], Fixed(Carpet)),
    own("club_chair", |it| furniture::seat(it, 1, 0x35644c), [0.95, 0.92, 0.85], Fixed(Carpet)),
    own("dining_table", furniture::dining_table, [1.15, 0.78, 1.15], Fixed(Wood)),
    own("tipped_table", furniture::tipped_table, [1.9, 1.05, 0.7], Fixed(Wood)),
    own("desk", furniture::desk, [1.8, 0.8, 0.66], Fixed(Wood)),
    own("counter", furniture::counter, [4.0, 1.1, 0.66], Fixed(Wood)),
    own("pigeonholes", furniture::pigeonholes, [2.4, 2.3, 0.36], Fixed(Wood)),
    own("back_bar", furniture::back_bar, [3.6, 2.4, 0.4], Fixed(Wood)),
    own("billiards", furniture::billiards, [2.8, 0.85, 1.6], Fixed(Wood)),
    own("piano", furniture::piano, [1.55, 1.3, 0.66], Fixed(Wood)),
    own("bed", furniture::bed, [1.7, 0.62, 2.15], Fixed(Carpet)),
    own("wardrobe", furniture::wardrobe, [1.3, 2.1, 0.62], Fixed(Wood)),
    own("nightstand", furniture::nightstand, [0.5, 0.66, 0.44], Fixed(Wood)),
    own("trunks", furniture::trunks, [1.1, 1.12, 0.66], Fixed(Wood)),
    own("palm", furniture::palm, [0.55, 0.7, 0.55], Fixed(Stone)),
    stock("bookcase", [1.0, 2.05, 0.34], Fixed(Wood)),
    stock("sideboard", [1.6, 0.8, 0.45], Fixed(Wood)),
    stock("clock", [0.5, 2.0, 0.3], Fixed(Wood)),
    stock("coffee_table", [1.1, 0.42, 0.6], Fixed(Wood)),
    stock("rug", [0.0; 3], Flat),

    own("range", backstairs::range, [2.4, 0.92, 0.85], Fixed(Metal)).glowing([0.0, 0.45, 0.7], [255, 130, 50], 0.4, 2.4),
    own("worktop", backstairs::worktop, [2.6, 0.92, 0.9], Fixed(Metal)),
    own("shelves", backstairs::shelves, [1.8, 2.0, 0.45], Fixed(Wood)),
    own("icebox", backstairs::icebox, [1.2, 1.9, 0.75], Fixed(Metal)),
    own("barrel", backstairs::barrel, [0.66, 0.95, 0.66], Fixed(Wood)),
    own("crate", |it| backstairs::packing_case(it, 1.0), [1.0; 3], Fixed(Wood)),
    own("deposit_boxes", backstairs::deposit_boxes, [2.4, 2.3, 0.7], Fixed(Metal)),
    own("bullion", backstairs::bullion, [1.4, 1.0, 0.9], Fixed(Metal)),
    own("vault_door", backstairs::vault_door, [2.3, 2.5, 0.4], Fixed(Metal)),
    own("pedestal", backstairs::pedestal, [0.55, 1.0, 0.55], Fixed(Stone)),

    own("door", fittings::door, [LEAF - 0.01, 2.38, 0.07], Hinged),
    own("column", fittings::column, [0.62, 3.3, 0.62], Fixed(Stone)),
    own("fireplace", fittings::fireplace, [1.9, 1.25, 0.45], Fixed(Stone)).glowing([0.0, 0.45, 0.6], [255, 140, 60], 1.0, 3.6),
    own("barricade", fittings::barricade, [1.5, 1.0, 0.5], Fixed(Wood)),
    flat("front_door", fittings::front_door, 0.0).glowing([0.0, 1.9, 0.9], [130, 170, 255], 0.9, 3.6),
    flat("lift", fittings::lift, 0.0),
    flat("sunburst", fittings::sunburst, 2.72),
    flat("tall_window", fittings::window, 0.0),
    flat("sconce", fittings::sconce, 2.0).glowing([0.0, 0.15, 0.36], WARM, 0.38, 2.4),
    flat("bowl", fittings::bowl, -0.4).shining(0.0, WARM, 5.5, 4.8),
    flat("chandelier", fittings::chandelier, -1.3).shining(0.3, WARM, 8.0, 6.0),
    flat("great_chandelier", fittings::great_chandelier, -2.6).shining(0.6, WARM, 24.0, 9.0),
    flat("enamel_lamp", fittings::enamel_lamp, -0.55).shining(0.0, COOL, 4.0, 4.6),
    stock("floor_lamp", [0.32, 1.65, 0.32], Loose(Metal, 6.0)).glowing([0.0, 1.48, 0.0], WARM, 0.55, 2.8),
    stock("table_lamp", [0.22, 0.5, 0.22], Loose(Glass, 2.0)).glowing([0.0, 0.4, 0.0], WARM, 0.25, 2.0),

    painting("painting_portrait", |it| fittings::painting(it, Finish::Portrait, [0.9, 1.15]), [0.9, 1.15]),
    painting("painting_flowers", |it| fittings::painting(it, Finish::StillLife, [0.8, 0.95]), [0.8, 0.95]),
    painting("painting_ship", |it| fittings::painting(it, Finish::Ship, [1.5, 1.05]), [1.5, 1.05]),
    painting("painting_moon", |it| fittings::painting(it, Finish::Moonrise, [1.3, 0.9]), [1.3, 0.9]),

    own("dining_chair", loose::chair, [0.44, 0.95, 0.44], Loose(Wood, 5.0)),
    own("stool", loose::stool, [0.36, 0.75, 0.36], Loose(Wood, 4.0)),
    own("urn", loose::urn, [0.22, 0.5, 0.22], Loose(Glass, 2.0)),
    own("bottle", loose::bottle, [0.08, 0.32, 0.08], Loose(Glass, 0.9)),
    own("pot", loose::pot, [0.3, 0.24, 0.3], Loose(Metal, 1.8)),
    own("suitcase", loose::suitcase, [0.7, 0.5, 0.22], Loose(Carpet, 6.0)),
    own("sack", loose::sack, [0.4, 0.55, 0.4], Loose(Carpet, 8.0)),
    own("box", |it| backstairs::packing_case(it, 0.45), [0.45; 3], Loose(Wood, 4.0)),
    stock("books", [0.24, 0.105, 0.18], Loose(Carpet, 1.5)),
    stock("radio", [0.4, 0.24, 0.17], Loose(Wood, 3.0)),

    taken("bandages", loose::bandages),
    taken("bullets", |it| loose::ammunition(it, 0x56683a, 0xf0cd82)),
    taken("shells", |it| loose::ammunition(it, 0xc89a50, 0xd03024)),
    taken("shotgun", weapons::lying_shotgun),
    taken("pistol", weapons::lying_pistol),
    taken("key", loose::key),
    taken("combination", loose::combination),
    taken("jewels", loose::jewels).glowing([0.0, 0.55, 0.2], [255, 226, 200], 0.3, 2.2),
];
