//! Ends that do not keep to the rules, which only this crate can make. All are on loopback.

use std::net::UdpSocket;

use linefill_sim::Simulation;
use proptest::prelude::*;

use super::*;
use crate::message::encode;
use crate::transport::greeting::{Greeting, HELLO_BYTES};
use crate::{Hosting, Server, TICK};

const ACTIONS: &[&str] = &["go"];

/// A lobby with no levels.
struct Table {
    server: (Server, Simulation),
    clients: Vec<(Client, Simulation, Option<String>)>,
    actions: Vec<Actions>,
}

fn simulation() -> Simulation {
    let mut simulation = Simulation::new();
    Protocol::new(ACTIONS).install(&mut simulation);
    simulation
}

impl Table {
    fn of(clients: usize) -> Self {
        let (mut served, protocol) = (simulation(), Protocol::new(ACTIONS));
        let hosting = Hosting { address: ([127, 0, 0, 1], 0).into(), ..Hosting::default() };
        let server = Server::open("test", &protocol, &hosting, &mut served.world).unwrap();
        let join = |_| {
            let (mut own, joining) = (simulation(), Joining::new(server.addresses()[0]));
            (Client::open("test", &protocol, &joining, 1, &mut own.world).unwrap(), own, None)
        };
        let clients = (0..clients).map(join).collect();
        let mut table = Self { server: (server, served), clients, actions: Vec::new() };
        table.run(30, 0.0);
        table
    }

    /// Every client holds its one action at a value.
    fn run(&mut self, ticks: usize, go: f32) {
        for _ in 0..ticks {
            let ((server, served), mut notices) = (&mut self.server, Vec::new());
            self.actions = vec![Actions::default(); Match::SEATS];
            server.receive(&served.world, &mut notices, &mut self.actions);
            notices.into_iter().for_each(|notice| served.world.send_event(notice));
            served.tick(&self.actions);
            server.send(&mut served.world);
            for (client, own, ended) in self.clients.iter_mut().filter(|it| it.2.is_none()) {
                let pace = client.update(TICK, &mut own.world).map_err(|it| *ended = Some(it));
                for _ in 0..pace.map_or(0, |pace| pace.ticks) {
                    let mut actions = vec![Actions::default()];
                    actions[0].set("go", go);
                    client.begin_tick(&mut own.world);
                    client.act(&mut actions, &own.world);
                    own.tick(&actions);
                    client.end_tick(&mut own.world);
                }
            }
        }
    }

    /// Asserts that a client is still connected, and that its inputs are still used.
    #[track_caller]
    fn serves(&mut self, client: usize) {
        self.run(90, 0.5);
        let (_, own, ended) = &self.clients[client];
        assert_eq!(*ended, None);
        assert_eq!(self.actions[own.world.resource::<Here>().seat.unwrap()].value("go"), 0.5);
    }

    fn stranger(&self) -> UdpSocket {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.connect(self.server.0.addresses()[0]).unwrap();
        socket.set_nonblocking(true).unwrap();
        socket
    }
}

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(prop_oneof![3 => 0..8u8, 1 => any::<u8>()], 0..48)
}

#[test]
fn empty_cut_oversized_and_unknown_packets_from_a_client_s_address_or_a_stranger_change_nothing() {
    let mut table = Table::of(2);
    let stranger = table.stranger();
    for first in 0..=255 {
        for length in [0, 1, 17, 18, 24, 30, 1078, 1401, 3000] {
            let packet = [vec![first], vec![255; length]].concat();
            table.clients[0].0.dial.send_raw(&packet[..length]);
            stranger.send(&packet[..length]).unwrap();
        }
        // Slowly enough for the limit on rates to let them all through.
        table.run(9, 0.0);
    }
    table.serves(0);
    table.serves(1);
}

#[test]
fn a_hello_is_answered_in_no_more_bytes_and_at_a_limited_rate() {
    let mut table = Table::of(0);
    let (stranger, hello) = (table.stranger(), Greeting::Hello { nonce: 5 }.write());
    let mut answers = |hello: &[u8], count| {
        (0..count).for_each(|_| _ = stranger.send(hello).unwrap());
        table.run(2, 0.0);
        Vec::from_iter(std::iter::from_fn(|| stranger.recv(&mut [0; 2000]).ok()))
    };
    assert!(answers(&hello[..20], 1).is_empty());
    let answered = answers(&hello, 100);
    assert!(answered.len() == 63 && answered.iter().all(|&it| it <= HELLO_BYTES), "{answered:?}");
}

