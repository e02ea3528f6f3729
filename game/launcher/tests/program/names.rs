//! Every name that a stored file can use. A release may add to `stored/names.txt`, and never takes from it.

use std::collections::BTreeSet;

use linefill::client::workbench::files;
use linefill::ecs::reflect::Shape;
use linefill::{App, Options};
use linefill_shell::Game;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/names.txt");

/// Adds a line for each field and variant, with the kind of value that it takes.
fn spell_out(place: String, shape: Shape, lines: &mut BTreeSet<String>) {
    let kind = match shape {
        Shape::Struct(members) | Shape::Enum(members) if !members.is_empty() => {
            for (name, shape) in members {
                spell_out(format!("{place}.{name}"), shape(), lines);
            }
            return;
        }
        Shape::Optional(shape) => return spell_out(place + "?", shape(), lines),
        Shape::List(shape) => return spell_out(place + "[]", shape(), lines),
        Shape::Tuple(shapes) => format!("{} values", shapes.len()),
        Shape::Struct(_) => "marker".into(),
        Shape::Reference(kind) => kind.into(),
        plain => format!("{plain:?}").to_lowercase(),
    };
    lines.insert(format!("{place}: {kind}"));
}

fn names_in(app: &mut App, lines: &mut BTreeSet<String>) {
    let registry = app.world().registry();
    for info in registry.components() {
        spell_out(format!("component {}", info.name()), info.shape(), lines);
    }
    for info in registry.resources().iter().filter(|info| !info.is_bookkeeping()) {
        spell_out(format!("resource {}", info.name()), info.shape(), lines);
    }
    for info in registry.relations() {
        spell_out(format!("relation {}", info.name()), info.shape(), lines);
    }
    let vocabulary = app.assets().vocabulary();
    vocabulary.leaves().for_each(|(name, shape)| spell_out(format!("leaf {name}"), shape, lines));
    for node in vocabulary.nodes() {
        let inputs = node.inputs().map(|(name, kind, _)| format!("takes {name}: {kind:?}"));
        let outputs = node.outputs().iter().map(|(name, kind)| format!("gives {name}: {kind:?}"));
        let exits = node.exits().iter().map(|name| format!("leaves by {name}"));
        let pins = inputs.chain(outputs).chain(exits);
        lines.extend(pins.map(|pin| format!("node {} {pin}", node.name())));
    }
    lines.extend(files::embedded(app.assets()).map(|path| format!("file {}", path.display())));
}

#[test]
fn no_name_that_a_file_can_use_is_lost_and_each_new_one_is_listed() {
    let mut options = Options::default();
    options.no_render = true;
    let mut now = BTreeSet::new();
    names_in(&mut linefill_demos::sandbox(options.clone()).unwrap(), &mut now);
    let games: [&dyn Game; 5] = [
        &linefill_horde::HORDE,
        &linefill_shaft::SHAFT,
        &linefill_hotel::HOTEL,
        &linefill_crystals::CRYSTALS,
        &linefill_race::RACE,
    ];
    for game in games {
        names_in(&mut linefill_shell::build(game, options.clone()).unwrap(), &mut now);
    }

    let stored = std::fs::read_to_string(STORED).unwrap();
    let stored = BTreeSet::from_iter(stored.lines().map(String::from));
    let [lost, new] = [stored.difference(&now), now.difference(&stored)]
        .map(|lines| lines.fold(String::new(), |text, line| text + line + "\n"));
    assert!(lost.is_empty(), "stored files may use these, which are gone:\n{lost}");
    assert!(new.is_empty(), "add these to {STORED}:\n{new}");
}
