//! How maps look, against pictures that are put together on the CPU.
#![cfg(feature = "client")]

use std::path::Path;

use image::{Rgba, RgbaImage, imageops};

use crate::maps::{layer, map};
use crate::sheets::speckled;
use crate::*;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
const GREY: [u8; 4] = [128, 128, 128, 255];
const WHITE: [u8; 4] = [255; 4];

fn drawn(path: &Path) -> RgbaImage {
    let mut app = app();
    let map = app.assets().tile_map(path).unwrap();
    let image = app.draw_map(&map).unwrap();
    RgbaImage::from_raw(image.width(), image.height(), image.pixels().concat()).unwrap()
}

/// The validated frame after some ticks, 128 pixels square.
fn seen(folder: &Folder, ticks: u64, set_up: impl FnOnce(&mut App)) -> RgbaImage {
    let mut app = app_with(|options| {
        (options.no_render, options.headless, options.validate) = (false, true, true);
        (options.ticks, options.size) = (Some(ticks), Some([128; 2]));
        options.screenshot = Some(folder.path("frame.png"));
    });
    app.switch_level(folder.path("map.tmx")).unwrap();
    set_up(&mut app);
    app.run().unwrap();
    image::open(folder.path("frame.png")).unwrap().into_rgba8()
}

/// Shows `zoom` pixels for each of a map's.
fn look_at(app: &mut App, center: Vec2, zoom: f32) {
    let mut camera = Camera::default().showing(8.0 / zoom);
    (camera.focus, camera.pixelated) = (Position2(center).in_space(), true);
    app.view_world().insert_resource(camera);
}

/// Makes the tileset's four tiles plain.
fn paint(folder: &Folder, colors: [[u8; 4]; 4]) {
    let tiles = RgbaImage::from_fn(32, 32, |x, y| Rgba(colors[(x / 16 + y / 16 * 2) as usize]));
    tiles.save(folder.path("art/tiles.png")).unwrap();
}

/// Tiled's manual: x and y are swapped first, and a tile stands on its cell's bottom left corner.
#[test]
fn tiles_that_are_not_square_take_all_eight_flips_at_negative_cells() {
    let (folder, tile) = (Folder::new(), speckled(5, 9));
    let mut sheet = RgbaImage::from_pixel(16, 13, Rgba(RED));
    imageops::replace(&mut sheet, &tile, 8, 2);
    sheet.save(folder.path("tall.png")).unwrap();
    let cells: Vec<_> = (0..8_u32).map(|flips| (flips << 29 | 2).to_string()).collect();
    let text = format!(
        r#"<map orientation="orthogonal" infinite="1" width="1" height="1" tilewidth="12" tileheight="7">
        <tileset firstgid="1" tilewidth="5" tileheight="9" margin="2" spacing="1">
        <tileoffset x="1" y="-3"/><image source="tall.png"/></tileset>
        <layer><data encoding="csv"><chunk x="-14" y="-3" width="8" height="1">{}</chunk></data></layer></map>"#,
        cells.join(",")
    );
    let mut wanted = RgbaImage::new(16 * 12, 16 * 7);
    for flips in 0..8 {
        let swapped = RgbaImage::from_fn(9, 5, |x, y| tile[(y, x)]);
        let mut turned = if flips & 1 != 0 { swapped } else { tile.clone() };
        if flips & 2 != 0 {
            imageops::flip_vertical_in_place(&mut turned);
        }
        if flips & 4 != 0 {
            imageops::flip_horizontal_in_place(&mut turned);
        }
        let top = 14 * 7 - 3 - i64::from(turned.height());
        imageops::replace(&mut wanted, &turned, (2 + flips) * 12 + 1, top);
    }
    assert!(drawn(&folder.write("map.tmx", text)) == wanted);
}

#[test]
fn a_map_at_zoom_1_37_has_no_seams_takes_nothing_from_neighbours_and_keeps_srgb_128() {
    let (folder, mut random) = (Folder::new(), Random::new(5));
    let cells: Vec<_> = (0..900).map(|_| (random.below(8) << 29 | 2).to_string()).collect();
    map(&folder, [30, 30], "", &layer("offsetx='0.3'", [30, 30], &cells.join(",")));
    paint(&folder, [RED, GREY, BLUE, RED]);
    for (zoom, pixelated) in [(1.37, false), (1.37, true), (0.37, true)] {
        let picture = seen(&folder, 0, |app| {
            look_at(app, Vec2::new(15.013, -14.977), zoom);
            app.view_world().resource_mut::<Camera>().pixelated = pixelated;
        });
        assert!(picture.pixels().all(|pixel| pixel.0 == GREY), "at {zoom}");
    }
}

