//! `inspect` for a menu's script.

use std::path::Path;

use linefill::client::Ui;

use crate::Outcome;

pub fn is_script(file: &Path) -> bool {
    crate::has_extension(file, &["lua", "luau"])
}

pub fn inspect(file: &Path, json: bool) -> Outcome {
    let source = linefill_import::read(file, Ui::MOST_BYTES)?;
    let ui = Ui::load(&file.display().to_string(), &source)?;
    let (screens, images) = (Vec::from_iter(ui.screen_names()), Vec::from_iter(ui.image_names()));
    Ok(match json {
        true => format!(
            "{:#}\n",
            serde_json::json!({"kind": "menus", "screens": screens, "images": images})
        ),
        false => format!("menus\n  screens  {screens:?}\n  images   {images:?}\n"),
    })
}
