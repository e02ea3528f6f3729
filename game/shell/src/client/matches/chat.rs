//! The chat, which each of a match's screens has a copy of.

use linefill::client::{Session, Ui};

const SCREENS: [&str; 4] = ["lobby", "play", "typing", "results"];
/// How long the lines stay over the game after the last has come.
const LINGER: f32 = 8.0;
const LINES: usize = 4;

#[derive(Default)]
pub(super) struct Chat {
    lines_heard: u64,
    seconds_left: f32,
}

impl Chat {
    /// Says what the player has entered, and returns whether they are typing over the game.
    pub fn take(&mut self, ui: &mut Ui, session: &mut Session, opens: bool) -> bool {
        let is_done = ui.submitted("typing_line") || ui.went_back();
        for id in SCREENS.map(|screen| format!("{screen}_line")) {
            let text = ui.text(&id).map(str::trim).filter(|it| ui.submitted(&id) && !it.is_empty());
            if text.map(|text| session.say(text)).is_some() {
                ui.set_text(&id, "");
            }
        }
        opens || ui.shown() == Some("typing") && !is_done
    }

    /// Returns whether a line has come.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, seconds: f32) -> bool {
        let is_new =
            std::mem::replace(&mut self.lines_heard, session.lines_heard()) != self.lines_heard;
        self.seconds_left = if is_new { LINGER } else { self.seconds_left - seconds };
        ui.set_visible("play_chat", self.seconds_left > 0.0);
        if is_new {
            let lines = session.chat().rev().take(LINES).map(|line| match &line.name {
                Some(name) => format!("{name}: {}", line.text),
                None => format!("* {}", line.text),
            });
            // Two rows of a screen hold the longest line, so only so many fit.
            let rows = |line: &String| line.chars().count().div_ceil(80);
            let mut room = LINES;
            let mut shown =
                Vec::from_iter(lines.take_while(|line| {
                    room.checked_sub(rows(line)).map(|left| room = left).is_some()
                }));
            shown.reverse();
            SCREENS
                .iter()
                .for_each(|screen| ui.set_text(&format!("{screen}_chat"), shown.join("\n")));
        }
        is_new
    }
}
