//! `inspect` and `export` for Tiled maps.

use std::fmt::Write;
use std::path::Path;

use linefill::Options;
use linefill_import::{LayerContent, MapLayer, TileMap, Tileset};
use serde_json::{Value, json};

use crate::Outcome;

/// It is read as a level too, so that whatever would stop it from running is found.
pub fn inspect(file: &Path, as_json: bool) -> Outcome {
    let mut app = linefill_demos::sandbox(Options::default())?;
    let (map, level) = (app.assets().tile_map(file)?, app.describe_level(file)?);
    let TileMap { bounds: [first, last], cell: [across, down], infinite, .. } = map;
    let size = last - first;
    if as_json {
        let facts = json!({
            "kind": "map", "width": size.x, "height": size.y, "first_cell": first.to_array(),
            "cell": map.cell, "infinite": infinite,
            "tilesets": map.tilesets.iter().map(tileset_facts).collect::<Value>(),
            "layers": map.layers.iter().map(layer_facts).collect::<Value>(),
            "properties": map.properties.keys().collect::<Vec<_>>(),
            "entities": level.entities, "components": level.components, "tags": level.tags,
            "refusals": level.refusals,
        });
        return Ok(serde_json::to_string_pretty(&facts)? + "\n");
    }
    let mut text = format!("map, {} x {} cells of {across} x {down}", size.x, size.y);
    if infinite {
        write!(text, ", infinite, from {},{}", first.x, first.y)?;
    }
    let mut line = |label: &str, name: &str, rest: &str| {
        let name = linefill::printable(name);
        text += format!("\n  {label:<12} {name:<24} {rest}").trim_end();
    };
    for set in &map.tilesets {
        let [width, height] = set.cells.size;
        let from = |path: &Path| format!("{width} x {height} from {}", path.display());
        let collection = || format!("{} pictures", set.tiles.len());
        line(
            "tileset",
            &set.name,
            &set.picture.as_ref().map_or_else(collection, |it| from(&it.path)),
        );
    }
    for layer in &map.layers {
        let (kind, count) = contents(layer);
        let hidden = if layer.visible { "" } else { ", hidden" };
        line("layer", &layer.name, &format!("{kind}: {count}{hidden}"));
    }
    map.properties.keys().for_each(|name| line("property", name, ""));
    line("entities", &level.entities.to_string(), "");
    level.components.iter().for_each(|(name, count)| line("component", name, &count.to_string()));
    level.tags.iter().for_each(|(name, count)| line("tag", name, &count.to_string()));
    level.refusals.iter().for_each(|refusal| line("refused", refusal, ""));
    Ok(text + "\n")
}

fn contents(layer: &MapLayer) -> (&'static str, usize) {
    match &layer.content {
        LayerContent::Tiles { runs, .. } => {
            ("tiles", runs.iter().flat_map(|run| &run.1).filter(|&&cell| cell != 0).count())
        }
        LayerContent::Objects(objects) => ("objects", objects.len()),
        LayerContent::Picture { picture, .. } => ("image", picture.iter().len()),
    }
}

fn layer_facts(layer: &MapLayer) -> Value {
    let (kind, count) = contents(layer);
    json!({
        "name": layer.name, "kind": kind, "count": count, "visible": layer.visible,
        "offset": layer.offset.to_array(), "parallax": layer.parallax.to_array(),
        "tint": layer.tint.map(|share| (share * 255.0).round() as u8),
    })
}

fn tileset_facts(set: &Tileset) -> Value {
    json!({
        "name": set.name, "tile": set.cells.size,
        "picture": set.picture.as_ref().map(|picture| picture.path.display().to_string()),
        "animated": set.tiles.values().filter(|tile| !tile.animation.is_empty()).count(),
    })
}

#[cfg(feature = "client")]
pub fn export(file: &Path, out: &Path, tiles_only: bool) -> Outcome {
    let mut app = linefill_demos::sandbox(Options::default())?;
    let mut map = app.assets().tile_map(file)?;
    crate::sheets::protect(out, map.pictures())?;
    for layer in &mut map.layers {
        // Objects stay, since properties may refer to them.
        layer.visible &= !tiles_only || matches!(layer.content, LayerContent::Tiles { .. });
    }
    linefill_import::save_png(out, &app.draw_map(&map)?)?;
    Ok(String::new())
}

#[cfg(not(feature = "client"))]
pub fn export(_: &Path, _: &Path, _: bool) -> Outcome {
    Err("this build cannot draw a map".into())
}
