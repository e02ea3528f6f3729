//! A match of each game between a server and a client in memory, with damage to what either receives.
//!
//! An input is a list of edits. Setting a match up takes far longer than a tick, so one goes on from
//! input to input, and a finding is explained by its backtrace rather than by its input alone.

use std::net::SocketAddr;
use std::sync::Mutex;

use linefill::net::{Hosting, Joining, Listing, Order, Playlist};
use linefill::{App, Checkpoint};
use linefill_net::Parcel;
use linefill_shell::{Game, Setup};

use crate::scratch::options;

const TICKS_PER_INPUT: u32 = 2;
/// A client starts afresh after this many, to be sent the whole world and its level again.
const INPUTS_PER_VISIT: u32 = 300;

static TABLES: Mutex<Vec<Table>> = Mutex::new(Vec::new());

struct Table {
    server: App,
    client: App,
    address: SocketAddr,
    /// The client as it was before it was sent anything.
    fresh: (Checkpoint, Vec<Listing>),
    inputs: u32,
}

impl Table {
    fn of(game: &dyn Game) -> Self {
        let level = format!("{}/seeds/level/{}.json", env!("CARGO_MANIFEST_DIR"), game.name());
        let mut setup = Setup::in_level(level);
        setup.bots = Some(1);
        let (server, serving) =
            linefill_shell::serve(game, &setup, &Hosting::default(), options()).unwrap();
        let (mut setup, address) = (Setup::default(), serving.addresses[0]);
        setup.joining = Some(Joining::new(address));
        let mut client = linefill_shell::build_in(game, &setup, options()).unwrap();
        let mut alone = linefill_shell::build(game, options()).unwrap();
        let fresh = (client.checkpoint(), alone.world().resource::<Playlist>().0.clone());
        game.add_bot(&mut client);
        Self { server, client, address, fresh, inputs: 0 }
    }

    fn step(&mut self) {
        self.inputs += 1;
        let tick = |_| self.server.advance(1).and_then(|()| self.client.advance(1));
        if (0..TICKS_PER_INPUT).try_for_each(tick).is_err() || self.inputs == INPUTS_PER_VISIT {
            self.client.roll_back(&self.fresh.0).unwrap();
            self.client.world().resource_mut::<Playlist>().0 = self.fresh.1.clone();
            self.client.connect(&Joining::new(self.address)).unwrap();
            self.client.order(Order::Ready(true));
            self.inputs = 0;
        } else if self.inputs % 20 == 0 {
            self.client.order(Order::Ready(true));
        }
    }
}

pub fn run(input: &[u8]) {
    _ = Parcel::unpack(input);
    let [which, edits @ ..] = input else { return };
    damage_with(edits.into());
    // After a panic there are none, since they were taken out.
    let mut tables = std::mem::take(&mut *TABLES.lock().unwrap());
    if tables.is_empty() {
        tables = vec![Table::of(&linefill_race::RACE), Table::of(&linefill_crystals::CRYSTALS)];
    }
    tables[usize::from(which % 2)].step();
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