#[test]
fn inputs_of_nan_and_1e30_reach_the_rules_as_0_and_8() {
    let mut table = Table::of(1);
    for (sent, got) in [(1e30, 32767.0 / 4096.0), (f32::NAN, 0.0), (-1e30, -8.0)] {
        table.run(20, sent);
        assert_eq!(table.actions[0].value("go"), got);
    }
    let tick = table.server.1.world.resource::<Time>().tick;
    let Client { dial, wire, .. } = &mut table.clients[0].0;
    wire.send_once(&Up::Inputs { seen: Some(tick + 999), first: tick, changes: vec![1, i64::MAX] });
    wire.flush(|payload| dial.send(payload));
    table.run(1, 0.0);
    assert_eq!(table.actions[0].value("go"), 32767.0 / 4096.0);
    table.serves(0);
}

#[test]
fn chat_is_plain_and_limited_and_a_flood_of_requests_ends_only_its_sender() {
    let mut table = Table::of(2);
    table.clients.iter_mut().for_each(|it| _ = it.0.take_chat());
    let wire = &mut table.clients[0].0.wire;
    wire.send(Lane::Urgent, &Up::Chat("x".repeat(121)));
    (0..6).for_each(|_| _ = wire.send(Lane::Urgent, &Up::Chat("a\n\u{1b}[2J\"b".into())));
    table.run(10, 0.0);
    let [own, other] = [0, 1]
        .map(|at| Vec::from_iter(table.clients[at].0.take_chat().into_iter().map(|it| it.text)));
    assert_eq!(other, ["a  [2J\"b"; 4]);
    assert!(own[0].contains("at most 120") && own[5].contains("one line a second"), "{own:?}");
    assert!(table.server.0.take_log().contains(&r#""Player" says "a  [2J\"b""#.into()));

    (0..200).for_each(|_| table.clients[0].0.order(Order::AddBot));
    table.serves(1);
    assert!(table.clients[0].2.as_ref().unwrap().contains("20 requests a second"));
}

proptest! {
    #![proptest_config(crate::seeded(24))]
    #[test]
    fn no_bytes_from_one_client_disturb_another(all in prop::collection::vec((0..3u8, bytes()), 100)) {
        let mut table = Table::of(2);
        for (how, bytes) in all {
            let Client { dial, wire, .. } = &mut table.clients[0].0;
            match (how, decode::<Up>(&bytes)) {
                (0, _) => dial.send_raw(&bytes),
                (1, Some(message)) => _ = wire.send_once(&message),
                _ => dial.send(&bytes),
            }
            table.run(1, 0.0);
        }
        table.serves(1);
    }

    #[test]
    fn no_message_from_a_server_panics_a_client(all in prop::collection::vec((bytes(), prop::collection::vec(0..5i64, 0..16)), 300)) {
        let mut table = Table::of(1);
        let (client, own, _) = &mut table.clients[0];
        let mut tick = own.world.resource::<Time>().tick;
        for (bytes, changes) in all {
            tick += 2;
            let snapshot = Snapshot { tick, age: bytes.len() as u8 % 2 * 2, round: None, heard: 0, tightest: None, changes };
            for message in [Down::Snapshot(snapshot)].into_iter().chain(decode(&bytes)) {
                let refusal = client.obey(decode(&encode(&message)).unwrap(), &mut own.world).err();
                prop_assert!(refusal.is_none_or(|it| !it.contains(char::is_control)));
            }
            client.clock.advance(2 * TICK);
            client.clock.pace(&mut own.world.resource_mut::<Time>().tick);
            client.begin_tick(&mut own.world);
            client.act(&mut Vec::new(), &own.world);
            own.tick(&[]);
            client.end_tick(&mut own.world);
        }
    }
}

#[test]
fn a_client_that_wakes_before_its_server_from_a_pause_of_both_stays() {
    let mut table = Table::of(1);
    let (client, own, _) = &mut table.clients[0];
    for elapsed in [TICK, Duration::from_secs(6)] {
        client.update(elapsed, &mut own.world).unwrap();
    }
    table.serves(0);
}
