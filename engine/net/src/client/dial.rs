//! Reaches a server, and gives a reason whenever that fails or ends.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::time::Duration;

use renetcode::{
    ClientAuthentication, ConnectToken, DisconnectReason, NETCODE_USER_DATA_BYTES, NetcodeClient,
    generate_random_bytes,
};

use super::Joining;
use crate::SILENCE;
use crate::message::encode;
use crate::text::{check_name, plain};
use crate::transport::Socket;
use crate::transport::greeting::{self, Greeting, Offer, PLACEHOLDER};

const HELLO_GAP: Duration = Duration::from_millis(200);
/// No more of one update counts as silence. If the whole machine stood still, so did a server on it.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
const TOKEN_SECONDS: u64 = 30;
/// What IPv4 and UDP add to a datagram.
const HEADERS: u64 = 28;
const FULL: &str = "the server is full";

pub(super) struct Dial {
    socket: Socket,
    joining: Joining,
    /// What the server has to be.
    own: Offer,
    nonce: u64,
    next_hello: Duration,
    /// There is one once the server has answered.
    netcode: Option<Box<NetcodeClient>>,
    silence: Duration,
    /// How many have been received and sent, with their headers.
    pub bytes: [u64; 2],
}

impl Dial {
    pub fn open(own: Offer, joining: &Joining, seed: u64) -> Result<Self, String> {
        check_name(&joining.name)?;
        let (mut joining, nonce) = (joining.clone(), u64::from_le_bytes(generate_random_bytes()));
        let [loopback, any]: [IpAddr; 2] = match joining.address.is_ipv4() {
            true => [Ipv4Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into()],
            false => [Ipv6Addr::LOCALHOST.into(), Ipv6Addr::UNSPECIFIED.into()],
        };
        // Someone has typed what a server of this machine listens on.
        if joining.address.ip() == any {
            joining.address.set_ip(loopback);
        }
        let local = if joining.address.ip().is_loopback() { loopback } else { any };
        let socket = Socket::bind((local, 0).into(), joining.link, seed);
        let socket = socket.map_err(|error| format!("cannot open a socket: {error}"))?;
        let (next_hello, netcode, silence, bytes) = Default::default();
        Ok(Self { socket, joining, own, nonce, next_hello, netcode, silence, bytes })
    }

    pub fn is_connected(&self) -> bool {
        self.netcode.as_ref().is_some_and(|netcode| netcode.is_connected())
    }

    /// Lets time pass, and gives each payload that has come.
    pub fn update(&mut self, elapsed: Duration, mut take: impl FnMut(&[u8])) -> Result<(), String> {
        self.socket.advance(elapsed);
        // Time before the first hello is no silence of the server's.
        self.silence +=
            if self.next_hello.is_zero() { Duration::ZERO } else { elapsed.min(LONGEST_WAIT) };
        while let Some((from, mut bytes)) = self.socket.receive() {
            // A server that listens on several addresses may answer from another than was dialled.
            if from != self.joining.address && self.netcode.is_some() {
                continue;
            }
            self.bytes[0] += bytes.len() as u64 + HEADERS;
            match (Greeting::read(&bytes), &mut self.netcode) {
                (Some(Greeting::Offer { nonce, offer }), None) if nonce == self.nonce => {
                    (self.netcode, self.silence) = (Some(self.accept(&offer)?), Duration::ZERO);
                    self.joining.address = from;
                    return Ok(());
                }
                (Some(Greeting::WrongPassword), Some(netcode)) if netcode.is_connecting() => {
                    return Err("the password is wrong".into());
                }
                (None, Some(netcode)) if greeting::is_netcode(&bytes) => {
                    let was_connected = netcode.is_connected();
                    let payload = netcode.process_packet(&mut bytes).map(&mut take);
                    if payload.is_some() || netcode.is_connected() != was_connected {
                        self.silence = Duration::ZERO;
                    }
                }
                _ => {}
            }
        }
        match &mut self.netcode {
            None if self.socket.now >= self.next_hello => {
                self.next_hello = self.socket.now + HELLO_GAP;
                self.socket
                    .send(self.joining.address, &Greeting::Hello { nonce: self.nonce }.write());
            }
            None => {}
            Some(netcode) => {
                if let Some((packet, _)) = netcode.update(elapsed) {
                    self.socket.send(self.joining.address, packet);
                }
            }
        }
        self.verdict()
    }

