//! A Tiled map as plain data, whichever form it was saved in.
//!
//! Lengths are the map's pixels, with y down. Groups, templates and global tile ids are gone: each
//! layer and object says all that there is to know of it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{BVec2, IVec2, Vec2};

use crate::{Cells, Cut};

/// Properties by name. The member `b` of a class-valued property `a` is named `a.b`.
pub type MapProperties = BTreeMap<String, MapProperty>;

/// An orthogonal map made in Tiled.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileMap {
    /// The file that it came from.
    pub path: PathBuf,
    /// Its first cell, and the one past its last. In an infinite map these hold all of its tiles, to
    /// the next multiple of 16.
    pub bounds: [IVec2; 2],
    /// Whether it grows as it is drawn on.
    pub infinite: bool,
    /// The width and height of a cell.
    pub cell: [u32; 2],
    /// Whether cells are drawn from the right, and from the bottom.
    pub reversed: BVec2,
    /// Its sRGB background, if it has one.
    pub background: Option<[u8; 4]>,
    /// What is added to the middle of the view before parallax is worked out.
    pub parallax_origin: Vec2,
    /// Its own tilesets, then any that only its templates use.
    pub tilesets: Vec<Tileset>,
    /// From the bottom up.
    pub layers: Vec<MapLayer>,
    /// Its custom properties.
    pub properties: MapProperties,
}

/// The tiles of one picture, or a collection of pictures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// The picture that is cut into tiles, unless each has its own.
    pub picture: Option<MapPicture>,
    /// How it is cut.
    pub cells: Cells,
    /// How far its tiles are moved when they are drawn.
    pub offset: Vec2,
    /// The point of a tile object that is at its position, from (0, 0) at the top left to (1, 1).
    pub alignment: Vec2,
    /// Whether its tiles are drawn at the size of the map's cells, and not their own.
    pub fills_cells: bool,
    /// Whether a tile that is drawn at another size keeps its proportions.
    pub keeps_aspect: bool,
    /// The tiles of which it has something to say, by id.
    pub tiles: BTreeMap<u32, TileDetails>,
}

impl TileMap {
    /// The file of each picture that it names, with any repeats.
    pub fn pictures(&self) -> impl Iterator<Item = &Path> {
        let of_tilesets = self.tilesets.iter().flat_map(|set| {
            set.picture.iter().chain(set.tiles.values().flat_map(|tile| &tile.picture))
        });
        let of_layers = self.layers.iter().filter_map(|layer| match &layer.content {
            LayerContent::Picture { picture, .. } => picture.as_ref(),
            _ => None,
        });
        of_tilesets.chain(of_layers).map(|picture| picture.path.as_path())
    }
}

/// A picture that a map uses.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapPicture {
    /// Its file.
    pub path: PathBuf,
    /// The part of it that is used, if not all.
    pub part: Option<Cut>,
    /// A colour that is drawn clear.
    pub clear_color: Option<[u8; 3]>,
}

/// What a tileset says of one tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileDetails {
    /// Its class, or nothing.
    pub class: String,
    /// Its own picture, in a collection.
    pub picture: Option<MapPicture>,
    /// The id and the seconds of each tile that it shows in turn.
    pub animation: Vec<(u32, f32)>,
    /// Its collision shapes, from its top left corner.
    pub shapes: Vec<PlacedObject>,
    /// Its custom properties.
    pub properties: MapProperties,
}

/// A tile, and which way round it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedTile {
    /// Its place in [`TileMap::tilesets`].
    pub tileset: usize,
    /// Its id there.
    pub id: u32,
    /// Whether x and y are swapped, before it is mirrored.
    pub transposed: bool,
    /// Whether it is mirrored left to right, and top to bottom.
    pub mirrored: BVec2,
}

/// A layer, with what it takes from its groups worked in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapLayer {
    /// Its name.
    pub name: String,
    /// Its class, or nothing.
    pub class: String,
    /// Whether it is shown.
    pub visible: bool,
    /// How far it is moved.
    pub offset: Vec2,
    /// What multiplies its sRGB colours and its alpha, opacity included.
    pub tint: [f32; 4],
    /// How fast it scrolls: 1 with the map, 0 not at all.
    pub parallax: Vec2,
    /// Its custom properties, over those of its groups.
    pub properties: MapProperties,
    /// What is on it.
    pub content: LayerContent,
}

/// What is on a [`MapLayer`].
#[derive(Clone, Debug, PartialEq)]
pub enum LayerContent {
    /// Tiles in cells.
    Tiles {
        /// Each different tile that it uses.
        tiles: Vec<PlacedTile>,
        /// The first cell of each stretch of a row, and what is in its cells: 0 for nothing, or one
        /// more than a place in `tiles`. They are in order of row, then column.
        runs: Vec<(IVec2, Vec<u32>)>,
    },
    /// Objects, in the order in which they are drawn.
    Objects(Vec<PlacedObject>),
    /// One picture.
    Picture {
        /// It may have none yet.
        picture: Option<MapPicture>,
        /// Whether it is repeated across, and down.
        repeat: BVec2,
    },
}

/// An object, with what it takes from its template and its tile worked in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedObject {
    /// The number by which properties refer to it.
    pub id: u32,
    /// Its name, or nothing.
    pub name: String,
    /// Its class, or nothing.
    pub class: String,
    /// The point that it turns about: its top left corner, or for a tile its tileset's alignment.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// Degrees clockwise.
    pub rotation: f32,
    /// From 0 to 1. A hidden object has 0.
    pub opacity: f32,
    /// What it is.
    pub form: ObjectForm,
    /// Its custom properties.
    pub properties: MapProperties,
}

/// What a [`PlacedObject`] is. Points count from its position.
#[derive(Clone, Debug, PartialEq)]
pub enum ObjectForm {
    /// A rectangle of its size.
    Rectangle,
    /// The ellipse in that rectangle.
    Ellipse,
    /// That rectangle with round ends.
    Capsule,
    /// A place.
    Point,
    /// A closed line.
    Polygon(Vec<Vec2>),
    /// An open line.
    Polyline(Vec<Vec2>),
    /// Words.
    Text(String),
    /// A tile, stretched to its size.
    Tile(PlacedTile),
}

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MapProperty {
    /// True or false.
    Bool(bool),
    /// A whole number or a fraction.
    Number(f64),
    /// Text, or an enum's value.
    Text(String),
    /// sRGB with straight alpha.
    Color([u8; 4]),
    /// A file, found from the one that named it.
    File(PathBuf),
    /// An object's id.
    Object(u32),
    /// A class with no member set, or a colour, file or object that has not been chosen.
    Empty,
}
