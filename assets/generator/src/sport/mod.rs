//! The levels, models and players' textures of Crystals and Race.

mod arenas;
mod courses;
mod kits;
mod models;
mod scene;
mod thumbnail;
mod track;

use image::RgbaImage;

use crate::props::workshop::Workshop;

/// Each file's path within `assets` and its bytes, and each picture's within `sprites`, less its ending.
pub fn files() -> (Vec<(String, Vec<u8>)>, Vec<(String, RgbaImage)>) {
    let (mut files, mut pictures) = (Vec::new(), Vec::new());
    for (name, make) in models::ALL {
        let mut shop = Workshop::default();
        make(&mut shop);
        files.push((format!("models/sport/{name}.glb"), shop.glb()));
    }
    for scene in courses::all().into_iter().chain(arenas::all()) {
        let name = scene.name.to_lowercase();
        pictures.push((format!("levels/{name}"), thumbnail::draw(&scene)));
        files.push((format!("levels/{name}.json"), scene.text().into_bytes()));
    }
    pictures.extend(kits::all().enumerate().map(|(seat, kit)| (format!("players/{seat}"), kit)));
    (files, pictures)
}
