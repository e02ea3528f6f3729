//! An app as a match: alone, as its server, or as one of its clients.

mod beat;
mod levels;
mod ticks;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use linefill_ecs::{IntoSystem, Phase, Res, ResMut, World};
use linefill_net::{Client, Here, Hosting, Joining, Match, Notice, Order, Protocol, Server, Stage};
use linefill_sim::Actions;

use crate::players::Bot;
use crate::{App, Error, Outcome, Standing};
pub(crate) use beat::Beat;

/// A server that is listening.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Serving {
    /// Where it can be reached. There is at least one, and loopback comes last.
    pub addresses: Vec<SocketAddr>,
    /// Setting it, from any thread or a signal's handler, ends the run in good order.
    pub stop: Arc<AtomicBool>,
}

impl Serving {
    /// Sets [`stop`](Self::stop).
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

pub(crate) enum Role {
    Alone,
    Server(Box<Server>, Arc<AtomicBool>),
    Client(Box<Client>),
}

pub(crate) struct Network {
    protocol: Protocol,
    pub role: Role,
    /// Makes the bot of a seat, from a seed.
    make_bot: Option<Box<dyn Fn(usize, u64) -> Bot + Send>>,
    /// Those that have been needed, by seat, each with the round that it was made for.
    bots: [Option<(u32, Bot)>; Match::SEATS],
    /// Whether one plays for the person at this machine.
    pub has_stand_in: bool,
    is_always_ready: bool,
    /// The round after which that person was last marked ready.
    readied: Option<u32>,
    /// Why the first level that could not be sent to a client could not.
    unsendable: Option<Error>,
    /// For the authority's next tick.
    notices: Vec<Notice>,
}

/// Nobody is left waiting for an app that has ended, in whatever way.
impl Drop for Network {
    fn drop(&mut self) {
        match &mut self.role {
            Role::Server(server, stop) if stop.load(Ordering::Relaxed) => {
                server.close("the server has been stopped")
            }
            Role::Server(server, _) => server.close("the server has finished"),
            Role::Client(client) => client.close(),
            Role::Alone => {}
        }
    }
}

impl Network {
    /// `seat` is who asks, unless it is whoever runs the program.
    pub fn order(&mut self, seat: Option<usize>, order: Order) {
        match &mut self.role {
            Role::Client(client) => client.order(order),
            _ => self.notices.push(Notice::Ordered(seat, order)),
        }
    }
}

impl App {
    /// Makes the app a match for up to eight players. Its world gains a [`Match`], a
    /// [`Playlist`](crate::net::Playlist) and a [`Here`], and its [`Standing`] follows the results.
    ///
    /// Then add its rules, and then its [levels](Self::add_match_level). Panics the second time.
    pub fn add_match(&mut self, protocol: Protocol) -> &mut Self {
        assert!(self.core.network.is_none(), "an app has one match");
        protocol.install(&mut self.core.simulation);
        self.world().insert_resource(Standing::default());
        let (make_bot, bots, has_stand_in, is_always_ready, readied, unsendable, notices) =
            Default::default();
        let role = Role::Alone;
        self.core.network = Some(Network {
            protocol,
            role,
            make_bot,
            bots,
            has_stand_in,
            is_always_ready,
            readied,
            unsendable,
            notices,
        });
        self.add_system(keep_standing.in_phase(Phase(Phase::LATE.0 + 900)))
    }

    /// Whether it has been [made a match](Self::add_match). The calls for one panic if it has not.
    pub fn has_match(&self) -> bool {
        self.core.network.is_some()
    }

    /// Says how the match's bots are made, from a seat and a seed. Each round has new ones. A bot sets
    /// the actions of its seat before each tick, and must do with what a client knows.
    pub fn set_match_bot<B>(&mut self, make: impl Fn(usize, u64) -> B + Send + 'static) -> &mut Self
    where
        B: FnMut(&World, &mut Actions) + Send + 'static,
    {
        self.network().make_bot = Some(Box::new(move |seat, seed| Box::new(make(seat, seed))));
        self
    }

    /// Has one of those play for the person at this machine, who is then [always ready](Self::stay_ready).
    pub fn let_bot_play(&mut self) -> &mut Self {
        self.network().has_stand_in = true;
        self.stay_ready()
    }

    /// Marks the person at this machine as ready in every lobby.
    pub fn stay_ready(&mut self) -> &mut Self {
        self.network().is_always_ready = true;
        self
    }

    /// Gives the match an order with its next tick. On a client it is the player's; elsewhere it is
    /// obeyed as the host's would be.
    pub fn order(&mut self, order: Order) -> &mut Self {
        self.network().order(None, order);
        self
    }

    /// Seats the person at this machine, with no server. A replay ignores it, and a resumed save already
    /// has its players.
    pub fn play_alone(&mut self, name: &str) -> &mut Self {
        self.network().notices.splice(..0, [Notice::Alone, Notice::Joined(0, name.into())]);
        self
    }

    /// Starts to listen for clients. A run then has no frames, keeps time with the clock, and logs on
    /// standard error.
    pub fn serve(&mut self, hosting: &Hosting) -> Result<Serving, Error> {
        self.refuse_files("a server", false)?;
        self.network().unsendable.take().map_or(Ok(()), Err)?;
        let (name, protocol) = (self.core.origin.name.clone(), self.network().protocol.clone());
        let server =
            Server::open(&name, &protocol, hosting, self.world()).map_err(Error::Network)?;
        let serving = Serving { addresses: server.addresses(), stop: Arc::default() };
        self.network().role = Role::Server(Box::new(server), serving.stop.clone());
        Ok(serving)
    }

    /// Starts to connect to a server, whose world this one then copies. Failing to, or losing it, ends
    /// the run with an [`Error::Network`] that says why.
    pub fn connect(&mut self, joining: &Joining) -> Result<(), Error> {
        self.refuse_files("a client", true)?;
        let (name, protocol) = (self.core.origin.name.clone(), self.network().protocol.clone());
        let client = Client::open(&name, &protocol, joining, self.options().seed, self.world());
        self.network().role = Role::Client(Box::new(client.map_err(Error::Network)?));
        Ok(())
    }

    /// How a client's connection is doing.
    pub fn traffic(&self) -> Option<linefill_net::Traffic> {
        self.core.traffic()
    }

    #[track_caller]
    fn network(&mut self) -> &mut Network {
        self.core.network.as_mut().expect("the app has no match: call `add_match` first")
    }

    fn refuse_files(&self, role: &str, is_client: bool) -> Result<(), Error> {
        let options = self.options();
        let flags = [
            ("--resume", options.resume.is_some()),
            ("--replay", options.replay.is_some()),
            ("--save", options.save.is_some()),
            ("--record, which is for the server", options.record.is_some() && is_client),
        ];
        match flags.into_iter().find(|(_, is_given)| *is_given) {
            Some((flag, _)) => Err(Error::Network(format!("{role} takes no {flag}"))),
            None => Ok(()),
        }
    }
}

/// A round is won by a first place with a score.
fn keep_standing((it, here): (Res<Match>, Res<Here>), mut standing: ResMut<Standing>) {
    let has_played = here.seat.and_then(|seat| it.seat(seat)).is_some_and(|seat| seat.is_playing);
    *standing = Standing::default();
    if it.stage() == Stage::Results && has_played {
        let own = it.results().iter().find(|placing| Some(placing.seat) == here.seat);
        standing.score = own.map_or(0, |own| own.score);
        let has_won = own.is_some_and(|own| own.place == 1 && own.score > 0);
        standing.outcome = if has_won { Outcome::Won } else { Outcome::Lost };
    }
}
