//! One round, as the authority sees it: the line-up, who has finished, and when it is over.

use linefill::net::Match;
use linefill::prelude::*;
use linefill_athlete::Cheering;

use super::SECOND;
use super::course::{Course, Medals};
use super::runner::{Runner, gait, lane};

/// How long the rest have after the first has finished, though never less than the bronze time.
const GRACE: u32 = 20 * SECOND;
/// How long the last to finish is cheered.
const APPLAUSE: u32 = 3 * SECOND / 2;
/// With no finisher, a round lasts this many bronze times.
const PATIENCE: f32 = 3.0;
/// A finisher's score is the ticks that are left of this.
const SCORE: u64 = 1_000_000;

#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Heat {
    /// After how many ticks of play it ends, once someone has finished.
    pub deadline: Option<u32>,
}

/// The event that a seat's runner has crossed the line, in so many ticks.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Finished {
    pub seat: usize,
    pub ticks: u32,
}

pub fn seconds(ticks: u32) -> f32 {
    ticks as f32 / SECOND as f32
}

pub fn line_up(world: &mut World) {
    world.insert_resource(Heat::default());
    let start = world.resource::<Course>().gates.first().copied().unwrap_or_default();
    for seat in Vec::from_iter(world.resource::<Match>().players()) {
        let runner = Runner { seat, ..Runner::default() };
        linefill_athlete::spawn(world, seat, (lane(&start, seat), start.turn), gait(), runner);
    }
}

pub fn judge(
    runners: Query<(Entity, &Runner, Option<&Cheering>)>,
    (medals, time): (Res<Medals>, Res<Time>),
    (mut it, mut heat): (ResMut<Match>, ResMut<Heat>),
    (mut finishes, mut commands): (EventWriter<Finished>, Commands),
) {
    let (played, bronze) =
        (it.ticks_played(time.tick).unwrap_or(0) as u32, medals.bronze * SECOND as f32);
    for (entity, &Runner { seat, time, .. }, cheering) in runners.iter() {
        if let Some(ticks) = time.filter(|_| cheering.is_none()) {
            commands.insert(entity, Cheering);
            finishes.send(Finished { seat, ticks });
            heat.deadline.get_or_insert((played + GRACE).max(bronze as u32));
        }
    }
    if runners.iter().all(|(_, runner, _)| runner.time.is_some()) {
        heat.deadline = Some(heat.deadline.unwrap_or(0).min(played + APPLAUSE));
    }
    if played >= heat.deadline.unwrap_or((bronze * PATIENCE) as u32) {
        let score = |(_, runner, _): (_, &Runner, _)| match runner.time {
            Some(ticks) => {
                let medal = medals.for_time(seconds(ticks)).map(|medal| format!(", {medal}"));
                let words = format!("{:.2} s{}", seconds(ticks), medal.unwrap_or_default());
                (runner.seat, SCORE.saturating_sub(ticks.into()).max(1), words)
            }
            None => (runner.seat, 0, "did not finish".into()),
        };
        it.finish(time.tick, runners.iter().map(score));
    }
}
