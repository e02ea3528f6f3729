//! Tiled maps as data and as entities. `map_pictures` has how they look.

use std::path::PathBuf;

use linefill::glam::IVec2;
use linefill::{MapArea, MapObject, Properties, Property, TileLayer};
use linefill_import::{LayerContent, MapProperty};
use serde_json::json;

use crate::sheets::speckled;
use crate::*;

/// A map of 16-pixel cells. Its tileset has four tiles, of which `tiles` says more.
pub fn map(folder: &Folder, [width, height]: [u32; 2], tiles: &str, layers: &str) -> PathBuf {
    speckled(32, 32).save(folder.path("art/tiles.png")).unwrap();
    let set = r#"<tileset name="set" tilewidth="16" tileheight="16"><image source="tiles.png"/>"#;
    folder.write("art/set.tsx", format!("{set}{tiles}</tileset>"));
    let text = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
        <map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="art/set.tsx"/>{layers}</map>"#
    );
    folder.write("map.tmx", text)
}

pub fn layer(attributes: &str, [width, height]: [u32; 2], cells: &str) -> String {
    let data = format!(r#"<data encoding="csv">{cells}</data>"#);
    format!(r#"<layer {attributes} width="{width}" height="{height}">{data}</layer>"#)
}

fn property(name: &str, kind: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="{kind}" value='{value}'/></properties>"#)
}

/// The packed forms come from Python's `zlib` and `gzip`, and the `zstd` program.
#[test]
fn every_encoding_gives_the_same_cells_in_xml_and_in_json() {
    let (folder, cells) = (Folder::new(), [1, 0, 3, 0x8000_0002_u32, 0, 0x2000_0004]);
    let packed = [
        ("", "AQAAAAAAAAADAAAAAgAAgAAAAAAEAAAg"),
        ("zlib", "eJxjZIAAZiBmYmBoALFZGBgUAAUoAKs="),
        ("gzip", "H4sIAAAAAAACA2NkgABmIGZiYGgAsVkYGBQAujJONRgAAAA="),
        ("zstd", "KLUv/QRYwQAAAQAAAAAAAAADAAAAAgAAgAAAAAAEAAAgpx/37A=="),
    ];
    let mut xml = vec![
        format!("<data>{}</data>", cells.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat()),
        "<data encoding='csv'>\r\n1,0,3,\r\n2147483650,0,536870916\r\n</data>".into(),
    ];
    let mut objects = vec![json!({"data": cells})];
    for (compression, data) in packed {
        xml.push(format!("<data encoding='base64' compression='{compression}'>\n {data}\n</data>"));
        objects.push(json!({"encoding": "base64", "compression": compression, "data": data}));
    }
    let check = |path: PathBuf| {
        let map = app().assets().tile_map(path).unwrap();
        let LayerContent::Tiles { tiles, runs } = &map.layers[0].content else { panic!() };
        let rows = [(IVec2::ZERO, vec![1, 0, 2]), (IVec2::Y, vec![3, 0, 4])];
        let tiles: Vec<_> = tiles.iter().map(|it| (it.id, it.mirrored.x, it.transposed)).collect();
        let wanted = [(0, false, false), (2, false, false), (1, true, false), (3, false, true)];
        assert_eq!((&runs[..], &tiles[..]), (&rows[..], &wanted[..]));
    };
    for data in xml {
        check(map(&folder, [3, 2], "", &format!("<layer width='3' height='2'>{data}</layer>")));
    }
    for mut layer in objects {
        (layer["type"], layer["width"], layer["height"]) = ("tilelayer".into(), 3.into(), 2.into());
        let file = json!({"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16,
            "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "art\\set.tsx"}], "layers": [layer]});
        check(folder.write("map.json", format!("\u{feff}{file}")));
    }
}

#[test]
fn a_layer_takes_on_what_its_groups_say() {
    let (folder, inner) = (Folder::new(), r#"offsetx="3" opacity="0.5" parallaxx="0.5""#);
    let layers = format!(
        r##"<group offsetx="10" offsety="-4" tintcolor="#80ff0000" parallaxx="0.5">{}
        <group visible="0">{}</group></group>"##,
        property("floor", "int", "2"),
        layer(inner, [1, 1], "1"),
    );
    let layer = &app().assets().tile_map(map(&folder, [1, 1], "", &layers)).unwrap().layers[0];
    assert_eq!((layer.offset, layer.parallax), (Vec2::new(13.0, -4.0), Vec2::new(0.25, 1.0)));
    assert_eq!((layer.tint, layer.visible), ([1.0, 0.0, 0.0, 64.0 / 255.0], false));
    assert_eq!(layer.properties["floor"], MapProperty::Number(2.0));
}

#[test]
fn objects_become_entities_with_their_properties_and_components() {
    let (folder, mut app) = (Folder::new(), app());
    folder.write(
        "art/chest.tx",
        r#"<template><tileset firstgid="5" source="set.tsx"/>
        <object type="chest" gid="6" width="32" height="16"><properties>
        <property name="gold" type="int" value="5"/><property name="key" value="brass"/>
        </properties></object></template>"#,
    );
    let objects = r##"<properties><property name="Goal.laps" type="int" value="3"/></properties>
        <objectgroup name="things" offsetx="16">
        <object id="1" name="guard" class="foe" x="16" y="32" width="32" height="16" rotation="90">
          <properties>
            <property name="Guard" type="class"><properties>
              <property name="health" type="int" value="4"/><property name="boss" type="object" value="2"/>
            </properties></property>
            <property name="Velocity2" value="[1, 2]"/>
            <property name="cloak" type="color" value="#80102030"/>
            <property name="loves" type="object" value="3"/>
          </properties>
        </object>
        <object id="2" x="0" y="8"><polyline points="0,0 32,16"/></object>
        <object id="3" name="box" template="art/chest.tx" x="0" y="64">
          <properties><property name="gold" type="int" value="9"/></properties>
        </object></objectgroup>"##;
    let tile = format!("<tile id='1'>{}</tile>", property("heavy", "bool", "true"));
    app.switch_level(map(&folder, [4, 5], &tile, objects)).unwrap();
    let [area, guard, chest] = ["map", "guard", "box"].map(|name| named(&mut app, name));
    let world = app.world();
    assert_eq!(world.get::<MapArea>(area).unwrap().corners, [Vec2::Y * -5.0, Vec2::X * 4.0]);
    assert_eq!(world.resource::<Goal>().laps, 3);

    // Turned a quarter clockwise about (32, 32), it covers 16 to 32 across and 32 to 64 down.
    assert!(world.get::<Position2>(guard).unwrap().0.abs_diff_eq(Vec2::new(1.5, -3.0), 1e-6));
    assert_eq!(world.get::<Velocity2>(guard).unwrap().0, Vec2::new(1.0, 2.0));
    let Guard { health, speed, boss, .. } = *world.get::<Guard>(guard).unwrap();
    assert_eq!((health, speed), (4, 1.5));
    let route = world.get::<MapObject>(boss.unwrap()).unwrap();
    assert_eq!((route.id, &route.points[..]), (2, &[Vec2::ZERO, Vec2::new(2.0, -1.0)][..]));
    let kept = world.get::<Properties>(guard).unwrap();
    assert_eq!(kept.get("cloak"), Some(&Property::Color([16, 32, 48, 128])));
    assert_eq!((kept.entity("loves"), kept.iter().count()), (Some(chest), 2));
    assert!(world.names().has_tag(guard, "foe") && world.names().has_tag(chest, "chest"));

    // A tile object stands on its bottom left corner.
    assert_eq!(world.get::<Position2>(chest).unwrap().0, Vec2::new(2.0, -3.5));
    assert_eq!(world.get::<Sprite>(chest).unwrap().size(), Vec2::new(2.0, 1.0));
    let kept = world.get::<Properties>(chest).unwrap();
    assert_eq!((kept.number("gold"), kept.text("key")), (Some(9.0), Some("brass")));
    assert!(kept.is("heavy"));
}

/// Tile 1 is solid, 2 is a lower half, 3 a slope with a notch, and 4 one-way.
fn solid_tiles() -> String {
    let shape = |shape| format!("<objectgroup>{shape}</objectgroup>");
    let tiles = [
        property("collides", "bool", "true"),
        shape(r#"<object id="1" x="0" y="8.2" width="16" height="7.8"/>"#),
        shape(r#"<object id="1" y="16"><polygon points="0,0 8,-4 16,-16 16,0"/></object>"#),
        property("one_way", "bool", "true"),
    ];
    let tile = |(id, inner)| format!("<tile id='{id}'>{inner}</tile>");
    tiles.into_iter().enumerate().map(tile).collect()
}

#[test]
fn tiles_collide_in_the_shapes_that_were_drawn_on_them() {
    let (folder, mut app) = (Folder::new(), app());
    let cells = format!("1,0,2,{},3,{},4", 0x4000_0002, 0x8000_0003_u32);
    let wall = format!(
        r#"<objectgroup>{}<object id="1" x="112" y="8" width="16" height="16"><ellipse/></object></objectgroup>"#,
        property("collides", "bool", "true")
    );
    let layers = layer("offsety='16'", [7, 1], &cells) + &wall;
    app.switch_level(map(&folder, [8, 2], &solid_tiles(), &layers)).unwrap();
    app.advance(1).unwrap();
    let physics = app.world().resource::<Physics2>();
    let ray = |x, y, way| physics.cast_ray(Vec2::new(x, y), Vec2::Y * way, 9.0, Filter::default());
    let tops = [
        (0.5, Some(1.0)),
        (1.5, None),
        (2.5, Some(1.5)),
        (3.5, Some(1.0)),
        (4.25, Some(1.875)),
        (4.75, Some(1.375)),
        (5.25, Some(1.375)),
        (6.5, Some(1.0)),
        (7.5, Some(0.5)),
    ];
    for (x, top) in tops {
        let found = ray(x, 0.0, -1.0).map(|hit| (hit.distance * 1e3).round() / 1e3);
        assert_eq!(found, top, "at {x}");
    }
    assert_eq!(ray(3.5, -3.0, 1.0).map(|hit| hit.distance), Some(1.5));
    assert_eq!(ray(6.5, -3.0, 1.0), None);
}

#[test]
fn a_character_from_an_object_runs_over_200_tiles_without_a_hop() {
    let (folder, mut app) = (Folder::new(), app());
    let hero = property("Character2", "string", r#"{"walk": [1, 0]}"#);
    let layers = layer("name='floor' offsety='32'", [200, 1], &["2"; 200].join(","))
        + &format!(
            "<objectgroup><object id='1' name='hero' x='16' y='20'>{hero}<point/></object></objectgroup>"
        );
    app.switch_level(map(&folder, [200, 3], &solid_tiles(), &layers)).unwrap();
    let [hero, floor] = ["hero", "floor"].map(|name| named(&mut app, name));
    app.advance(60).unwrap();
    let place = |app: &mut App| app.world().get::<Position2>(hero).unwrap().0;
    let mut last = place(&mut app);
    while last.x < 198.0 {
        app.advance(1).unwrap();
        let (now, character) = (place(&mut app), app.world().get::<Character2>(hero).unwrap());
        assert_eq!(character.ground(), Some(floor));
        assert!((now - last).abs_diff_eq(Vec2::X * character.gait.speed / 60.0, 1e-3), "at {now}");
        last = now;
    }
}

#[test]
fn an_infinite_map_is_looked_up_by_negative_cells_and_outlives_a_save_and_an_export() {
    let (folder, mut first) = (Folder::new(), app());
    let chunks = r#"<layer name="ground"><data encoding="csv">
        <chunk x="-16" y="-32" width="2" height="1">0,2</chunk>
        <chunk x="0" y="-32" width="1" height="2">1,4</chunk></data></layer>"#;
    let tiles = r#"<tile id="1" type="water"><animation><frame tileid="2" duration="50"/></animation></tile>"#;
    map(&folder, [9, 9], tiles, chunks);
    let path = folder.write("map.tmx", folder.read("map.tmx").replace("<map", "<map infinite='1'"));
    first.switch_level(path).unwrap();
    first.save(folder.path("save.json")).unwrap();
    first.save_level(folder.path("level.json")).unwrap();
    let (mut resumed, mut exported) = (app(), app());
    resumed.resume(folder.path("save.json")).unwrap();
    exported.switch_level(folder.path("level.json")).unwrap();
    assert_eq!(resumed.world().hash(), first.world().hash());
    for app in [&mut first, &mut resumed, &mut exported] {
        let ground = named(app, "ground");
        let layer = app.world().get::<TileLayer>(ground).unwrap();
        let all: Vec<_> = layer.iter().map(|(cell, tile)| (cell.x, cell.y, tile.id)).collect();
        assert_eq!(all, [(-15, -32, 1), (0, -32, 0), (0, -31, 3)]);
        let cell = layer.cell_at(Vec2::new(-14.1, 31.9));
        assert_eq!(layer.center_of(cell), Vec2::new(-14.5, 31.5));
        assert_eq!(layer.get(cell).unwrap().class, "water");
        assert_eq!([layer.get(cell + IVec2::X), layer.get(cell - IVec2::X)], [None; 2]);
    }
}

#[test]
fn a_bad_map_is_refused_with_the_place_and_changes_nothing() {
    let (folder, mut app) = (Folder::new(), app());
    let object = |inner: &str| {
        format!("<objectgroup name='o'><object id='7'>{inner}</object></objectgroup>")
    };
    let packed =
        |data| format!("<layer width='1' height='1'><data encoding='base64' {data}</data></layer>");
    let bomb = "compression='zlib'>eNrtwTEBAAAAwqD1T+1lC6AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIAbnEAAAQ==";
    let knot =
        property("collides", "bool", "true") + "<polygon points='0,0 64,0 0,64 32,-32 64,64'/>";
    let cases = [
        (layer("name='a'", [2, 1], "1"), r#"layer "a": expected 2 by 1 cells, found 1"#),
        (layer("name='a'", [2, 1], "1,x"), r#"data[1]: expected a tile's number, found "x""#),
        (layer("name='a'", [2, 1], "1,9"), r#"layer "a": the tileset "set" has no tile 8"#),
        (layer("", [1 << 20, 1 << 20], "1"), "cells are over the limit of 16777216"),
        (layer("mode='multiply'", [1, 1], "1"), r#"mode: expected normal, found "multiply""#),
        (layer("opacity='0,5'", [1, 1], "1"), r#"opacity: expected a number, found "0,5""#),
        (packed(bomb), "expected 1 by 1 cells, found more"),
        (packed("compression='lzma'>AAAA"), "lzma"),
        (packed("compression='zstd'>AAAA"), "cannot decompress"),
        ("<group>".repeat(9999), "nested elements are over the limit"),
        ("<layer>".into(), "expected 'layer' tag"),
        ("<tileset firstgid='9' source='gone.tsx'/>".into(), "gone.tsx"),
        (
            "<tileset firstgid='9' source='map.tmx'/>".into(),
            r#"expected a Tiled tileset, found a "map""#,
        ),
        ("<imagelayer><image source='gone.png'/></imagelayer>".into(), "gone.png"),
        (
            object(&property("Guard.helth", "int", "1")),
            r#"layer "o": object 7: Guard: unknown field "helth""#,
        ),
        (
            object(&property("Aim", "object", "8")),
            r#"object 7: property "Aim": there is no object 8"#,
        ),
        (object(&knot), "object 7: the polygon crosses itself"),
    ];
    let before = app.world().hash();
    let mut refuse = |path: PathBuf, words: &str| {
        let error = app.switch_level(path).map(drop).expect_err(words).to_string();
        assert!(error.contains("map.tmx: ") && error.contains(words), "{error}");
        assert_eq!((app.assets().paths().count(), app.world().hash()), (0, before));
    };
    for (layers, words) in cases {
        refuse(map(&folder, [2, 1], "", &layers), words);
    }
    for other in ["isometric", "staggered", "hexagonal"] {
        map(&folder, [1, 1], "", "");
        let text = folder.read("map.tmx").replace("orthogonal", other);
        refuse(folder.write("map.tmx", text), &format!("{other} maps are not supported"));
    }
    let error = app.save_level(folder.path("map.tmx")).unwrap_err().to_string();
    assert!(error.contains("that file is a map"), "{error}");
}
