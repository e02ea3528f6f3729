//! Reads orthogonal maps made in Tiled, with their tilesets and templates, as XML or JSON.
//!
//! A few bytes can name a template or a compressed layer many times over, so the limits are on totals
//! after all that is expanded.

mod cells;
mod fields;
mod model;
mod objects;
mod properties;
mod tileset;
mod xml;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{BVec2, IVec2, Vec2};
use serde_json::Value;

use crate::error::{Fault, Place, ensure, fault};
use crate::limits::{self, Budget};
use crate::{ImportError, text};
use fields::Fields;
pub use model::{
    LayerContent, MapLayer, MapPicture, MapProperties, MapProperty, ObjectForm, PlacedObject,
    PlacedTile, TileDetails, TileMap, Tileset,
};
use tileset::FirstIds;

const RENDER_ORDERS: [(&str, [bool; 2]); 4] = [
    ("right-down", [false, false]),
    ("right-up", [false, true]),
    ("left-down", [true, false]),
    ("left-up", [true, true]),
];

/// Where a map's tilesets and templates come from.
pub trait MapFiles {
    /// The file that `typed` means inside the file `from`.
    fn locate(&self, from: &Path, typed: &str) -> PathBuf;
    /// A file's contents. An error is its cause, without the path.
    fn contents(&mut self, path: &Path) -> Result<Vec<u8>, String>;
}

struct Reader<'a> {
    files: &'a mut dyn MapFiles,
    infinite: bool,
    tilesets: Vec<Tileset>,
    layers: Vec<MapLayer>,
    tileset_files: HashMap<PathBuf, usize>,
    templates: HashMap<PathBuf, Rc<objects::Template>>,
    bytes: Budget,
    cells: Budget,
    runs: Budget,
    objects: Budget,
    points: Budget,
    copies: Budget,
}

impl TileMap {
    /// Reads the contents of the map at `path`, and the files that it names but for its pictures.
    pub fn parse(path: &Path, bytes: &[u8], files: &mut dyn MapFiles) -> Result<Self, ImportError> {
        let (tilesets, layers, tileset_files, templates) = Default::default();
        let reader = Reader {
            files,
            infinite: false,
            tilesets,
            layers,
            tileset_files,
            templates,
            bytes: limits::TEXT_BYTES,
            cells: limits::GRID_CELLS,
            runs: limits::MAP_RUNS,
            objects: limits::MAP_OBJECTS,
            points: limits::MAP_POINTS,
            copies: limits::MAP_COPIES,
        };
        reader.map(path, bytes).in_file(path)
    }
}

