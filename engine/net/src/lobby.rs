//! Who is in a match, how far it has got, and what its players may ask for.

use linefill_ecs::{Reflect, Resource};
use linefill_sim::Time;
use serde::{Deserialize, Serialize};

use crate::after;
use crate::text::{LONGEST_NAME, plain};

const SECOND: i64 = Time::TICKS_PER_SECOND as i64;
const COUNTDOWN: i64 = 3 * SECOND;
/// Whoever has not loaded the level by then loses the seat.
pub(crate) const LOADING: i64 = 30 * SECOND;
/// How long results stay up unless the host moves on.
const RESULTS: i64 = 20 * SECOND;
const BOT_NAMES: [&str; Match::SEATS] =
    ["Cache", "Stride", "Lane", "Fetch", "Branch", "Vector", "Page", "Latch"];

/// The steps of a match, in order.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// Players gather, and the host picks a level. The world has none.
    #[default]
    Lobby,
    /// The level has been entered, and clients are catching up.
    Loading,
    /// Three seconds before play.
    Countdown,
    /// Until the rules [finish](Match::finish) it.
    Play,
    /// The [results](Match::results) are up.
    Results,
}

/// A person or a bot.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seat {
    /// No other seat has it.
    pub name: String,
    /// Whether the authority plays it.
    pub is_bot: bool,
    /// Whether it is ready to leave the lobby.
    pub is_ready: bool,
    /// Whether it is in the present round. One who joins later watches.
    pub is_playing: bool,
    /// Whether it has the round's level.
    pub has_loaded: bool,
}

/// How one player did.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Placing {
    /// From 1. Equal scores share a place.
    pub place: usize,
    /// The player's seat.
    pub seat: usize,
    /// The player's name.
    pub name: String,
    /// More is better.
    pub score: u64,
    /// The game's words for it, such as `48.35 s, gold`.
    pub text: String,
}

impl std::fmt::Display for Placing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}. {:?}: {}", self.place, self.name, self.text.escape_debug())
    }
}

/// What a player asks of a match. Only the host may ask for any but the first.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// Sets the player's mark. A round starts when every person has one.
    Ready(bool),
    /// Picks a level of the [playlist](crate::Playlist).
    Level(usize),
    /// Gives a free seat to a bot.
    AddBot,
    /// Frees the last bot's seat.
    RemoveBot,
    /// Starts a round, whoever is ready.
    Start,
    /// From the results, plays the next level.
    NextLevel,
    /// From the results, plays the same level.
    Again,
    /// Goes back to the lobby, at any time.
    Lobby,
}

/// All that the authority's world learns from outside, apart from actions. It is sent as an event
/// before a tick, and recorded.
#[derive(Reflect, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Notice {
    /// A person of this name has this seat.
    Joined(usize, String),
    /// The person in this seat has gone.
    Left(usize),
    /// This seat has the level of this round.
    Loaded(usize, u32),
    /// An order from a seat, or else from whoever runs the program.
    Ordered(Option<usize>, Order),
    /// Being ready starts no round until there are this many people.
    Expected(usize),
    /// There is no server, so nobody has to load and results can wait.
    Alone,
}

/// The resource that says who is playing what. Clients have the authority's.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Match {
    stage: Stage,
    /// The tick in which the stage began.
    since: u64,
    /// The first tick of play, from the countdown on.
    start: u64,
    seats: [Option<Seat>; Match::SEATS],
    host: Option<usize>,
    level: usize,
    round: u32,
    finished: u32,
    results: Vec<Placing>,
    expected: usize,
    is_alone: bool,
}

impl Match {
    /// The most players.
    pub const SEATS: usize = 8;

    /// How far it has got.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Whoever has a seat.
    pub fn seat(&self, seat: usize) -> Option<&Seat> {
        self.seats.get(seat)?.as_ref()
    }

    /// Each seat that is taken, with its number.
    pub fn seats(&self) -> impl Iterator<Item = (usize, &Seat)> {
        self.seats.iter().enumerate().filter_map(|(at, seat)| Some((at, seat.as_ref()?)))
    }

    /// The seats that are in the present round.
    pub fn players(&self) -> impl Iterator<Item = usize> {
        self.seats().filter(|(_, seat)| seat.is_playing).map(|(at, _)| at)
    }

    /// The first person to join, and after that one has left, the one in the lowest seat.
    pub fn host(&self) -> Option<usize> {
        self.host
    }

    /// The place in the [playlist](crate::Playlist) of the level that is picked or being played.
    pub fn level(&self) -> usize {
        self.level
    }

