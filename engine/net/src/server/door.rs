//! Who gets in: the greeting, the password, and netcode's encrypted connections.

use std::collections::{HashMap, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};

use super::{Hosting, Peer};
use crate::message::{Down, decode};
use crate::transport::Socket;
use crate::transport::greeting::{self, Greeting, Offer, PLACEHOLDER};
use crate::{Match, TICK};

/// The most datagrams a second that are read from one machine's strangers, and how many machines.
const MOST_KNOCKS: u32 = 64;
const MOST_STRANGERS: usize = 64;
/// The most that are read from one client.
const MOST_DATAGRAMS: u32 = 240;
/// A farewell cannot be sent again later, so it is sent several times at once.
const FAREWELLS: usize = 4;

pub(super) enum Knock {
    Came { id: u64, address: SocketAddr, name: String },
    Sent(u64, Vec<u8>),
    Went(u64),
}

pub(super) struct Door {
    pub address: SocketAddr,
    socket: Socket,
    netcode: NetcodeServer,
    offer: Offer,
    /// How many datagrams each client and each other machine has sent in this second.
    clients: HashMap<SocketAddr, u32>,
    strangers: HashMap<IpAddr, u32>,
    /// Who was last refused, so that repeats of a request make one line in the log.
    refused: Option<SocketAddr>,
    knocks: VecDeque<Knock>,
}

impl Door {
    pub fn open(mut offer: Offer, hosting: &Hosting) -> Result<Self, String> {
        let refusal = |error| format!("cannot listen on {}: {error}", hosting.address);
        let socket = Socket::bind(hosting.address, hosting.link, 1).map_err(refusal)?;
        offer.salt = (!hosting.password.is_empty()).then(renetcode::generate_random_bytes);
        let private_key = greeting::key(&hosting.password, offer.salt);
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: hosting.players.unwrap_or(Match::SEATS).clamp(1, Match::SEATS),
            protocol_id: offer.fingerprint,
            public_addresses: vec![PLACEHOLDER],
            authentication: ServerAuthentication::Secure { private_key },
        });
        let (address, (clients, strangers, refused, knocks)) =
            (socket.address().map_err(refusal)?, Default::default());
        Ok(Self { address, socket, netcode, offer, clients, strangers, refused, knocks })
    }

    pub fn advance(&mut self) {
        let second = self.socket.now.as_secs();
        self.socket.advance(TICK);
        self.netcode.update(TICK);
        if self.socket.now.as_secs() != second {
            self.clients.values_mut().for_each(|count| *count = 0);
            self.strangers.clear();
        }
        for id in self.netcode.clients_id() {
            let result = self.netcode.update_client(id);
            self.knocks.extend(act(result, &mut self.socket, &mut self.clients));
        }
    }

    pub fn next(&mut self, log: &mut Vec<String>) -> Option<Knock> {
        while self.knocks.is_empty() {
            let (from, mut bytes) = self.socket.receive()?;
            if self.is_flooding(from) {
                continue;
            }
            if let Some(Greeting::Hello { nonce }) = Greeting::read(&bytes) {
                let is_full = self.netcode.connected_clients() >= self.netcode.max_clients();
                let offer = Offer {
                    is_full,
                    seconds: self.socket.now.as_secs() as u32,
                    ..self.offer.clone()
                };
                self.answer(from, &Greeting::Offer { nonce, offer }, bytes.len());
            } else if greeting::is_netcode(&bytes) {
                let (is_asking, length) = (
                    greeting::is_request(&bytes) && !self.clients.contains_key(&from),
                    bytes.len(),
                );
                match self.netcode.process_packet(from, &mut bytes) {
                    ServerResult::None if is_asking && self.offer.salt.is_some() => {
                        if self.refused.replace(from) != Some(from) {
                            log.push(format!("refused {from}: wrong password"));
                        }
                        self.answer(from, &Greeting::WrongPassword, length);
                    }
                    result => self.knocks.extend(act(result, &mut self.socket, &mut self.clients)),
                }
            }
        }
        self.knocks.pop_front()
    }

    pub fn send(&mut self, id: u64, payload: &[u8]) {
        if let Ok((to, packet)) = self.netcode.generate_payload_packet(id, payload) {
            self.socket.send(to, packet);
        }
    }

    /// Ends a connection, and says why.
    pub fn show_out(&mut self, mut peer: Peer, reason: &str) {
        for _ in 0..FAREWELLS {
            peer.wire.send_once(&Down::Goodbye(reason.into()));
            peer.wire.flush(|payload| self.send(peer.id, payload));
        }
        // Netcode's own packet is not sent, since it could overtake the reason.
        self.netcode.disconnect(peer.id);
        self.clients.remove(&peer.address);
    }

    /// Sends at once what a simulated link still holds.
    pub fn shut(&mut self) {
        self.socket.release(Duration::MAX);
    }

    fn is_flooding(&mut self, from: SocketAddr) -> bool {
        let has_room =
            self.strangers.len() < MOST_STRANGERS || self.strangers.contains_key(&from.ip());
        let (count, most) = match self.clients.get_mut(&from) {
            Some(count) => (count, MOST_DATAGRAMS),
            None if has_room => (self.strangers.entry(from.ip()).or_default(), MOST_KNOCKS),
            None => return true,
        };
        *count += 1;
        *count > most
    }

    fn answer(&mut self, to: SocketAddr, greeting: &Greeting, asked_in: usize) {
        let bytes = greeting.write();
        if bytes.len() <= asked_in {
            self.socket.send(to, &bytes);
        }
    }
}

fn act(
    result: ServerResult,
    socket: &mut Socket,
    clients: &mut HashMap<SocketAddr, u32>,
) -> Option<Knock> {
    match result {
        ServerResult::None => None,
        ServerResult::PacketToSend { addr, payload } => {
            socket.send(addr, payload);
            None
        }
        ServerResult::Payload { client_id, payload } => {
            Some(Knock::Sent(client_id, payload.into()))
        }
        ServerResult::ClientConnected { client_id, addr, user_data, payload } => {
            socket.send(addr, payload);
            clients.insert(addr, 0);
            Some(Knock::Came {
                id: client_id,
                address: addr,
                name: decode(&*user_data).unwrap_or_default(),
            })
        }
        ServerResult::ClientDisconnected { client_id, addr, .. } => {
            clients.remove(&addr);
            Some(Knock::Went(client_id))
        }
    }
}
