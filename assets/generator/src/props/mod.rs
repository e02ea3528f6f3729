//! Furniture, a room and a court: still models with metallic-roughness materials, in metres.

mod court;
mod decor;
pub mod finish;
mod maps;
pub mod ornaments;
mod paintings;
mod room;
pub mod seats;
pub mod shapes;
mod storage;
pub mod workshop;

use workshop::Workshop;

type Maker = (&'static str, fn(&mut Workshop));

const MAKERS: &[Maker] = &[
    ("furniture/sofa", |shop| seats::sofa(shop, 3, 0x3f7f86)),
    ("furniture/armchair", |shop| seats::sofa(shop, 1, 0xc98a3a)),
    ("furniture/chair", seats::chair),
    ("furniture/table", |shop| seats::table(shop, [1.6, 0.75, 0.9])),
    ("furniture/coffee_table", |shop| seats::table(shop, [1.1, 0.42, 0.6])),
    ("furniture/side_table", seats::side_table),
    ("furniture/bookcase", storage::bookcase),
    ("furniture/sideboard", storage::sideboard),
    ("furniture/clock", storage::clock),
    ("furniture/radio", storage::radio),
    ("furniture/books", storage::books),
    ("furniture/rug", ornaments::rug),
    ("furniture/floor_lamp", ornaments::floor_lamp),
    ("furniture/table_lamp", ornaments::table_lamp),
    ("furniture/pendant", ornaments::pendant),
    ("furniture/plant", ornaments::plant),
    ("furniture/landscape", |shop| ornaments::picture(shop, finish::Finish::Landscape, [1.3, 0.8])),
    ("furniture/print", |shop| ornaments::picture(shop, finish::Finish::Print, [0.6, 0.8])),
    ("furniture/vase", ornaments::vase),
    ("furniture/fruit", ornaments::fruit),
    ("furniture/tea", ornaments::tea),
    ("furniture/window", room::window),
    ("furniture/curtains", room::curtains),
    ("furniture/radiator", room::radiator),
    ("furniture/door", room::door),
    ("room/walls", room::walls),
    ("room/garden", room::garden),
    ("court/paving", court::paving),
    ("court/pillar", court::pillar),
    ("court/plinth", court::plinth),
    ("court/orb", court::orb),
    ("court/knot", court::knot),
    ("court/urn", court::urn),
    ("court/crystal", court::crystal),
    ("bulbs/red", |shop| court::bulb(shop, 0xff4838)),
    ("bulbs/amber", |shop| court::bulb(shop, 0xffa838)),
    ("bulbs/green", |shop| court::bulb(shop, 0x58ff60)),
    ("bulbs/cyan", |shop| court::bulb(shop, 0x38d8ff)),
    ("bulbs/blue", |shop| court::bulb(shop, 0x4868ff)),
    ("bulbs/violet", |shop| court::bulb(shop, 0xd850ff)),
];

/// Each file's name within `models`, without its ending, and its bytes.
pub fn all() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    MAKERS.iter().map(|&(name, make)| {
        let mut shop = Workshop::default();
        make(&mut shop);
        (name, shop.glb())
    })
}