impl Reader<'_> {
    fn open(&mut self, path: &Path, kind: &str) -> Result<Value, Fault> {
        let bytes = self.files.contents(path).map_err(Fault::new)?;
        self.tree(&bytes, kind)
    }

    fn tree(&mut self, bytes: &[u8], kind: &str) -> Result<Value, Fault> {
        self.bytes.charge([bytes.len()])?;
        let text = text::decode(bytes)?;
        let tree: Value = match text.trim_start() {
            xml if xml.starts_with('<') => xml::tree(xml)?,
            json if json.starts_with('{') => text::json(&text)?,
            _ => return Err(fault!("expected a Tiled {kind}, which starts with \"<\" or \"{{\"")),
        };
        let found = Fields::of(&tree)?.text("type")?;
        ensure!(
            found.is_empty() || found == kind,
            "expected a Tiled {kind}, found a {:?}",
            text::start(found)
        );
        Ok(tree)
    }

    fn map(mut self, path: &Path, bytes: &[u8]) -> Result<TileMap, Fault> {
        let tree = self.tree(bytes, "map")?;
        let map = Fields::of(&tree)?;
        match map.text("orientation")? {
            "orthogonal" => {}
            "" => return Err(fault!("expected a Tiled map, which has an \"orientation\"")),
            other => {
                return Err(fault!(
                    "{} maps are not supported, only orthogonal ones",
                    text::start(other).escape_debug()
                ));
            }
        }
        let cell = [map.whole("tilewidth")?, map.whole("tileheight")?];
        ensure!(
            cell.iter().all(|side| (1..=1 << 14).contains(side)),
            "expected a tilewidth and a tileheight from 1 to 16384"
        );
        self.infinite = map.flag("infinite", false)?;
        let ids = self.first_ids(path, map.list("tilesets")?)?;
        let top = MapLayer {
            name: String::new(),
            class: String::new(),
            visible: true,
            offset: Vec2::ZERO,
            tint: [1.0; 4],
            parallax: Vec2::ONE,
            properties: MapProperties::new(),
            content: LayerContent::Objects(Vec::new()),
        };
        self.add_layers(path, map, &top, &ids)?;
        let size = [map.whole("width")?, map.whole("height")?];
        ensure!(
            size.iter().all(|&side| side <= 1 << 24),
            "expected a width and a height of up to 16777216"
        );
        let size = [IVec2::ZERO, IVec2::from(size.map(|side| side as i32))];
        Ok(TileMap {
            path: path.into(),
            bounds: used_cells(&self.layers).filter(|_| self.infinite).unwrap_or(size),
            infinite: self.infinite,
            cell,
            reversed: map.choice("renderorder", &RENDER_ORDERS)?.into(),
            background: map.optional("backgroundcolor", fields::color)?,
            parallax_origin: map.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
            properties: self.properties(path, &tree["properties"], &top.properties)?,
            tilesets: self.tilesets,
            layers: self.layers,
        })
    }

    fn add_layers(
        &mut self,
        file: &Path,
        parent: Fields,
        group: &MapLayer,
        ids: &FirstIds,
    ) -> Result<(), Fault> {
        parent.list("layers")?.iter().enumerate().try_for_each(|(at, layer)| {
            let layer = Fields::of(layer).at(format_args!("layers[{at}]"))?;
            let name = text::start(layer.text("name").at(format_args!("layers[{at}]"))?);
            self.add_layer(file, layer, group, ids).at(format_args!("layer {name:?}"))
        })
    }

    fn add_layer(
        &mut self,
        file: &Path,
        layer: Fields,
        group: &MapLayer,
        ids: &FirstIds,
    ) -> Result<(), Fault> {
        layer.choice("mode", &[("normal", ())])?;
        let mut tint = layer
            .optional("tintcolor", fields::color)?
            .unwrap_or([255; 4])
            .map(|it| f32::from(it) / 255.0);
        tint[3] *= layer.number("opacity", 1.0)?.clamp(0.0, 1.0);
        let mut read = MapLayer {
            name: layer.text("name")?.into(),
            class: layer.text("class")?.into(),
            visible: layer.flag("visible", true)? && group.visible,
            offset: layer.pair(["offsetx", "offsety"], 0.0)? + group.offset,
            tint: std::array::from_fn(|channel| tint[channel] * group.tint[channel]),
            parallax: layer.pair(["parallaxx", "parallaxy"], 1.0)? * group.parallax,
            properties: self.properties(file, &layer.own["properties"], &group.properties)?,
            content: LayerContent::Objects(Vec::new()),
        };
        read.content = match layer.text("type")? {
            "group" => return self.add_layers(file, layer, &read, ids),
            "tilelayer" => self.tiles(layer, ids)?,
            "objectgroup" => {
                // Each object's entity says which layer it was on.
                self.copies.charge([read.name.len(), layer.list("objects")?.len()])?;
                LayerContent::Objects(self.objects(file, layer, Some(ids))?)
            }
            "imagelayer" => {
                // Before Tiled 0.15 these were its offset.
                read.offset += layer.pair(["x", "y"], 0.0)?;
                let repeat =
                    BVec2::new(layer.flag("repeatx", false)?, layer.flag("repeaty", false)?);
                LayerContent::Picture { picture: self.picture(file, layer)?, repeat }
            }
            other => {
                let known = "tilelayer, objectgroup, imagelayer or group";
                return Err(fault!("type: expected {known}, found {:?}", text::start(other)));
            }
        };
        limits::MAP_LAYERS.allows([self.layers.len() + 1])?;
        self.layers.push(read);
        Ok(())
    }
}

/// As Tiled bounds an infinite map: by whole chunks of 16 cells.
fn used_cells(layers: &[MapLayer]) -> Option<[IVec2; 2]> {
    let runs = layers.iter().flat_map(|layer| match &layer.content {
        LayerContent::Tiles { runs, .. } => runs.as_slice(),
        _ => &[],
    });
    let spans = runs.map(|(start, cells)| [*start, start + IVec2::new(cells.len() as i32, 1)]);
    let [low, high] = spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
    Some([low & !15, (high + 15) & !15])
}