    /// How many rounds have begun.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// How many have ended with results.
    pub fn finished(&self) -> u32 {
        self.finished
    }

    /// How many people a round waits for.
    pub fn expected(&self) -> usize {
        self.expected.max(1)
    }

    /// Those of the latest round to finish, best first.
    pub fn results(&self) -> &[Placing] {
        &self.results
    }

    /// How many ticks of play come before a tick. It is below 0 in the countdown, and `None` before.
    pub fn ticks_played(&self, tick: u64) -> Option<i64> {
        (self.stage >= Stage::Countdown).then(|| after(tick, self.start))
    }

    /// How many ticks a stage that ends by itself has left.
    pub fn ticks_left(&self, tick: u64) -> Option<i64> {
        let length = match self.stage {
            Stage::Loading => LOADING,
            Stage::Countdown => COUNTDOWN,
            Stage::Results if !self.is_alone => RESULTS,
            _ => return None,
        };
        Some(length.saturating_sub(after(tick, self.since)))
    }

    /// Ends play in a tick, with each seat's score and some words for it.
    pub fn finish(&mut self, tick: u64, scores: impl IntoIterator<Item = (usize, u64, String)>) {
        let placing = |(seat, score, text)| {
            Some(Placing { place: 0, seat, name: self.seat(seat)?.name.clone(), score, text })
        };
        let mut results = Vec::from_iter(scores.into_iter().filter_map(placing));
        results.sort_by_key(|it| (std::cmp::Reverse(it.score), it.seat));
        for at in 0..results.len() {
            results[at].place = 1 + results.partition_point(|it| it.score > results[at].score);
        }
        (self.results, self.finished) = (results, self.finished.wrapping_add(1));
        self.enter(Stage::Results, tick);
    }

    pub(crate) fn since(&self) -> u64 {
        self.since
    }

    pub(crate) fn start(&self) -> u64 {
        self.start
    }

    /// Takes a notice in, given how many levels there are. One that makes no sense does nothing.
    pub(crate) fn obey(&mut self, notice: &Notice, tick: u64, levels: usize) {
        match *notice {
            Notice::Joined(at @ ..Self::SEATS, ref name) => {
                self.seats[at] = None;
                let name = plain(name, LONGEST_NAME);
                let name = self.unique(if name.is_empty() { "Player" } else { &name });
                self.seats[at] = Some(Seat { name, ..Seat::default() });
            }
            Notice::Left(at @ ..Self::SEATS) => self.seats[at] = None,
            Notice::Loaded(at @ ..Self::SEATS, round) if round == self.round => {
                self.seats[at].iter_mut().for_each(|seat| seat.has_loaded = true);
            }
            Notice::Ordered(Some(at @ ..Self::SEATS), Order::Ready(is_ready)) => {
                let seat = self.seats[at].iter_mut().filter(|_| self.stage == Stage::Lobby);
                seat.for_each(|seat| seat.is_ready = is_ready);
            }
            Notice::Ordered(by, order) if by.is_none() || by == self.host => {
                self.carry_out(order, tick, levels);
            }
            Notice::Expected(people) => self.expected = people.min(Self::SEATS),
            Notice::Alone => self.is_alone = true,
            _ => {}
        }
        self.choose_host();
    }

    /// Moves on to the next stage, if it is time.
    pub(crate) fn advance(&mut self, tick: u64) {
        let is_due = self.ticks_left(tick).is_some_and(|left| left <= 0);
        let is_late = |seat: &Seat| seat.is_playing && !seat.has_loaded;
        let is_gathered =
            self.people().count() >= self.expected() && self.people().all(|it| it.is_ready);
        match self.stage {
            Stage::Lobby if is_gathered => self.begin_round(tick),
            Stage::Lobby => {}
            _ if !self.people().any(|seat| seat.is_playing) => self.gather(tick),
            Stage::Loading if is_due => {
                self.seats.iter_mut().for_each(|seat| _ = seat.take_if(|seat| is_late(seat)));
                self.choose_host();
            }
            _ => {}
        }
        match self.stage {
            Stage::Loading if self.since != tick && !self.people().any(is_late) => {
                self.start = tick.wrapping_add_signed(COUNTDOWN);
                self.enter(Stage::Countdown, tick);
            }
            Stage::Countdown if is_due => self.enter(Stage::Play, tick),
            Stage::Results if is_due => self.gather(tick),
            _ => {}
        }
    }

