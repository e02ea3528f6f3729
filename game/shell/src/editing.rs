//! A game as the level editor sees it.

use linefill::net::{Match, Stage};
use linefill::prelude::*;
use linefill_editor::Project;

use crate::setup::add_rules;
use crate::{Game, Setup, build_in};

/// More than a match takes from its lobby to the end of its countdown.
const MOST_SKIPPED: u32 = 10 * Time::TICKS_PER_SECOND;

/// The project of a game that is played in levels. A match is played alone, from the end of its countdown.
pub fn project(game: &'static dyn Game) -> Project {
    let play = move |level: &std::path::Path, bot, options| {
        let mut app = build_in(game, &Setup { bots: Some(0), ..Setup::in_level(level) }, options)?;
        if bot {
            game.add_bot(&mut app);
        }
        for _ in 0..MOST_SKIPPED {
            if app.world().get_resource::<Match>().is_some_and(|it| it.stage() != Stage::Play) {
                app.advance(1)?;
            }
        }
        Ok(app)
    };
    let backdrop = move |app: &mut App| {
        game.set_up_backdrop(app);
        Ok(())
    };
    let project = Project::new(game.name(), move |app| add_rules(game, app))
        .with_levels(game.match_levels().into_iter().chain(game.level()))
        .with_check(move |world| game.faults(world))
        .with_backdrop(backdrop)
        .with_play(play)
        .with_bot();
    game.starter().into_iter().fold(project, Project::with_starter)
}
