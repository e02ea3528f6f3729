//! A game that has the editor: `cargo run -p linefill-editor --example orchard -- edit orchard.json`.
//!
//! Put down a block, add `Growth` to it, and play. Without `edit` it plays the level that was saved.

use linefill::prelude::*;

/// Metres a second.
#[derive(Component, Clone, Copy, Default)]
#[component(lanes)]
struct Growth(Vec3);

fn grow(mut trees: Query<(&mut Position3, &Growth)>, time: Res<Time>) {
    trees.par_lanes(lanes!(|(top, growth)| top.0 += growth.0 * time.step));
}

fn set_up(app: &mut App) -> Result<(), linefill::Error> {
    app.view_world().resource_mut::<Camera>().pitch = 0.5;
    app.add_system(grow);
    Ok(())
}

fn main() -> Result<(), linefill::Error> {
    linefill_editor::Project::new("orchard", set_up).edit_if_asked();
    let mut app = App::from_args("orchard")?;
    set_up(&mut app)?;
    app.switch_level("orchard.json")?;
    app.run().map(drop)
}
