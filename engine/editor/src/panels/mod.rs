//! The panels round the viewport, and the order in which they are laid out.
//!
//! Those with fields come before those that change the selection. So a field that is left by a click
//! elsewhere still belongs to its entity when it is read.

mod bars;
mod behaviour;
mod costs;
mod dialogs;
mod fields;
mod graph;
mod inspector;
mod minds;
mod outline;
mod palette;
mod script;
mod settings;
mod widgets;

use std::collections::VecDeque;

pub use dialogs::{Browser, Dialog};
use egui::{CentralPanel, Panel, RichText, ScrollArea, Ui};
pub use settings::take_thumbnail;

use crate::Editor;
use crate::commands::Command;
use crate::work::{Finding, Work};

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Check,
    Script,
    Behaviour,
    Costs,
    Log,
}

#[derive(Default)]
pub struct Panels {
    /// The one that is open under the viewport.
    pub tab: Option<Tab>,
    /// What a running game has printed.
    pub log: VecDeque<String>,
    /// What the whole check found, until the next edit.
    pub tried: Option<(u64, Vec<Finding>)>,
    findings: Option<(u64, Vec<Finding>)>,
    shows_settings: bool,
    outline: outline::Outline,
    palette: palette::Palette,
    inspector: inspector::Inspector,
    settings: settings::Settings,
    script: script::ScriptPanel,
    behaviour: behaviour::BehaviourPanel,
    costs: costs::CostsPanel,
}

impl Panels {
    /// All that is known to be wrong.
    pub fn findings(&mut self, work: &mut Work) -> Vec<Finding> {
        let revision = work.document.revision;
        self.findings.take_if(|it| it.0 != revision && !work.document.is_changing());
        self.tried.take_if(|it| it.0 != revision);
        let quick = &self.findings.get_or_insert_with(|| (revision, work.findings())).1;
        quick.iter().chain(self.tried.iter().flat_map(|it| &it.1)).cloned().collect()
    }

    fn check(&mut self, ui: &mut Ui, work: &mut Work, commands: &mut Vec<Command>) {
        let findings = self.findings(work);
        ui.horizontal(|ui| {
            if ui.button("Check that it loads").clicked() {
                commands.push(Command::Check);
            }
            if findings.is_empty() {
                ui.label(if self.tried.is_some() {
                    "It loads, and lacks nothing."
                } else {
                    "It lacks nothing."
                });
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for Finding { about, text } in findings {
                if ui.selectable_label(false, RichText::new(text).color(widgets::WARNING)).clicked()
                    && about.is_some()
                {
                    work.select(about);
                    commands.push(Command::Frame);
                }
            }
        });
    }

    fn tabs(&mut self, ui: &mut Ui, work: &mut Work) {
        let check = match self.findings(work).len() {
            0 => RichText::new("Check"),
            count => RichText::new(format!("Check: {count}")).color(widgets::WARNING),
        };
        let log =
            if self.log.is_empty() { "Log".into() } else { format!("Log: {}", self.log.len()) };
        let titles = [check, "Script".into(), "Behaviour".into(), "Costs".into(), log.into()];
        ui.horizontal(|ui| {
            for (tab, title) in [Tab::Check, Tab::Script, Tab::Behaviour, Tab::Costs, Tab::Log]
                .into_iter()
                .zip(titles)
            {
                if ui.selectable_label(self.tab == Some(tab), title).clicked() {
                    self.tab = (self.tab != Some(tab)).then_some(tab);
                }
            }
        });
    }
}

impl Editor {
    /// Lays out one frame, and lists what the user asks for in it.
    pub(crate) fn lay_out(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let Self { panels, work, viewport, play, projects, dialog, bot, .. } = self;
        let is_playing = play.is_some();
        match dialog {
            Some(dialog) => commands.extend(dialog.show(ui.ctx(), projects)),
            None => bars::shortcuts(ui.ctx(), viewport, commands),
        }
        Panel::top("bar").show(ui, |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                bars::menus(ui, work, projects, viewport, commands);
                ui.separator();
                ui.reset_style();
                if !is_playing {
                    bars::tools(ui, viewport);
                    ui.separator();
                }
                bars::transport(ui, play.as_ref(), work.project.has_bot.then_some(bot), commands);
            });
        });
        Panel::bottom("status").show(ui, |ui| bars::status(ui, work, viewport, play.as_ref()));
        Panel::right("details").default_size(330.0).size_range(300.0..=600.0).show(ui, |ui| {
            let ui = &mut widgets::room(ui);
            ui.horizontal(|ui| {
                ui.selectable_value(&mut panels.shows_settings, false, "Inspector");
                ui.selectable_value(&mut panels.shows_settings, true, "Level");
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match play {
                _ if panels.shows_settings => {
                    panels.settings.show(ui, work, projects, is_playing, commands)
                }
                Some(play) => inspector::Inspector::show_live(ui, work, play),
                None => panels.inspector.show(ui, work),
            });
        });
        work.sync();
        if let Some(tab) = panels.tab {
            Panel::bottom("dock").resizable(true).default_size(290.0).min_size(120.0).show(
                ui,
                |ui| {
                    let ui = &mut widgets::room(ui);
                    panels.tabs(ui, work);
                    match (tab, &mut *play) {
                        (Tab::Check, _) => panels.check(ui, work, commands),
                        (Tab::Script, _) => panels.script.show(ui, work, is_playing),
                        (Tab::Behaviour, Some(play)) => panels.behaviour.show_live(ui, work, play),
                        (Tab::Behaviour, None) => panels.behaviour.show(ui, work),
                        (Tab::Costs, play) => panels
                            .costs
                            .show(ui, play.as_ref().map_or(&work.scene.app, |it| &it.trial.app)),
                        (Tab::Log, _) => {
                            let area =
                                ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
                            area.show(ui, |ui| {
                                panels.log.iter().for_each(|line| _ = ui.monospace(line))
                            });
                        }
                    }
                },
            );
        } else {
            Panel::bottom("tabs").show(ui, |ui| panels.tabs(ui, work));
        }
        work.sync();
        Panel::left("lists").default_size(220.0).size_range(150.0..=500.0).show(ui, |ui| {
            let ui = &mut widgets::room(ui);
            if !is_playing {
                let palette = Panel::bottom("palette")
                    .resizable(true)
                    .default_size(330.0)
                    .size_range(80.0..=ui.available_height() * 0.6);
                palette.frame(egui::Frame::NONE.inner_margin(egui::Margin::symmetric(0, 4))).show(
                    ui,
                    |ui| {
                        panels.palette.show(ui, work, viewport.lens.is_flat, &mut viewport.carried);
                    },
                );
            }
            panels.outline.show(ui, work, is_playing, commands);
        });
        CentralPanel::no_frame().show(ui, |ui| viewport.show(ui, work, play.as_mut()));
    }
}
