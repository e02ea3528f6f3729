//! The game Hotel's level, and the models that it names.
//!
//! `plan` lists rooms and doorways, from which `building` makes both what is seen and what is solid.
//! `catalogue` pairs each model with a prefab, `furnishing` places those, and `cast` adds the people.

mod building;
mod cast;
mod catalogue;
mod furnishing;
mod level;
mod models;
mod plan;
mod stairs;

use crate::humanoid;
use crate::props::workshop::Workshop;

/// Each file's path within `assets`, and its bytes.
pub fn files() -> Vec<(String, Vec<u8>)> {
    let mut level = level::Level::default();
    let mut glbs = vec![("building", building::build(&mut level))];
    furnishing::furnish(&mut level);
    level.mark_cover();
    cast::assemble(&mut level);

    let pieces = catalogue::PIECES.iter().filter_map(|piece| Some((piece.name, piece.make?)));
    for (name, make) in pieces.chain(models::weapons::IN_VIEW.iter().copied()) {
        let mut shop = Workshop::default();
        make(&mut shop);
        glbs.push((name, shop.glb()));
    }
    glbs.extend(humanoid::robbers());
    let glbs = glbs.into_iter().map(|(name, glb)| (format!("models/hotel/{name}.glb"), glb));
    glbs.chain([("levels/hotel.json".into(), level.text().into_bytes())]).collect()
}
