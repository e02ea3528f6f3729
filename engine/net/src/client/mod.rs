//! A player's end: it sends inputs, predicts its own character, and shows the rest a little late.
//!
//! Its world runs the game's tick ahead of the server's, by just enough for each input to arrive in
//! time. So oscillators and the player are in the future, and everything that is replicated in the past.

mod clock;
mod dial;
mod downloads;
mod mirror;
mod prediction;
mod snapshots;
mod traffic;

use std::net::SocketAddr;
use std::time::Duration;

use linefill_base::StateHasher;
use linefill_ecs::World;
use linefill_sim::{Actions, Time};

use crate::flow::{self, Entered};
use crate::message::{Down, REVISION, Snapshot, Up, decode};
use crate::text::plain;
use crate::transport::greeting::Offer;
use crate::transport::{Lane, Wire};
use crate::{ChatLine, Here, Link, Match, Order, Parcel, Playlist, Protocol};
use clock::Clock;
pub use clock::Pace;
use dial::Dial;
use downloads::Downloads;
use mirror::Mirror;
use prediction::Prediction;
use snapshots::Snapshots;
pub use traffic::Traffic;

/// It speaks at least this often, even while no tick is due.
const QUIETEST: Duration = Duration::from_millis(50);

/// How to join a match. Make one with [`new`](Self::new), and set its fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Joining {
    /// The server's.
    pub address: SocketAddr,
    /// Empty for a server that has none.
    pub password: String,
    /// The player's, of at most [`LONGEST_NAME`](crate::LONGEST_NAME) characters.
    pub name: String,
    /// A bad link to simulate.
    pub link: Link,
}

impl Joining {
    /// With no name and no password.
    pub fn new(address: SocketAddr) -> Self {
        let (password, name, link) = Default::default();
        Self { address, password, name, link }
    }
}

/// What a server of this program would say of itself.
pub(crate) fn offer(game: &str, protocol: &Protocol, world: &World) -> Offer {
    let (mut hasher, version) = (StateHasher::new(), env!("CARGO_PKG_VERSION"));
    hasher.text(&format!("{game} {version} {REVISION}"));
    protocol.hash(&mut hasher);
    let built_in = world.resource::<Playlist>().levels().iter().filter(|it| it.parcel.is_none());
    built_in.for_each(|listing| hasher.bytes(&listing.id.to_le_bytes()));
    let (game, version, fingerprint) = (plain(game, 32), version.into(), hasher.finish());
    Offer { game, version, fingerprint, salt: None, is_full: false, seconds: 0 }
}

/// Keeps a world as a copy of a server's.
///
/// In each frame call [`update`](Self::update). For each tick that it says is due, call
/// [`begin_tick`](Self::begin_tick), gather the player's actions, give them to [`act`](Self::act), run
/// the tick, and call [`end_tick`](Self::end_tick).
pub struct Client {
    dial: Dial,
    wire: Wire,
    protocol: Protocol,
    clock: Clock,
    snapshots: Snapshots,
    mirror: Mirror,
    prediction: Prediction,
    downloads: Downloads,
    meter: traffic::Meter,
    chat: Vec<ChatLine>,
    /// The round that the server has been told is loaded.
    loaded: Option<u32>,
    quiet: Duration,
}

impl Client {
    /// Starts to connect a game's world, which has been given a protocol and a playlist.
    pub fn open(
        game: &str,
        protocol: &Protocol,
        joining: &Joining,
        seed: u64,
        world: &mut World,
    ) -> Result<Self, String> {
        let dial = Dial::open(offer(game, protocol, world), joining, seed)?;
        *world.resource_mut() = Here { seat: None, is_authority: false };
        let (mirror, downloads) = (Mirror::new(world), Downloads::new(world.resource_mut()));
        let (clock, snapshots, prediction, meter, chat, loaded, quiet) = Default::default();
        let (wire, protocol) = (Wire::new(2 * Parcel::MOST_BYTES), protocol.clone());
        Ok(Self {
            dial,
            wire,
            protocol,
            clock,
            snapshots,
            mirror,
            prediction,
            downloads,
            meter,
            chat,
            loaded,
            quiet,
        })
    }

    /// Lets time pass, and takes in what has come. The error is why the connection has ended.
    pub fn update(&mut self, elapsed: Duration, world: &mut World) -> Result<Pace, String> {
        let mut messages = Vec::new();
        self.wire.advance(elapsed);
        self.clock.advance(elapsed);
        let ended = self.dial.update(elapsed, |payload| self.wire.receive(payload, &mut messages));
        for message in messages.iter().filter_map(|bytes| decode(bytes)) {
            self.obey(message, world)?;
        }
        ended?;
        if self.wire.is_broken() {
            return Err("the connection is too slow, or the server has broken its rules".into());
        }
        self.meter.advance(elapsed, self.dial.bytes);
        self.follow_level(world);
        self.quiet += elapsed;
        if self.quiet >= QUIETEST {
            self.speak();
        }
        Ok(self.clock.pace(&mut world.resource_mut::<Time>().tick))
    }

    /// A level's place in the playlist and its packed [`Parcel`], once it has come. Read it, and put
    /// it in its [`Listing`](crate::Listing).
    pub fn take_parcel(&mut self) -> Option<(usize, Vec<u8>)> {
        self.downloads.take()
    }

