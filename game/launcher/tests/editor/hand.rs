//! Finds widgets by the names that a screen reader would hear, and clicks, drags and types.

use std::path::{Path, PathBuf};

use linefill::prelude::*;
use linefill_editor::egui::{self, Event, Modifiers, PointerButton, Pos2, Rect};
use linefill_editor::{Editor, Start};
use linefill_shell::{Game, project};
use serde_json::Value;

pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const NONE: Modifiers = Modifiers::NONE;
static GAMES: [&dyn Game; 3] =
    [&linefill_race::RACE, &linefill_hotel::HOTEL, &linefill_crystals::CRYSTALS];

pub struct Hand {
    pub editor: Editor,
    widgets: Vec<(String, Rect)>,
    pub clipboard: String,
    modifiers: Modifiers,
}

pub fn options() -> Options {
    let mut options = Options::default();
    (options.no_render, options.threads) = (true, Some(1));
    options
}

pub fn json(file: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
}

/// A folder that lasts as long as the first, and a level's path in it.
pub fn place() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().canonicalize().unwrap().join("my café.json");
    (folder, file)
}

impl Hand {
    pub fn open(level: impl Into<PathBuf>, game: Option<&str>) -> Self {
        let mut start = Start::default();
        (start.level, start.game) = (Some(level.into()), game.map(String::from));
        Self::start(start, options())
    }

    pub fn start(start: Start, options: Options) -> Self {
        Self::on(Editor::open(GAMES.map(project).into(), start, options).unwrap())
    }

    pub fn on(editor: Editor) -> Self {
        editor.context().enable_accesskit();
        let mut hand =
            Self { editor, widgets: Vec::new(), clipboard: String::new(), modifiers: NONE };
        hand.wait(3);
        hand
    }

    pub fn send(&mut self, event: Event) {
        self.frame(vec![event]);
    }

    pub fn frame(&mut self, events: Vec<Event>) {
        let output = self.editor.frame(events).unwrap();
        for command in output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
        let nodes = output.accesskit_update.unwrap().nodes;
        let named = nodes
            .iter()
            .filter(|it| it.1.role() != egui::accesskit::Role::TextRun)
            .filter_map(|(_, node)| {
                let (name, at) = (node.label().or(node.value())?, node.bounds()?);
                Some((
                    name.into(),
                    Rect::from_x_y_ranges(at.x0 as f32..=at.x1 as f32, at.y0 as f32..=at.y1 as f32),
                ))
            });
        self.widgets = named.collect();
    }

    pub fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    pub fn sees(&self, words: &str) -> bool {
        self.widgets.iter().any(|it| it.0.contains(words))
    }

    #[track_caller]
    pub fn expect(&self, words: &str) {
        assert!(
            self.sees(words),
            "no {words:?} among {:?}",
            Vec::from_iter(self.widgets.iter().map(|it| &it.0))
        );
    }

    /// Of several, it is the leftmost.
    #[track_caller]
    pub fn find(&self, name: &str) -> Rect {
        let all = self.widgets.iter().filter(|it| it.0.trim() == name).map(|it| it.1);
        let found = all.min_by(|one, other| one.min.x.total_cmp(&other.min.x));
        found.unwrap_or_else(|| {
            panic!("no {name:?} among {:?}", Vec::from_iter(self.widgets.iter().map(|it| &it.0)))
        })
    }

    #[track_caller]
    pub fn at(&self, point: [f32; 3]) -> Pos2 {
        self.editor.on_screen(point.into()).unwrap()
    }

    pub fn hold(&mut self, modifiers: Modifiers) {
        self.modifiers = modifiers;
        self.send(Event::ModifiersChanged(modifiers));
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.send(Event::PointerButton { pos, button, pressed, modifiers: self.modifiers });
    }

    pub fn click_with(&mut self, button: PointerButton, at: Pos2) {
        self.send(Event::PointerMoved(at));
        [true, false].into_iter().for_each(|pressed| self.button(at, button, pressed));
        self.wait(3);
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.click_with(PointerButton::Primary, self.find(name).center());
    }

    #[track_caller]
    pub fn click_at(&mut self, point: [f32; 3]) {
        self.click_with(PointerButton::Primary, self.at(point));
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.send(Event::PointerMoved(from));
        self.button(from, PointerButton::Primary, true);
        (1..=5).for_each(|step| self.send(Event::PointerMoved(from.lerp(to, step as f32 / 5.0))));
        self.button(to, PointerButton::Primary, false);
        self.wait(2);
    }

    /// Turns the wheel over a place. Below 0 it zooms out.
    pub fn scroll(&mut self, at: Pos2, points: f32) {
        self.send(Event::PointerMoved(at));
        let (unit, phase, source) =
            (egui::MouseWheelUnit::Point, egui::TouchPhase::Move, egui::MouseWheelSource::Unknown);
        self.send(Event::MouseWheel {
            unit,
            delta: egui::vec2(0.0, points),
            phase,
            source,
            modifiers: NONE,
        });
        self.wait(30);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: egui::Key) {
        for pressed in [true, false] {
            self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
        self.wait(2);
    }

    /// Replaces the text of whatever has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.press(CTRL, egui::Key::A);
        self.send(Event::Text(text.into()));
        self.press(NONE, egui::Key::Enter);
    }

    /// Types in a field, or in the search of the list that a button opens.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.enter(text);
    }

    /// Takes something from the palette, and puts it down.
    #[track_caller]
    pub fn put(&mut self, name: &str, point: [f32; 3]) {
        self.fill("search palette", name);
        self.click(&format!("palette {name}"));
        self.click_at(point);
    }

    pub fn save(&mut self) {
        self.press(CTRL, egui::Key::S);
    }

    pub fn world(&mut self) -> &mut World {
        self.editor.app().world()
    }

    #[track_caller]
    pub fn position(&mut self, name: &str) -> Vec3 {
        let entity = self.world().names().find(name).unwrap();
        self.world().get::<Position3>(entity).unwrap().0
    }
}
