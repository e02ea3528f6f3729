//! The authority's end: it turns datagrams into actions and notices, and the world into snapshots.

mod census;
mod door;
mod inputs;
mod peer;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use linefill_ecs::World;
use linefill_sim::{Actions, Time};

use crate::message::{Down, Up, decode};
use crate::replication::Outbox;
use crate::text::{LONGEST_CHAT, check_name};
use crate::transport::Lane;
use crate::{
    ChatLine, DEFAULT_PORT, Link, Match, Notice, Playlist, Protocol, SILENCE, Stage, after,
};
use census::Census;
use door::{Door, Knock};
use peer::Peer;

/// A snapshot is sent after every this many ticks.
const TICKS_PER_SNAPSHOT: u64 = 2;
/// How long the last match's results are left up, for those who have not gone.
const LAST_RESULTS: i64 = 8 * Time::TICKS_PER_SECOND as i64;

/// How to serve a match. Set the fields of the default.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hosting {
    /// Where to listen; loopback by default. Port 0 takes any that is free.
    pub address: SocketAddr,
    /// With one, traffic is secret and only those who know it can join.
    pub password: String,
    /// The most people, all of whom a round waits for. With none it takes eight and waits for one.
    pub players: Option<usize>,
    /// How many matches to play before stopping.
    pub matches: Option<u32>,
    /// A bad link to simulate.
    pub link: Link,
}

impl Default for Hosting {
    fn default() -> Self {
        let (password, players, matches, link) = Default::default();
        Self {
            address: (Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(),
            password,
            players,
            matches,
            link,
        }
    }
}

/// Serves one world. Call [`receive`](Self::receive) before each tick and [`send`](Self::send) after.
pub struct Server {
    door: Door,
    protocol: Protocol,
    /// By seat.
    peers: [Option<Peer>; Match::SEATS],
    census: Census,
    matches: Option<u32>,
    /// Those that the next tick is to be given.
    notices: Vec<Notice>,
    /// The match as it was last reported.
    reported: (u32, u32),
    log: Vec<String>,
}

impl Server {
    /// Listens for clients of a game, whose world has been given a protocol and a playlist.
    pub fn open(
        game: &str,
        protocol: &Protocol,
        hosting: &Hosting,
        world: &mut World,
    ) -> Result<Self, String> {
        let door = Door::open(crate::client::offer(game, protocol, world), hosting)?;
        world.insert_resource(Outbox::default());
        let (peers, census, reported, log) = Default::default();
        let (protocol, matches) = (protocol.clone(), hosting.matches);
        let notices = Vec::from_iter(hosting.players.map(Notice::Expected));
        Ok(Self { door, protocol, peers, census, matches, notices, reported, log })
    }