    pub fn send(&mut self, payload: &[u8]) {
        let packet = self.netcode.as_mut().and_then(|it| it.generate_payload_packet(payload).ok());
        if let Some((_, packet)) = packet {
            self.bytes[1] += packet.len() as u64 + HEADERS;
            self.socket.send(self.joining.address, packet);
        }
    }

    #[cfg(test)]
    pub fn send_raw(&mut self, datagram: &[u8]) {
        self.socket.send(self.joining.address, datagram);
    }

    /// If all that it sends is lost, the server finds out from the silence.
    pub fn hang_up(&mut self) {
        if let Some(Ok((_, packet))) = self.netcode.take().as_mut().map(|it| it.disconnect()) {
            (0..4).for_each(|_| self.socket.send(self.joining.address, packet));
        }
        self.socket.release(Duration::MAX);
    }

    fn verdict(&self) -> Result<(), String> {
        let address = self.joining.address;
        match self.netcode.as_ref().and_then(|netcode| netcode.disconnect_reason()) {
            Some(DisconnectReason::ConnectionDenied) => Err(FULL.into()),
            Some(reason) => Err(format!("the connection to {address} has ended: {reason}")),
            None if self.silence < SILENCE => Ok(()),
            None if self.is_connected() => {
                Err("nothing has come from the server for 5 seconds".into())
            }
            None => Err(format!(
                "no server at {address} has answered in 5 seconds; check the address, and that the port is open for UDP"
            )),
        }
    }

    /// Makes the token that the server's key admits, or says why there can be none.
    fn accept(&self, offer: &Offer) -> Result<Box<NetcodeClient>, String> {
        let (Joining { password, name, .. }, own) = (&self.joining, &self.own);
        let [game, version] = [&offer.game, &offer.version].map(|text| plain(text, 32));
        let refusal = match offer.salt {
            _ if game != own.game => format!("the server plays {game:?}, not {:?}", own.game),
            _ if version != own.version => {
                format!(
                    "the server has another version, {version:?}, and this is {:?}",
                    own.version
                )
            }
            _ if offer.fingerprint != own.fingerprint => {
                format!(
                    "the server has another version: a build of {version} with other rules or levels"
                )
            }
            _ if offer.is_full => FULL.into(),
            Some(_) if password.is_empty() => "the server needs a password".into(),
            None if !password.is_empty() => {
                "the server has no password, so nothing would be secret; leave it out to join"
                    .into()
            }
            _ => String::new(),
        };
        if !refusal.is_empty() {
            return Err(refusal);
        }
        let (mut user_data, name) = ([0; NETCODE_USER_DATA_BYTES], encode(name));
        user_data[..name.len()].copy_from_slice(&name);
        let (now, key) =
            (Duration::from_secs(offer.seconds.into()), greeting::key(password, offer.salt));
        // Silence is timed here, from what is known to be the server's.
        const NO_TIMEOUT: i32 = -1;
        let token = ConnectToken::generate(
            now,
            own.fingerprint,
            TOKEN_SECONDS,
            self.nonce,
            NO_TIMEOUT,
            vec![PLACEHOLDER],
            Some(&user_data),
            &key,
        );
        let connect_token = token.map_err(|error| error.to_string())?;
        let netcode = NetcodeClient::new(now, ClientAuthentication::Secure { connect_token });
        netcode.map(Box::new).map_err(|error| error.to_string())
    }
}
