//! Skittles: three balls, and ten pins for each.

mod rules;
#[cfg(test)]
mod tests;
mod view;

use linefill::prelude::*;

fn set_up(app: &mut App) -> Result<(), linefill::Error> {
    let assets = linefill::asset_folder!();
    rules::add(app, &assets.join("pin.glb"))?;
    view::add(app, &assets.join("menus.lua"))
}

fn main() -> Result<(), linefill::Error> {
    let mut app = App::from_args("Skittles")?;
    set_up(&mut app)?;
    print!("{}", app.run()?);
    Ok(())
}