    /// Where it can be reached: its own address, or those of this machine on its networks and then
    /// loopback if it listens on all of them.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        let bound = self.door.address;
        if !bound.ip().is_unspecified() {
            return vec![bound];
        }
        let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|it| it.ip());
        let mut all = Vec::from_iter(all.filter(|ip| ip.is_ipv4() == bound.is_ipv4()));
        all.sort_by_key(IpAddr::is_loopback);
        all.extend(all.is_empty().then_some(bound.ip()));
        all.into_iter().map(|ip| (ip, bound.port()).into()).collect()
    }

    /// The lines for its log since this was last called.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }

    /// Whether it has played all its matches, and their results have been seen.
    pub fn is_done(&self, world: &World) -> bool {
        let (it, tick) = (world.resource::<Match>(), world.resource::<Time>().tick);
        self.has_played_all(it)
            && (it.stage() != Stage::Results
                || self.peers.iter().all(Option::is_none)
                || after(tick, it.since()) >= LAST_RESULTS)
    }

    /// Lets a tick's time pass, and gives the next tick the notices and people's actions that have come.
    /// `actions` has a place for every seat.
    pub fn receive(&mut self, world: &World, notices: &mut Vec<Notice>, actions: &mut [Actions]) {
        let (it, tick, mut messages) =
            (world.resource::<Match>(), world.resource::<Time>().tick, Vec::new());
        self.door.advance();
        self.peers.iter_mut().flatten().for_each(Peer::advance);
        while let Some(knock) = self.door.next(&mut self.log) {
            let seat_of =
                |id| self.peers.iter().position(|it| it.as_ref().is_some_and(|it| it.id == id));
            match knock {
                Knock::Came { id, address, name } => {
                    self.admit(Peer::new(id, address), &name, world)
                }
                Knock::Went(id) => _ = seat_of(id).and_then(|seat| self.remove(seat, "left")),
                Knock::Sent(id, payload) => {
                    let Some(seat) = seat_of(id) else { continue };
                    self.peers[seat].iter_mut().for_each(|peer| peer.hear(&payload, &mut messages));
                    for message in messages.drain(..).filter_map(|bytes| decode(&bytes)) {
                        self.obey(seat, message, world);
                    }
                }
            }
        }
        for (seat, actions) in actions.iter_mut().enumerate().take(Match::SEATS) {
            match &mut self.peers[seat] {
                Some(peer) if peer.silence >= SILENCE => {
                    self.dismiss(seat, "was not heard for 5 seconds")
                }
                Some(peer) if peer.wire.is_broken() => self.dismiss(seat, "fell too far behind"),
                Some(peer) => self.protocol.unpack_actions(peer.inputs.take(tick), actions),
                None => {}
            }
        }
        if self.has_played_all(it) {
            self.notices.retain(|notice| !matches!(notice, Notice::Ordered(..)));
        }
        notices.append(&mut self.notices);
    }

    /// Sends what a tick has changed.
    pub fn send(&mut self, world: &mut World) {
        let tick = world.resource::<Time>().tick;
        self.report(world);
        let next = tick.wrapping_add(tick.wrapping_neg() % TICKS_PER_SNAPSHOT);
        for (seat, event) in self.census.take_events(world, &self.protocol, next, &mut self.log) {
            let peers =
                self.peers.iter_mut().enumerate().filter(|(at, _)| seat.is_none_or(|it| it == *at));
            peers
                .flat_map(|(_, peer)| peer)
                .for_each(|peer| _ = peer.wire.send(Lane::Urgent, &event));
        }
        if next != tick || self.peers.iter().all(Option::is_none) {
            return;
        }
        self.census.count(world, &self.protocol, &mut self.log);
        for seat in 0..Match::SEATS {
            let Some(peer) = self.peers[seat].as_mut().filter(|peer| peer.has_spoken) else {
                continue;
            };
            let snapshot = self.census.snapshot(seat, peer.seen, peer.inputs.report(tick));
            if snapshot.is_some_and(|snapshot| peer.wire.send_once(&Down::Snapshot(snapshot))) {
                peer.feed_parcel();
                peer.wire.flush(|payload| self.door.send(peer.id, payload));
            } else {
                self.dismiss(seat, "cannot be sent a world that takes over 32 kB");
            }
        }
    }

    /// Tells every client why it is over.
    pub fn close(&mut self, reason: &str) {
        for peer in self.peers.iter_mut().filter_map(Option::take) {
            self.door.show_out(peer, reason);
        }
        self.door.shut();
    }

    fn has_played_all(&self, it: &Match) -> bool {
        self.matches.is_some_and(|matches| it.finished() >= matches)
    }

    /// A person takes a free seat, or else a bot's.
    fn admit(&mut self, mut peer: Peer, name: &str, world: &World) {
        let free = (0..Match::SEATS).filter(|&seat| self.peers[seat].is_none());
        let seat = free.min_by_key(|&seat| world.resource::<Match>().seat(seat).is_some());
        let seat = match (check_name(name), seat) {
            (Ok(()), Some(seat)) => seat,
            (Err(reason), _) => return self.door.show_out(peer, &reason),
            (_, None) => return self.door.show_out(peer, "the server is full"),
        };
        peer.wire.send(Lane::Urgent, &Down::Welcome { seat });
        for listing in world.resource::<Playlist>().levels() {
            let (name, bytes) =
                (listing.name.clone(), listing.parcel.as_ref().map_or(0, |it| it.len()));
            peer.wire.send(Lane::Urgent, &Down::Listed { name, id: listing.id, bytes });
        }
        self.notices.push(Notice::Joined(seat, name.into()));
        self.peers[seat] = Some(peer);
    }

    fn obey(&mut self, seat: usize, message: Up, world: &World) {
        let Some(peer) = &mut self.peers[seat] else { return };
        match message {
            Up::Inputs { seen, first, changes } => {
                let tick = world.resource::<Time>().tick;
                peer.seen = seen
                    .into_iter()
                    .chain(peer.seen)
                    .filter(|&it| after(it, tick) <= 0)
                    .max_by_key(|&it| after(it, tick));
                peer.inputs.put(first, &changes, self.protocol.action_count(), tick);
            }
            _ if !peer.orders.spend() => self.dismiss(seat, "sent over 20 requests a second"),
            Up::Order(order) => self.notices.push(Notice::Ordered(Some(seat), order)),
            Up::Loaded(round) => self.notices.push(Notice::Loaded(seat, round)),
            Up::Want(level) => peer.ask_for(level, world.resource()),
            Up::Chat(text) if text.chars().count() > LONGEST_CHAT => {
                peer.tell(&format!("A line has at most {LONGEST_CHAT} characters."));
            }
            Up::Chat(_) if !peer.lines.spend() => peer.tell("Not sent: at most one line a second."),
            Up::Chat(text) => {
                let line = ChatLine::new(Some(peer.name.as_deref().unwrap_or_default()), &text);
                if !line.text.is_empty() {
                    self.log.push(format!(
                        "{:?} says {:?}",
                        line.name.as_deref().unwrap_or_default(),
                        line.text
                    ));
                    self.say(line);
                }
            }
        }
    }

    /// Logs what the tick made of the notices, and shows out anyone who has lost a seat.
    fn report(&mut self, world: &World) {
        let it = world.resource::<Match>();
        for seat in 0..Match::SEATS {
            match (&mut self.peers[seat], it.seat(seat)) {
                (Some(peer @ Peer { name: None, .. }), Some(taken)) => {
                    self.log.push(format!("{:?} joined from {}", taken.name, peer.address));
                    peer.name = Some(taken.name.clone());
                    self.say(ChatLine::new(None, &format!("{} joined", taken.name)));
                }
                (Some(_), None) => self.dismiss(seat, "did not load the level in 30 seconds"),
                _ => {}
            }
        }
        let (round, finished) = std::mem::replace(&mut self.reported, (it.round(), it.finished()));
        if let Some(listing) =
            world.resource::<Playlist>().levels().get(it.level()).filter(|_| round != it.round())
        {
            let players = it.players().count();
            self.log.push(format!("round {}: {:?}, players {players}", it.round(), listing.name));
        }
        if finished != it.finished() {
            self.log.push(format!("results of match {}", it.finished()));
            self.log.extend(it.results().iter().map(|placing| format!("  {placing}")));
        }
    }

    fn say(&mut self, line: ChatLine) {
        let message = Down::Chat(line);
        self.peers.iter_mut().flatten().for_each(|peer| _ = peer.wire.send(Lane::Urgent, &message));
    }

    /// `deed` follows the player's name.
    fn remove(&mut self, seat: usize, deed: &str) -> Option<Peer> {
        let peer = self.peers[seat].take()?;
        let name = peer.name.as_deref().unwrap_or("Someone");
        self.log.push(format!("{name:?} {deed}"));
        self.say(ChatLine::new(None, &format!("{name} {deed}")));
        self.notices.push(Notice::Left(seat));
        Some(peer)
    }

    fn dismiss(&mut self, seat: usize, deed: &str) {
        if let Some(peer) = self.remove(seat, deed) {
            self.door.show_out(peer, &format!("the server dropped this player, who {deed}"));
        }
    }
}
