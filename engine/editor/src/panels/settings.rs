//! What holds for the whole level: its game, its name and picture, and the resources that it sets.

use egui::{ColorImage, ComboBox, TextureHandle, TextureOptions, Ui};
use image::imageops::{self, FilterType};
use image::{ImageFormat, RgbaImage};
use linefill::Image;
use linefill::client::workbench::{Rect, files};
use linefill::ecs::reflect::Value;

use super::fields;
use super::inspector::{raw_section, section};
use super::widgets::{WARNING, chooser};
use crate::Project;
use crate::commands::Command;
use crate::document::{Contents, Key, unsaved_path};
use crate::values::Parts;
use crate::work::Work;

const CARD: &str = "LevelCard";
const THUMBNAIL: [u32; 2] = [320, 180];

/// The thumbnail on show: its path, its piece if it is not the disk's, and its texture if it was read.
#[derive(Default)]
pub struct Settings {
    shown: Option<(String, Option<std::sync::Arc<Value>>)>,
    texture: Option<TextureHandle>,
}

fn thumbnail_of(contents: &Contents) -> Option<&str> {
    contents.top().get("resources")?.get(CARD)?.text_at("thumbnail")
}

/// Makes the level's thumbnail of the middle of a part of a frame.
pub fn take_thumbnail(frame: &Image, Rect { min, max }: Rect, work: &mut Work) -> Option<()> {
    let frame =
        RgbaImage::from_raw(frame.width(), frame.height(), frame.pixels().as_flattened().into())?;
    let wanted = linefill::glam::UVec2::from(THUMBNAIL).as_vec2();
    let size = (wanted * ((max - min) / wanted).min_element()).max(linefill::glam::Vec2::ONE);
    let (corner, size) = ((min.midpoint(max) - size / 2.0).as_uvec2(), size.as_uvec2());
    let middle = imageops::crop_imm(&frame, corner.x, corner.y, size.x, size.y).to_image();
    let small = imageops::resize(&middle, THUMBNAIL[0], THUMBNAIL[1], FilterType::Triangle);
    let (mut png, path) = (std::io::Cursor::new(Vec::new()), unsaved_path("thumbnail.png"));
    image::DynamicImage::from(small).into_rgb8().write_to(&mut png, ImageFormat::Png).ok()?;
    let contents = &mut work.document.contents;
    // The level's own picture is what this is meant to replace.
    let place = contents.place_of(&path);
    if thumbnail_of(contents)
        .is_some_and(|old| files::absolute(&files::locate(&contents.home, old)) == place)
    {
        contents.note_seen(&place);
    }
    let typed = Value::Text(files::spell(&contents.home, &path));
    work.document.set(Key::File(path), Some(Contents::piece_of_bytes(png.get_ref())));
    work.document.change(Key::Top, |top| top.slot("resources").slot(CARD).set("thumbnail", typed));
    Some(())
}

impl Settings {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        work: &mut Work,
        projects: &[Project],
        is_playing: bool,
        commands: &mut Vec<Command>,
    ) {
        ui.horizontal(|ui| {
            ui.label("game");
            ComboBox::from_id_salt("game").selected_text(&*work.project.name).show_ui(ui, |ui| {
                for (at, Project { name, .. }) in projects.iter().enumerate() {
                    if ui.selectable_label(*name == work.project.name, name).clicked() {
                        commands.push(Command::Game(at));
                    }
                }
            });
        });
        work.scene
            .faults
            .get(&None)
            .into_iter()
            .flatten()
            .for_each(|it| _ = ui.colored_label(WARNING, it));
        let typed = work.document.contents.top().get("resources").cloned().unwrap_or(Value::Null);
        let names = std::iter::once(CARD)
            .chain(typed.pairs().iter().map(|it| &*it.0).filter(|&it| it != CARD));
        for name in names {
            let mut replacement = None;
            let card = || {
                Some((
                    **work.scene.sketcher.registry().resource(CARD).ok()?,
                    crate::values::literal(r#"{"name": "", "thumbnail": null}"#),
                ))
            };
            let blank_card = card().filter(|_| name == CARD);
            if let Some((info, value)) = work.scene.setting(name).or(blank_card) {
                let mut change = None;
                let is_removable = !is_playing && typed.get(name).is_some();
                if section(ui, name, "", is_removable, |ui| {
                    change = fields::show(ui, work, &info, &value, !is_playing)
                }) {
                    replacement = Some(None);
                }
                change.into_iter().for_each(|change| work.set_resource(&info, change));
            } else if let Some(value) = typed.get(name) {
                replacement =
                    raw_section(ui, name, "unknown, and kept", value).filter(|_| !is_playing);
            }
            if let Some(new) = replacement {
                work.document
                    .change(Key::Top, |top| top.slot("resources").set_or_remove(name, new));
            }
            if name == CARD {
                self.thumbnail(ui, work, commands);
            }
        }
        ui.separator();
        let offered = |_: &str| {
            let unset =
                work.scene.sketcher.settable().filter(|info| typed.get(info.name()).is_none());
            unset.map(|info| (info.name().into(), **info)).collect()
        };
        if let Some(info) =
            ui.add_enabled_ui(!is_playing, |ui| chooser(ui, ["Add setting"; 2], offered)).inner
        {
            work.set_resource(&info, fields::addition(work, &info));
        }
    }

    fn thumbnail(&mut self, ui: &mut Ui, work: &mut Work, commands: &mut Vec<Command>) {
        let contents = &work.document.contents;
        let path = thumbnail_of(contents).map(|typed| files::locate(&contents.home, typed));
        let shown = path
            .as_ref()
            .map(|it| (it.display().to_string(), contents.get(&Key::File(it.clone())).cloned()));
        if self.shown != shown {
            let bytes = path.and_then(|path| files::read(work.scene.app.assets(), &path).ok());
            let picture = bytes.and_then(|bytes| image::load_from_memory(&bytes).ok());
            self.texture = picture.map(|picture| {
                let picture = picture.thumbnail_exact(THUMBNAIL[0], THUMBNAIL[1]).into_rgba8();
                let picture =
                    ColorImage::from_rgba_unmultiplied(THUMBNAIL.map(|it| it as usize), &picture);
                ui.ctx().load_texture("thumbnail", picture, TextureOptions::LINEAR)
            });
            self.shown = shown;
        }
        self.texture
            .iter()
            .for_each(|texture| _ = ui.add(egui::Image::new(texture).max_width(240.0)));
        if ui.button("Take thumbnail from the view").clicked() {
            commands.push(Command::Thumbnail);
        }
    }
}