    fn carry_out(&mut self, order: Order, tick: u64, levels: usize) {
        match (order, self.stage) {
            (Order::Level(level), Stage::Lobby) if level < levels => self.level = level,
            (Order::AddBot, Stage::Lobby) => {
                if let Some(at) = self.seats.iter().position(Option::is_none) {
                    let name = self.unique(BOT_NAMES[at]);
                    self.seats[at] =
                        Some(Seat { name, is_bot: true, is_ready: true, ..Seat::default() });
                }
            }
            (Order::RemoveBot, Stage::Lobby) => {
                let last = self.seats().filter(|(_, seat)| seat.is_bot).last().map(|(at, _)| at);
                last.into_iter().for_each(|at| self.seats[at] = None);
            }
            (Order::Start, Stage::Lobby) | (Order::Again, Stage::Results) => self.begin_round(tick),
            (Order::NextLevel, Stage::Results) => {
                self.level = (self.level + 1) % levels.max(1);
                self.begin_round(tick);
            }
            (Order::Lobby, stage) if stage != Stage::Lobby => self.gather(tick),
            _ => {}
        }
    }

    fn people(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().flatten().filter(|seat| !seat.is_bot)
    }

    fn choose_host(&mut self) {
        let is_person = |&at: &usize| self.seat(at).is_some_and(|seat| !seat.is_bot);
        self.host = self.host.into_iter().chain(0..Self::SEATS).find(is_person);
    }

    fn unique(&self, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{} {number}", plain(name, LONGEST_NAME - 2)));
        let mut all = std::iter::once(name.to_owned()).chain(numbered);
        all.find(|name| self.seats().all(|(_, seat)| seat.name != *name)).unwrap_or_default()
    }

    fn begin_round(&mut self, tick: u64) {
        for seat in self.seats.iter_mut().flatten() {
            (seat.is_playing, seat.has_loaded) = (true, seat.is_bot || self.is_alone);
        }
        self.round = self.round.wrapping_add(1);
        self.enter(Stage::Loading, tick);
    }

    fn gather(&mut self, tick: u64) {
        for seat in self.seats.iter_mut().flatten() {
            (seat.is_playing, seat.is_ready) = (false, seat.is_bot);
        }
        self.enter(Stage::Lobby, tick);
    }

    fn enter(&mut self, stage: Stage, tick: u64) {
        (self.stage, self.since) = (stage, tick);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_all(notices: &[Notice]) -> Match {
        let mut it = Match::default();
        notices.iter().for_each(|notice| it.obey(notice, 0, 3));
        it.advance(0);
        it
    }

    #[test]
    fn only_the_host_picks_and_the_next_person_takes_over() {
        let joined = |seat| Notice::Joined(seat, "Ada".into());
        let pick = |seat, level| Notice::Ordered(Some(seat), Order::Level(level));
        let it = after_all(&[joined(2), joined(0), pick(2, 1), pick(0, 2), pick(2, 3)]);
        assert_eq!((it.host(), it.level()), (Some(2), 1));
        assert_eq!([0, 2].map(|at| &*it.seat(at).unwrap().name), ["Ada 2", "Ada"]);
        let bot = Notice::Ordered(None, Order::AddBot);
        assert_eq!(after_all(&[bot, joined(2), joined(5), Notice::Left(2)]).host(), Some(5));
    }

    #[test]
    fn a_round_starts_when_all_who_are_expected_are_ready() {
        let join = |seat| {
            [Notice::Joined(seat, String::new()), Notice::Ordered(Some(seat), Order::Ready(true))]
        };
        let (two, idle) = ([Notice::Expected(2)], [Notice::Joined(2, "Idle".into())]);
        assert_eq!(after_all(&[&two[..], &join(0)].concat()).stage(), Stage::Lobby);
        assert_eq!(after_all(&[&two[..], &join(0), &join(1)].concat()).stage(), Stage::Loading);
        assert_eq!(after_all(&[&join(0)[..], &idle].concat()).stage(), Stage::Lobby);
    }

    #[test]
    fn equal_scores_share_a_place() {
        let mut it = after_all(&vec![Notice::Ordered(None, Order::AddBot); 4]);
        it.finish(0, [(0, 5), (1, 9), (2, 5), (3, 1), (7, 99)].map(|(a, b)| (a, b, String::new())));
        let places = Vec::from_iter(it.results().iter().map(|it| (it.place, it.seat)));
        assert_eq!(places, [(1, 1), (2, 0), (2, 2), (4, 3)]);
    }
}
