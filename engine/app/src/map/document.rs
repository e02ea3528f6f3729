//! Writes a map out as the level that it stands for: an entity for the map, each layer and each object.

use std::collections::{HashMap, HashSet};

use glam::{Affine2, UVec2, Vec2};
use linefill_ecs::Reflect;
use linefill_ecs::reflect::Value;
use linefill_import::{
    LayerContent, MapLayer, MapProperties, MapProperty, ObjectForm, PlacedObject, PlacedTile,
    TileMap,
};
use linefill_sim::{Angle, Colliders2, Position2};

use super::collision::Solids;
use super::entry::{Entry, Meanings};
use super::layer::Runs;
use super::looks::{Looks, UP};
use super::pieces::{Cutter, Piece};
use super::{MapArea, MapObject, Tile, TileLayer, flag, pixels_per_unit};
use crate::Sprite;
use crate::assets::ForLevels;

/// A level, and what a person would call each of its entities.
pub(crate) struct Document {
    pub level: Value,
    pub places: Vec<String>,
}

struct Writer<'a, 'b> {
    map: &'a TileMap,
    /// World units for each pixel.
    unit: f32,
    looks: Looks<'a, 'b>,
    cutter: Cutter,
    meanings: Meanings<'a>,
    /// The names that a level gives an entity's parts.
    keys: Vec<&'static str>,
    names: HashSet<String>,
    entities: Vec<Value>,
    places: Vec<String>,
}

pub(crate) fn document(map: &TileMap, files: &mut ForLevels) -> Result<Document, String> {
    let per_unit = pixels_per_unit(map)?;
    let (keys, resources) =
        ([&files.components[..], &["prefab"]].concat(), files.resources.clone());
    let (unit, (names, entities, places)) = (1.0 / per_unit, Default::default());
    let (looks, meanings) =
        (Looks::new(files, map, unit), Meanings { map: &map.path, objects: HashMap::new() });
    let mut writer =
        Writer { map, unit, looks, cutter: Cutter::new(), meanings, keys, names, entities, places };

    // Objects are named first, so that they keep any name that they share with a layer.
    let mut object_names = writer.name_objects().into_iter();
    let (mut entry, mut settings) = (Entry::default(), Entry::default());
    let [first, last] = map.bounds.map(|cell| cell.as_vec2() * writer.cell() * UP);
    let corners = [first.min(last), first.max(last)];
    entry.add(MapArea { corners, pixels_per_unit: per_unit, background: map.background });
    writer.meanings.fill_types(&mut settings, &map.properties, &resources)?;
    let name = writer.unique("map", 0);
    writer.finish(entry, Some(name), "", &map.properties, "the map".into())?;

    let has_objects = |layer: &MapLayer| matches!(layer.content, LayerContent::Objects(_));
    let ground = map.layers.iter().position(has_objects).unwrap_or(map.layers.len());
    for (at, layer) in map.layers.iter().enumerate() {
        let depth = match layer.properties.get("sprite_layer") {
            Some(&MapProperty::Number(number)) => number as i8,
            _ => (at as f64 - ground as f64) as i8,
        };
        let place = format!("layer {:?}", layer.name);
        let entry = writer.layer(layer, depth).map_err(|cause| format!("{place}: {cause}"))?;
        let name = (!layer.name.is_empty()).then(|| writer.unique(&layer.name, at as u32));
        writer.finish(entry, name, &layer.class, &layer.properties, place.clone())?;
        for (object, name) in objects(layer).iter().zip(&mut object_names) {
            let place = format!("{place}: object {}", object.id);
            let entry =
                writer.object(object, layer, depth).map_err(|cause| format!("{place}: {cause}"))?;
            writer.finish(entry, name, &object.class, &object.properties, place)?;
        }
    }
    let mut level = Entry::default();
    level.set("format", Value::Integer(1)).set("resources", Value::Map(settings.0));
    level.set("entities", Value::List(writer.entities));
    Ok(Document { level: Value::Map(level.0), places: writer.places })
}

fn objects(layer: &MapLayer) -> &[PlacedObject] {
    if let LayerContent::Objects(objects) = &layer.content { objects } else { &[] }
}

/// A sprite as its layer shows it.
fn shaded(sprite: Sprite, layer: &MapLayer, opacity: f32, depth: i8) -> Sprite {
    let [red, green, blue, alpha] = layer.tint;
    let tint = [red, green, blue, alpha * opacity].map(|share| (share * 255.0).round() as u8);
    sprite
        .with_tint(tint)
        .with_layer(depth)
        .with_translucent(sprite.is_translucent() || tint[3] < 255)
}

impl Writer<'_, '_> {
    fn cell(&self) -> Vec2 {
        UVec2::from(self.map.cell).as_vec2() * self.unit
    }

