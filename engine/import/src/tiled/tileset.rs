//! Reads tilesets, and turns the numbers in cells into their tiles.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{BVec2, Vec2};
use serde_json::Value;

use super::fields::{self, Fields};
use super::{MapPicture, MapProperties, PlacedTile, Reader, TileDetails, Tileset, properties};
use crate::error::{Fault, Place, ensure, fault};
use crate::text::start;
use crate::{Cells, Cut};

const ALIGNMENTS: [(&str, [f32; 2]); 10] = [
    ("unspecified", [0.0, 1.0]),
    ("topleft", [0.0, 0.0]),
    ("top", [0.5, 0.0]),
    ("topright", [1.0, 0.0]),
    ("left", [0.0, 0.5]),
    ("center", [0.5, 0.5]),
    ("right", [1.0, 0.5]),
    ("bottomleft", [0.0, 1.0]),
    ("bottom", [0.5, 1.0]),
    ("bottomright", [1.0, 1.0]),
];

/// The tileset whose tiles start at each number, in one file.
#[derive(Default)]
pub(super) struct FirstIds(BTreeMap<u32, usize>);

impl FirstIds {
    /// The top three bits are flips, and the fourth is for hexagons.
    pub fn tile(&self, cell: u32) -> Result<Option<PlacedTile>, Fault> {
        let (number, bit) = (cell & 0x0fff_ffff, |at: u32| cell >> at & 1 != 0);
        if number == 0 {
            return Ok(None);
        }
        let found = self.0.range(..=number).next_back();
        let (first, &tileset) = found.ok_or_else(|| fault!("no tileset has tile {number}"))?;
        let (transposed, mirrored) = (bit(29), BVec2::new(bit(31), bit(30)));
        Ok(Some(PlacedTile { tileset, id: number - first, transposed, mirrored }))
    }
}

impl Reader<'_> {
    pub(super) fn first_ids(&mut self, file: &Path, listed: &[Value]) -> Result<FirstIds, Fault> {
        let mut one = |entry| {
            let entry = Fields::of(entry)?;
            Ok::<_, Fault>((entry.whole("firstgid")?, self.tileset_in_or_by(file, entry)?))
        };
        let all = listed
            .iter()
            .enumerate()
            .map(|(at, entry)| one(entry).at(format_args!("tilesets[{at}]")));
        all.collect::<Result<_, _>>().map(FirstIds)
    }

    /// About how many bytes of a tile's details each use of it copies.
    pub(super) fn weight_of(&self, tile: PlacedTile) -> usize {
        let details = self.tilesets[tile.tileset].tiles.get(&tile.id);
        512 + details.map_or(0, |it| {
            it.class.len() + it.animation.len() * 256 + properties::weight(&it.properties)
        })
    }

    fn tileset_in_or_by(&mut self, file: &Path, entry: Fields) -> Result<usize, Fault> {
        let tileset = match entry.text("source")? {
            "" => self.tileset(file, entry)?,
            typed => {
                let path = self.files.locate(file, typed);
                if let Some(&known) = self.tileset_files.get(&path) {
                    return Ok(known);
                }
                let tree = self.open(&path, "tileset").at(path.display())?;
                let tileset = self.tileset(&path, Fields::of(&tree)?).at(path.display())?;
                self.tileset_files.insert(path, self.tilesets.len());
                tileset
            }
        };
        self.tilesets.push(tileset);
        Ok(self.tilesets.len() - 1)
    }

    fn tileset(&mut self, file: &Path, set: Fields) -> Result<Tileset, Fault> {
        let size = [set.whole("tilewidth")?, set.whole("tileheight")?];
        let picture = self.picture(file, set)?;
        ensure!(
            picture.is_none() || !size.contains(&0),
            "expected a tilewidth and a tileheight above 0"
        );
        let offset = set.optional("tileoffset", |it| Fields::of(it)?.pair(["x", "y"], 0.0))?;

        // Before Tiled 1.2, tiles and their properties were two objects with ids for keys.
        let (blank, mut listed) = (Value::Object(Default::default()), BTreeMap::new());
        let by_key = |key| set.get(key).and_then(Value::as_object).into_iter().flatten();
        for (id, tile) in
            by_key("tileproperties").map(|(id, _)| (id, &blank)).chain(by_key("tiles"))
        {
            listed.insert(fields::whole(&id.as_str().into()).at("tiles")?, tile);
        }
        for tile in set.get("tiles").and_then(Value::as_array).into_iter().flatten() {
            listed.insert(Fields::of(tile).and_then(|tile| tile.whole("id")).at("tiles")?, tile);
        }
        let tile = |(id, tile): (u32, &Value)| {
            let older = &set.own["tileproperties"][id.to_string()];
            Ok((id, self.tile(file, tile, older).at(format_args!("tile {id}"))?))
        };
        Ok(Tileset {
            name: set.text("name")?.into(),
            picture,
            cells: Cells::new(size, set.whole_or_zero("margin")?, set.whole_or_zero("spacing")?),
            offset: offset.unwrap_or(Vec2::ZERO),
            alignment: set.choice("objectalignment", &ALIGNMENTS)?.into(),
            fills_cells: set.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_aspect: set
                .choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            tiles: listed.into_iter().map(tile).collect::<Result<_, Fault>>()?,
        })
    }

    fn tile(&mut self, file: &Path, tile: &Value, older: &Value) -> Result<TileDetails, Fault> {
        let tile = Fields::of(tile)?;
        let mut picture = self.picture(file, tile)?;
        let size = [tile.whole_or_zero("width")?, tile.whole_or_zero("height")?];
        if let Some(picture) = picture.as_mut().filter(|_| !size.contains(&0)) {
            picture.part =
                Some(Cut::new([tile.whole_or_zero("x")?, tile.whole_or_zero("y")?], size));
        }
        let frame = |frame| {
            let frame = Fields::of(frame)?;
            Ok::<_, Fault>((frame.whole("tileid")?, frame.whole("duration")? as f32 / 1000.0))
        };
        let shapes =
            tile.optional("objectgroup", |group| self.objects(file, Fields::of(group)?, None))?;
        Ok(TileDetails {
            class: tile.class()?.into(),
            picture,
            animation: tile
                .list("animation")?
                .iter()
                .map(frame)
                .collect::<Result<_, _>>()
                .at("animation")?,
            shapes: shapes.unwrap_or_default(),
            properties: self.properties(
                file,
                tile.get("properties").unwrap_or(older),
                &MapProperties::new(),
            )?,
        })
    }

    pub(super) fn picture(&self, file: &Path, owner: Fields) -> Result<Option<MapPicture>, Fault> {
        let clear_color =
            owner.optional("transparentcolor", fields::color)?.map(|[color @ .., _]| color);
        match owner.text("image")? {
            "" => Ok(None),
            typed if typed.starts_with("data:") => {
                Err(fault!("image: expected a file's path, found {:?}", start(typed)))
            }
            typed => Ok(Some(MapPicture {
                path: self.files.locate(file, typed),
                part: None,
                clear_color,
            })),
        }
    }
}
