//! The settings screen. Each change is saved as it is made.

use linefill::client::Ui;

use crate::client::saves::{Quality, Saved, Settings};

const FRAME_CAPS: [u32; 5] = [30, 60, 120, 144, 240];

type Slider = (&'static str, fn(&mut Settings) -> &mut f32);

const SLIDERS: [Slider; 5] = [
    ("volume", |settings| &mut settings.volume),
    ("music", |settings| &mut settings.music),
    ("shake", |settings| &mut settings.shake),
    ("sensitivity", |settings| &mut settings.sensitivity),
    ("field_of_view", |settings| &mut settings.field_of_view),
];

pub fn show(ui: &mut Ui, settings: &Settings) {
    let Settings { volume, music, shake, sensitivity, field_of_view, .. } = *settings;
    for (id, share) in [("volume", volume), ("music", music), ("shake", shake)] {
        ui.set_value(id, share);
        ui.set_text(&format!("{id}_value"), format_args!("{:.0}%", share.clamp(0.0, 1.0) * 100.0));
    }
    ui.set_value("sensitivity", sensitivity);
    ui.set_text("sensitivity_value", format_args!("{sensitivity:.1}"));
    ui.set_value("field_of_view", field_of_view);
    ui.set_text("field_of_view_value", format_args!("{field_of_view:.0}"));
    for (id, is_on) in [("fullscreen", settings.fullscreen), ("invert", settings.invert)] {
        ui.set_text(id, if is_on { "On" } else { "Off" });
    }
    ui.set_text("quality", format_args!("{:?}", settings.quality));
    match settings.frame_cap {
        Some(cap) if cap > 0 => ui.set_text("frame_cap", format_args!("{cap} a second")),
        _ => ui.set_text("frame_cap", "None"),
    }
}

/// Saves what the player changed in this frame, and returns whether there was anything.
pub fn take(ui: &Ui, saved: &mut Saved<Settings>) -> bool {
    let is_touched = ui.clicked_any().is_some() || SLIDERS.iter().any(|(id, _)| ui.changed(id));
    if !is_touched {
        return false;
    }
    saved.edit(|settings| {
        for (id, field) in SLIDERS.into_iter().filter(|(id, _)| ui.changed(id)) {
            *field(settings) = ui.value(id).unwrap_or_default();
        }
        settings.fullscreen ^= ui.clicked("fullscreen");
        settings.invert ^= ui.clicked("invert");
        if ui.clicked("quality") {
            settings.quality = [Quality::Low, Quality::Medium, Quality::High, Quality::Auto]
                [settings.quality as usize];
        }
        if ui.clicked("frame_cap") {
            settings.frame_cap = FRAME_CAPS.into_iter().find(|&cap| Some(cap) > settings.frame_cap);
        }
    });
    true
}