    /// Names those that have a name or that a property refers to.
    fn name_objects(&mut self) -> Vec<Option<String>> {
        let (map, all) = (self.map, self.map.layers.iter().flat_map(objects));
        let properties = (map.layers.iter().map(|layer| &layer.properties))
            .chain(all.clone().map(|object| &object.properties))
            .chain([&map.properties]);
        let targets: HashSet<_> = (properties.flat_map(MapProperties::values))
            .filter_map(|value| if let MapProperty::Object(id) = value { Some(*id) } else { None })
            .collect();
        let name = |object: &PlacedObject| {
            let name = match object.name.as_str() {
                "" if !targets.contains(&object.id) => return None,
                "" => self.unique(&format!("object {}", object.id), object.id),
                name => self.unique(name, object.id),
            };
            self.meanings.objects.insert(object.id, name.clone());
            Some(name)
        };
        all.map(name).collect()
    }

    fn unique(&mut self, wanted: &str, number: u32) -> String {
        let last_resorts = (self.names.len()..).map(|count| format!("{wanted} {number} {count}"));
        let mut choices =
            [wanted.into(), format!("{wanted} {number}")].into_iter().chain(last_resorts);
        choices.find(|name: &String| self.names.insert(name.clone())).unwrap_or_default()
    }

    fn finish(
        &mut self,
        mut entry: Entry,
        name: Option<String>,
        class: &str,
        properties: &MapProperties,
        place: String,
    ) -> Result<(), String> {
        entry.set("name", name.to_value());
        if !class.is_empty() {
            entry.set("tags", Value::Text(class.into()));
        }
        self.meanings.fill_rest(&mut entry, properties, &self.keys);
        let filled = self.meanings.fill_types(&mut entry, properties, &self.keys);
        filled.map_err(|cause| format!("{place}: {cause}"))?;
        self.entities.push(Value::Map(entry.0));
        self.places.push(place);
        Ok(())
    }

    /// A layer with nothing on it.
    fn blank(&self, layer: &MapLayer) -> TileLayer {
        let map = self.map;
        TileLayer {
            cell: self.cell(),
            visible: layer.visible,
            parallax: layer.parallax,
            parallax_origin: -map.parallax_origin * UP * self.unit,
            reversed: (map.reversed.x, map.reversed.y),
            ..TileLayer::default()
        }
    }

    fn layer(&mut self, layer: &MapLayer, depth: i8) -> Result<Entry, String> {
        let (mut entry, mut shown) = (Entry::default(), self.blank(layer));
        match &layer.content {
            LayerContent::Tiles { tiles, runs } => {
                let mut solids = Vec::new();
                for &placed in tiles {
                    let (tile, pieces) = self.tile(placed, layer, depth)?;
                    shown.tiles.push(tile);
                    solids.push(pieces);
                }
                shown.runs = Runs(runs.as_slice().into());
                let solids =
                    Solids { cell: shown.cell, slack: self.unit / 2.0, runs, tiles: &solids };
                let colliders = solids.colliders(&mut self.cutter)?;
                add_colliders(&mut entry, colliders, flag(&layer.properties, "trigger"));
            }
            LayerContent::Picture { picture: Some(picture), repeat } => {
                let image = self.looks.picture(picture)?;
                (shown.cell, shown.repeat) = (image.size * self.unit, (repeat.x, repeat.y));
                let sprite = shaded(image.sprite(shown.cell), layer, 1.0, depth);
                shown.tiles.push(Tile { sprite, offset: shown.cell * UP / 2.0, ..Tile::default() });
                shown.runs = Runs::one();
            }
            _ => return Ok(entry),
        }
        entry.add(Position2(layer.offset * UP * self.unit)).add(shown);
        Ok(entry)
    }

