//! A match of each game between a server and a client in memory, with damage to what either receives.
//!
//! An input is a list of edits. Setting a match up takes far longer than a tick, so one goes on from
//! input to input, and a finding is explained by its backtrace rather than by its input alone.

use std::sync::Mutex;

use linefill::net::{Hosting, Joining, Listing, Order, Playlist};
use linefill::{App, AppSnapshot, Error};
use linefill_net::Parcel;
use linefill_shell::{Game, Setup};

use crate::scratch::options;

const TICKS_PER_INPUT: u32 = 2;
/// Both ends start afresh after this many, or when the connection ends.
const INPUTS_PER_VISIT: u32 = 500;
/// From the first hello to a round in play.
const WARM_UP: u32 = 240;

static TABLES: Mutex<Vec<Table>> = Mutex::new(Vec::new());

struct Table {
    server: App,
    client: App,
    /// Each end before they met, and the client's own levels.
    fresh: (AppSnapshot, AppSnapshot, Vec<Listing>),
    visits: u32,
    inputs: u32,
}

impl Table {
    fn of(game: &dyn Game) -> Result<Self, Error> {
        let level = format!("{}/seeds/level/{}.json", env!("CARGO_MANIFEST_DIR"), game.name());
        let mut setup = Setup::in_level(level);
        setup.bots = Some(1);
        let (mut server, _) = linefill_shell::serve(game, &setup, &Hosting::default(), options())?;
        server.advance(1)?;
        let mut client = linefill_shell::build(game, options())?;
        game.add_bot(&mut client);
        let levels = client.world().resource::<Playlist>().0.clone();
        let fresh = (server.snapshot(), client.snapshot(), levels);
        let mut table = Self { server, client, fresh, visits: 0, inputs: 0 };
        table.meet().map(|()| table)
    }

    /// Damage seldom lets a visit last into a round, so every other one is spared until then.
    fn meet(&mut self) -> Result<(), Error> {
        damage_with(Vec::new());
        self.server.restore(&self.fresh.0)?;
        self.client.restore(&self.fresh.1)?;
        self.client.world().resource_mut::<Playlist>().0 = self.fresh.2.clone();
        self.client.connect(&Joining::new(self.server.serve(&Hosting::default())?.addresses[0]))?;
        self.client.order(Order::Ready(true));
        (self.visits, self.inputs) = (self.visits + 1, 0);
        self.run(self.visits % 2 * WARM_UP)
    }

    fn run(&mut self, ticks: u32) -> Result<(), Error> {
        (0..ticks).try_for_each(|_| self.server.advance(1).and_then(|()| self.client.advance(1)))
    }
}

pub fn run(input: &[u8]) {
    _ = Parcel::unpack(input);
    let [which, edits @ ..] = input else { return };
    // After a panic there are none, since they were taken out.
    let mut tables = std::mem::take(&mut *TABLES.lock().unwrap());
    if tables.is_empty() {
        let games: [&dyn Game; _] = [&linefill_race::RACE, &linefill_crystals::CRYSTALS];
        tables.extend(games.map(|game| Table::of(game).expect("a match is set up")));
    }
    let table = &mut tables[usize::from(which % 2)];
    damage_with(edits.into());
    table.inputs += 1;
    if table.run(TICKS_PER_INPUT).is_err() || table.inputs == INPUTS_PER_VISIT {
        table.meet().expect("ends that are spared damage can meet");
    }
    *TABLES.lock().unwrap() = tables;
}

/// An edit is which layer, which arrival there, where in it, how many bytes go, how many come, and those.
#[cfg(fuzzing)]
fn damage_with(edits: Vec<u8>) {
    let mut arrivals = [0u8; 3];
    linefill_net::fuzzing::set_damage(move |layer, bytes| {
        let (layer, mut rest) = (layer as usize, &edits[..]);
        arrivals[layer] = arrivals[layer].wrapping_add(1);
        while let [wanted, arrival, at, gone, count, more @ ..] = rest {
            let new;
            (new, rest) = more.split_at(more.len().min(usize::from(count % 64)));
            if usize::from(wanted % 8).min(2) == layer && arrival % 4 == arrivals[layer] % 4 {
                let at = (usize::from(wanted / 8) << 8 | usize::from(*at)) % (bytes.len() + 1);
                let end = if *gone == u8::MAX { usize::MAX } else { at + usize::from(gone % 4) };
                bytes.splice(at..end.min(bytes.len()), new.iter().copied());
            }
        }
    });
}

#[cfg(not(fuzzing))]
fn damage_with(_: Vec<u8>) {
    panic!("only `make fuzz` builds a network that is in memory");
}

/// Small and huge numbers all over each layer, a message of each kind, a greeting, and a parcel.
pub fn seeds() -> Vec<Vec<u8>> {
    let edit = |game: u8, layer: u8, at: u8, gone: u8, new: &[u8]| {
        [&[game, layer, at % 4, at, gone, new.len() as u8], new].concat()
    };
    let numbers: [&[u8]; 4] =
        [&[1], &[18], b"\xfe\xff\xff\xff\x0f", b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"];
    let mut seeds = Vec::new();
    for at in 0..96 {
        seeds.extend(numbers.map(|number| edit(at / 4 % 2, 2 - at / 80, at, 1, number)));
    }
    seeds.extend((0..8).map(|kind| edit(kind % 2, 2, 0, u8::MAX, &[kind, 1, 1, 1, 1, 1, 1, 1])));
    seeds.push(edit(0, 0, 0, u8::MAX, b"\xfflinefill\x01\x05\x04race\x01\x30\x01\0\0\0"));
    seeds.extend(Parcel { files: vec![("a/b.json".into(), b"{}".into())] }.pack());
    seeds
}
