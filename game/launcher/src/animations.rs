//! Describes a file of animations.

use std::fmt::Write;
use std::path::Path;

use serde_json::json;

use crate::Outcome;

pub fn inspect(file: &Path, as_json: bool) -> Outcome {
    let mut assets = crate::built_in();
    let (model, animations) = assets.character(file)?;
    let (model, states, layers) =
        (assets.model_data(model), animations.states(), animations.layers());
    if as_json {
        let facts = json!({
            "kind": "animations",
            "model": model.file().to_string_lossy(),
            "states": states,
            "layers": layers,
        });
        return Ok(serde_json::to_string_pretty(&facts)? + "\n");
    }
    let mut text = format!("animations of {}\n", model.file().display());
    for (at, layer) in layers.iter().enumerate() {
        let all = model.joint_names().len();
        let joints =
            layer.mask.as_ref().map_or(all, |mask| mask.iter().filter(|&&it| it > 0.0).count());
        writeln!(
            text,
            "layer {:?}: {joints} of {all} joints, weight {}",
            layer.name, layer.weight
        )?;
        for (number, state) in states.iter().enumerate().filter(|(_, state)| state.layer == at) {
            let (name, clip) =
                (format!("{:?}", state.name), model.clips()[state.clip as usize].name());
            let way = if state.looping { "loops" } else { "once" };
            write!(text, "  {number:>3} {name:<18} {way:<5} {:.2} s of {clip:?}", state.duration)?;
            if state.speed != 1.0 {
                write!(text, " at speed {}", state.speed)?;
            }
            for (time, event) in &state.events {
                write!(text, ", {event:?} at {time}")?;
            }
            text.push('\n');
        }
    }
    Ok(text)
}
