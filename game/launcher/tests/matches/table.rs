//! A server and its clients on loopback, which take turns in one thread, so that no clock is read.

use std::net::SocketAddr;

use linefill::net::{Here, Hosting, Joining, Link, Match, Order, Player, Stage};
use linefill::prelude::*;
use linefill_shell::{Game, Setup};

pub struct Guest {
    pub app: App,
    /// Why its connection ended.
    pub ended: Option<String>,
    /// It no longer runs, and has said nothing of that.
    pub is_killed: bool,
}

pub struct Table {
    game: &'static dyn Game,
    pub server: App,
    pub server_is_killed: bool,
    pub address: SocketAddr,
    pub guests: Vec<Guest>,
}

pub fn options() -> Options {
    let mut options = Options::default();
    (options.no_render, options.threads, options.size) = (true, Some(1), Some([640, 360]));
    options
}

/// The entity of the player in a seat.
pub fn player(app: &mut App, seat: usize) -> Option<Entity> {
    let players = app.world().query_filtered::<(Entity, &Player), With<Position3>>();
    players.iter().find(|it| it.1.0 == seat).map(|it| it.0)
}

impl Table {
    pub fn with(
        game: &'static dyn Game,
        setup: &Setup,
        mut hosting: Hosting,
        options: Options,
    ) -> Self {
        hosting.address.set_port(0);
        let (server, serving) = linefill_shell::serve(game, setup, &hosting, options).unwrap();
        Self {
            game,
            server,
            server_is_killed: false,
            address: serving.addresses[0],
            guests: vec![],
        }
    }

    /// Its guests sit in order, and are always ready. It waits for them all.
    pub fn of(game: &'static dyn Game, setup: &Setup, guests: usize, link: Link) -> Self {
        let mut hosting = Hosting::default();
        hosting.players = Some(guests);
        let mut table = Self::with(game, setup, hosting, options());
        (0..guests).for_each(|_| _ = table.seat(link));
        table
    }

    pub fn joining(&self) -> Joining {
        Joining::new(self.address)
    }

    /// Returns the guest's number once it has a seat or a refusal.
    pub fn join(&mut self, game: &dyn Game, joining: Joining) -> usize {
        let (mut setup, mut options, at) = (Setup::default(), options(), self.guests.len());
        (setup.joining, options.seed) = (Some(joining), at as u64);
        let app = linefill_shell::build_in(game, &setup, options).unwrap();
        self.guests.push(Guest { app, ended: None, is_killed: false });
        self.until(400, |table| {
            let Guest { app, ended, .. } = &mut table.guests[at];
            ended.is_some() || app.world().resource::<Here>().seat.is_some()
        });
        at
    }

    pub fn seat(&mut self, link: Link) -> usize {
        let mut joining = self.joining();
        joining.link = link;
        let at = self.join(self.game, joining);
        assert_eq!(self.guests[at].ended, None);
        at
    }

    pub fn let_bots_play(&mut self) {
        self.guests.iter_mut().for_each(|guest| self.game.add_bot(&mut guest.app));
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            if !self.server_is_killed {
                self.server.advance(1).unwrap();
            }
            for guest in self.guests.iter_mut().filter(|it| !it.is_killed && it.ended.is_none()) {
                guest.ended = guest.app.advance(1).err().map(|error| error.to_string());
            }
        }
    }

    /// Returns how many ticks it took.
    #[track_caller]
    pub fn until(&mut self, most: u32, mut is_so: impl FnMut(&mut Self) -> bool) -> u32 {
        for ticks in 0..most {
            if is_so(self) {
                return ticks;
            }
            self.run(1);
        }
        let ended = Vec::from_iter(self.guests.iter().map(|guest| guest.ended.clone()));
        panic!("not in {most} ticks: {:?} {ended:?}", self.it())
    }

    #[track_caller]
    pub fn reach(&mut self, stage: Stage, most: u32) -> u32 {
        self.until(most, |table| table.it().stage() == stage)
    }

    pub fn it(&mut self) -> &Match {
        self.server.world().resource()
    }

    pub fn order(&mut self, guest: usize, order: Order) {
        self.guests[guest].app.order(order);
    }
}