    /// How a tile looks on a layer, and its pieces, both from a cell's top left corner.
    fn tile(
        &mut self,
        placed: PlacedTile,
        layer: &MapLayer,
        depth: i8,
    ) -> Result<(Tile, Vec<Piece>), String> {
        let missing = || format!("there is no tileset {}", placed.tileset);
        let set = self.map.tilesets.get(placed.tileset).ok_or_else(missing)?;
        let size = if set.fills_cells { UVec2::from(self.map.cell).as_vec2() } else { Vec2::ZERO };
        let (look, details) = (self.looks.tile(placed, size)?, set.tiles.get(&placed.id));
        let bottom_left = Vec2::new(0.0, -self.cell().y);

        let own = |name| details.and_then(|it| flag(&it.properties, name));
        let shared = |name| flag(&layer.properties, name);
        let one_way = own("one_way").or(shared("one_way")) == Some(true);
        let shapes = details.map_or(&[][..], |it| &it.shapes);
        let implied = !shapes.is_empty() || one_way || shared("trigger") == Some(true);
        let collides = shared("collides") != Some(false)
            && own("collides").or(shared("collides")).unwrap_or(implied);
        let pieces = match (collides, shapes) {
            (false, _) => Vec::new(),
            (true, []) => vec![Piece::Box([bottom_left, self.cell().with_y(0.0)], one_way)],
            (true, _) => (self.cutter.of_tile(
                shapes,
                Affine2::from_translation(bottom_left) * look.to_box(),
                one_way,
            ))
            .map_err(|cause| format!("tile {} of {:?}: {cause}", placed.id, set.name))?,
        };
        let tile = Tile {
            id: placed.id,
            class: details.map(|it| it.class.clone()).unwrap_or_default(),
            sprite: shaded(look.sprite, layer, 1.0, depth),
            offset: bottom_left + look.center,
            angle: look.angle,
            animation: look.animation,
            properties: self.meanings.plain(details.into_iter().flat_map(|it| &it.properties)),
        };
        Ok((tile, pieces))
    }

    fn object(
        &mut self,
        object: &PlacedObject,
        layer: &MapLayer,
        depth: i8,
    ) -> Result<Entry, String> {
        let (mut entry, scale) = (Entry::default(), UP * self.unit);
        let is = |name| flag(&object.properties, name).or(flag(&layer.properties, name));
        let (trigger, one_way) = (is("trigger"), is("one_way") == Some(true));
        let collides = is("collides").unwrap_or(one_way) || trigger == Some(true);
        let mut kept = MapObject {
            id: object.id,
            name: object.name.clone(),
            class: object.class.clone(),
            layer: layer.name.clone(),
            size: object.size * self.unit,
            ..MapObject::default()
        };
        let turn = -object.rotation.to_radians();
        let (mut center, mut angle, mut pieces) = (object.size / 2.0 * scale, 0.0, Vec::new());
        match &object.form {
            ObjectForm::Polygon(points) | ObjectForm::Polyline(points) => {
                (center, kept.points) =
                    (Vec2::ZERO, points.iter().map(|point| point * scale).collect());
            }
            ObjectForm::Point => center = Vec2::ZERO,
            ObjectForm::Text(text) => kept.text.clone_from(text),
            &ObjectForm::Tile(tile) => {
                let missing = || format!("there is no tileset {}", tile.tileset);
                let set = self.map.tilesets.get(tile.tileset).ok_or_else(missing)?;
                let look = self.looks.tile(tile, object.size)?;
                let anchor = Vec2::new(set.alignment.x, 1.0 - set.alignment.y) * look.size;
                (center, angle, kept.size) = (look.center - anchor, look.angle, look.size);
                let half = look.sprite.size() / 2.0;
                pieces = match set.tiles.get(&tile.id).map_or(&[][..], |it| &it.shapes) {
                    _ if !collides => Vec::new(),
                    [] => vec![Piece::Box([-half, half], one_way)],
                    shapes => self.cutter.of_tile(shapes, look.to_sprite, one_way)?,
                };
                let (sprite, animation) =
                    (shaded(look.sprite, layer, object.opacity, depth), look.animation);
                match layer.visible && object.opacity > 0.0 {
                    false => {}
                    true if layer.parallax == Vec2::ONE => {
                        entry.add(sprite);
                        animation.into_iter().for_each(|book| _ = entry.add(book));
                    }
                    // Only a tile layer is moved by the view.
                    true => {
                        let tile = Tile {
                            id: tile.id,
                            sprite,
                            angle: turn + angle,
                            animation,
                            ..Tile::default()
                        };
                        entry.add(TileLayer {
                            tiles: vec![tile],
                            runs: Runs::one(),
                            ..self.blank(layer)
                        });
                    }
                }
            }
            _ => {}
        }
        if collides {
            let to_entity = Affine2::from_translation(-center) * Affine2::from_scale(scale);
            pieces.extend(self.cutter.of_shape(object, to_entity, one_way)?);
        }
        add_colliders(&mut entry, pieces.into_iter().map(Piece::collider).collect(), trigger);
        let position =
            (object.position + layer.offset) * scale + Vec2::from_angle(turn).rotate(center);
        entry.add(Position2(position)).add(kept);
        if turn + angle != 0.0 {
            entry.add(Angle(turn + angle));
        }
        Ok(entry)
    }
}

fn add_colliders(entry: &mut Entry, mut all: Vec<linefill_sim::Collider2>, trigger: Option<bool>) {
    all.iter_mut().for_each(|collider| collider.trigger = trigger == Some(true));
    if !all.is_empty() {
        entry.add(Colliders2(all));
    }
}