#[test]
fn layers_are_stacked_moved_tinted_and_faded_and_images_repeat() {
    let folder = Folder::new();
    RgbaImage::from_fn(2, 3, |x, _| Rgba([RED, BLUE][x as usize]))
        .save(folder.path("bar.png"))
        .unwrap();
    let layers = [
        layer("", [3, 1], "1,1,0"),
        layer("offsetx='8' offsety='-4' tintcolor='#008040'", [3, 1], "4,0,0"),
        layer("opacity='0.4'", [3, 1], "0,0,2"),
        layer("visible='0'", [3, 1], "3,3,3"),
        "<imagelayer repeatx='1' offsetx='1' offsety='20'><image source='bar.png' trans='0000ff'/></imagelayer>".into(),
        "<objectgroup><object id='1' gid='2' x='20' y='4' width='2' height='2'/></objectgroup>".into(),
    ];
    let path = map(&folder, [3, 1], "", &layers.concat());
    paint(&folder, [RED, BLUE, GREY, WHITE]);
    let wanted = RgbaImage::from_fn(56, 27, |x, y| {
        Rgba(match (x, y as i32 - 4) {
            (20..22, 2..4) => BLUE,
            (8..24, -4..12) => [0, 128, 64, 255],
            (0..32, 0..16) => RED,
            (32..48, 0..16) => [0, 0, 255, 102],
            (_, 20..) if x % 2 == 1 => RED,
            _ => [0; 4],
        })
    });
    assert!(drawn(&path) == wanted);
}

#[test]
fn tiles_and_tile_objects_scroll_by_their_parallax_and_move_by_their_durations() {
    let folder = Folder::new();
    let frames = "<frame tileid='1' duration='100'/><frame tileid='2' duration='200'/>";
    let objects = "<objectgroup parallaxx='0'><object id='1' gid='1' x='0' y='32'/></objectgroup>
        <objectgroup><object id='2' gid='1' x='0' y='48'/></objectgroup>";
    let layers = layer("parallaxx='0.5'", [1, 1], "1") + objects;
    map(&folder, [1, 1], &format!("<tile id='0'><animation>{frames}</animation></tile>"), &layers);
    paint(&folder, [WHITE, RED, BLUE, WHITE]);
    for (ticks, color) in [(5, RED), (6, BLUE), (17, BLUE), (18, RED)] {
        let picture = seen(&folder, ticks, |app| look_at(app, Vec2::X * 2.0, 1.0));
        for (row, left) in [(0, 48), (1, 64), (2, 32)] {
            let lit: Vec<_> =
                (0..128).filter(|&x| picture[(x, 72 + 16 * row)].0 == color).collect();
            assert_eq!(lit, Vec::from_iter(left..left + 16), "row {row} after {ticks} ticks");
        }
    }
}

/// Reads `../shared/data/tiled`, where Tiled's own rasterizer drew each map's tile layers.
#[test]
fn outside_maps_look_as_tiled_draws_them() {
    let Some(root) = outside("tiled") else { return };
    let names = [
        "examples/perspective_walls.tmx",
        "kenney-platformer/tilemaps/level.json",
        "rs-tiled/tiled_flipped.tmx",
        "rs-tiled/tiled_base64_zlib_infinite.tmx",
    ];
    for name in names {
        let mut app = app();
        let mut map = app.assets().tile_map(root.join(name)).unwrap();
        map.layers.retain(|it| matches!(it.content, linefill_import::LayerContent::Tiles { .. }));
        let ours = app.draw_map(&map).unwrap();
        let theirs = image::open(root.join(format!("{name}.png"))).unwrap().into_rgba8();
        assert_eq!((ours.width(), ours.height()), theirs.dimensions(), "{name}");
        let differs = |(a, b): &(&[u8; 4], &Rgba<u8>)| {
            (if b[3] == 255 { 0..4 } else { 3..4 }).any(|at| a[at].abs_diff(b[at]) > 8)
        };
        let wrong = ours.pixels().iter().zip(theirs.pixels()).filter(differs).count();
        assert!(wrong * 1000 < ours.pixels().len(), "{name}: {wrong} pixels differ");
    }
}
