//! What is said in the clear, before a connection: which game this is, and why not to come in.
//!
//! Netcode drops a wrong key or version without a word, so these datagrams give the reasons. Their
//! layout never changes, so any two versions can tell that they differ. No answer is longer than its
//! question, so a server cannot be used to magnify a flood.

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};

use serde::{Deserialize, Serialize};

use crate::message::{decode, encode};

/// No packet of netcode's starts with this byte.
const MAGIC: &[u8] = b"\xfflinefill";
pub(crate) const HELLO_BYTES: usize = 256;
/// A token must name the server's address, which a server behind a router does not know.
pub(crate) const PLACEHOLDER: SocketAddr =
    SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 1));

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Greeting {
    Hello { nonce: u64 },
    Offer { nonce: u64, offer: Offer },
    WrongPassword,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub game: String,
    pub version: String,
    /// Of the protocol and the game's own levels.
    pub fingerprint: u64,
    /// There is one if there is a password.
    pub salt: Option<[u8; 16]>,
    pub is_full: bool,
    /// The server's clock, by which tokens expire.
    pub seconds: u32,
}

impl Greeting {
    pub fn write(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &encode(self)].concat();
        if let Self::Hello { .. } = self {
            bytes.resize(HELLO_BYTES, 0);
        }
        bytes
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        decode(bytes.strip_prefix(MAGIC)?)
    }
}

/// The key of a server's tokens. With no password it is no secret.
pub(crate) fn key(password: &str, salt: Option<[u8; 16]>) -> [u8; 32] {
    let mut key = [0; 32];
    if let Some(salt) = salt {
        let derived =
            argon2::Argon2::default().hash_password_into(password.as_bytes(), &salt, &mut key);
        derived.expect("the salt and the key have lengths that Argon2 takes");
    }
    key
}

/// Whether netcode can be shown a datagram. It trusts the length that the first byte gives for the
/// sequence number, and adds to that number, before it has checked who sent them.
pub(crate) fn is_netcode(bytes: &[u8]) -> bool {
    const SIGNATURE: usize = 16;
    bytes
        .first()
        .map(|first| usize::from(first >> 4))
        .is_some_and(|sequence| sequence < 8 && bytes.len() >= 1 + sequence + SIGNATURE)
}

/// Whether a datagram of netcode's asks to connect.
pub(crate) fn is_request(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(|first| first & 15 == 0)
}