    /// Corrects the player's character by the newest snapshot.
    pub fn begin_tick(&mut self, world: &mut World) {
        let body =
            self.snapshots.newest().and_then(|it| self.mirror.own_body(it, &self.protocol, world));
        if let Some(error) = self.prediction.correct(body, world) {
            self.meter.note_correction(error);
        }
    }

    /// Takes the first of the actions as the player's, rounds them as the server will, and moves them
    /// to the player's seat.
    pub fn act(&mut self, actions: &mut Vec<Actions>, world: &World) {
        let words = self.protocol.pack_actions(actions.first().unwrap_or(&Actions::default()));
        actions.iter_mut().for_each(Actions::clear);
        actions.resize_with(Match::SEATS, Actions::default);
        let seat = &mut actions[world.resource::<Here>().seat.unwrap_or(0)];
        self.protocol.unpack_actions(&words, seat);
        self.prediction.remember(world.resource::<Time>().tick, words, seat, self.clock.lead());
    }

    /// Moves the copies of the server's entities on, and sends the tick's input.
    pub fn end_tick(&mut self, world: &mut World) {
        let shown = self.clock.shown(world.resource::<Time>().tick);
        if let Some(moment) = self.snapshots.around(shown, world.resource::<Entered>().round) {
            self.mirror.show(&moment, &self.protocol, world);
        }
        self.prediction.smooth(world);
        let entered = world.resource::<Entered>().round;
        if let Some(round) =
            entered.filter(|_| std::mem::replace(&mut self.loaded, entered) != entered)
        {
            self.wire.send(Lane::Urgent, &Up::Loaded(round));
        }
        self.speak();
    }

    /// Asks something of the match.
    pub fn order(&mut self, order: Order) {
        self.wire.send(Lane::Urgent, &Up::Order(order));
    }

    /// Says a line in the chat.
    pub fn say(&mut self, text: &str) {
        self.wire.send(Lane::Urgent, &Up::Chat(ChatLine::new(None, text).text));
    }

    /// The lines that have come since this was last called.
    pub fn take_chat(&mut self) -> Vec<ChatLine> {
        std::mem::take(&mut self.chat)
    }

    /// The share of a level that has come, while one is on its way.
    pub fn download(&self) -> Option<f32> {
        self.downloads.share()
    }

    /// How the connection is doing.
    pub fn traffic(&self) -> Traffic {
        self.meter.traffic(self.wire.round_trip(), self.wire.loss())
    }

    /// Tells the server that the player has gone.
    pub fn close(&mut self) {
        self.dial.hang_up();
    }

    fn obey(&mut self, message: Down, world: &mut World) -> Result<(), String> {
        match message {
            Down::Snapshot(snapshot) => self.take_in(&snapshot, world),
            Down::Goodbye(reason) => return Err(plain(&reason, 200)),
            Down::Welcome { seat } => world.resource_mut::<Here>().seat = Some(seat % Match::SEATS),
            Down::Listed { name, id, bytes } => {
                self.downloads.list(&name, id, bytes, world.resource_mut())?
            }
            Down::Chunk(bytes) => self.downloads.add(&bytes)?,
            Down::Chat(line) => self.chat.push(ChatLine::new(line.name.as_deref(), &line.text)),
            Down::Event { tick, round, kind, words } => {
                self.mirror.hold_event(tick, round, kind, words)
            }
        }
        Ok(())
    }

    fn take_in(&mut self, snapshot: &Snapshot, world: &mut World) {
        let Some(is_newest) = self.snapshots.add(snapshot) else { return };
        let from_here = |ticks: i32| snapshot.tick.wrapping_add_signed(ticks.into());
        self.clock.note_snapshot(snapshot.tick, self.wire.round_trip());
        if let Some((input, spare)) = snapshot.tightest
            && let Some(lead) = self.prediction.lead_at(from_here(input))
        {
            self.clock.note_input(lead, spare);
        }
        if let Some(newest) = self.snapshots.newest().filter(|_| is_newest) {
            self.prediction.heard = Some(from_here(snapshot.heard));
            self.mirror.copy_match(newest, &self.protocol, world);
        }
    }

    /// Asks for the level that is picked, if it is lacking, and enters the one that is being played.
    fn follow_level(&mut self, world: &mut World) {
        let (Some(newest), picked) = (self.snapshots.newest(), world.resource::<Match>().level())
        else {
            return;
        };
        let Some(listing) = world.resource::<Playlist>().levels().get(picked) else { return };
        if listing.level.is_none() && self.downloads.want(picked) {
            self.wire.send(Lane::Urgent, &Up::Want(picked));
        }
        let round = newest.round.zip(listing.level.clone());
        if round.as_ref().map(|round| round.0) != world.resource::<Entered>().round {
            flow::enter(world, round);
            self.mirror.enter_level(world);
        }
    }

    fn speak(&mut self) {
        self.quiet = Duration::ZERO;
        if self.dial.is_connected() {
            let (seen, (first, changes)) =
                (self.snapshots.newest().map(|it| it.tick), self.prediction.unheard());
            self.wire.send_once(&Up::Inputs { seen, first, changes });
            self.wire.flush(|payload| self.dial.send(payload));
        }
    }
}

#[cfg(test)]
mod tests;
