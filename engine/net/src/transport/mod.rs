//! Datagrams: the socket and its simulated link, the handshake, and messages over a connection.

pub(crate) mod greeting;
mod socket;
mod wire;

use std::net::{SocketAddr, ToSocketAddrs};

pub use socket::Link;
pub(crate) use socket::Socket;
pub(crate) use wire::{Lane, PIECE, Wire};

/// The UDP port of an address that gives none.
pub const DEFAULT_PORT: u16 = 27182;

/// The address that a person means by a name or number, with or without a port.
pub fn resolve(typed: &str) -> Result<SocketAddr, String> {
    let typed = typed.trim();
    let host = typed.trim_start_matches('[').trim_end_matches(']');
    let has_port = typed.contains(':') && host.parse::<std::net::IpAddr>().is_err();
    let found =
        if has_port { typed.to_socket_addrs() } else { (host, DEFAULT_PORT).to_socket_addrs() };
    // `localhost` is both kinds, and a server is on IPv4 unless it is told otherwise.
    let best = found.ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    best.ok_or_else(|| {
        format!(
            "{typed:?} is no address that can be found; one looks like 192.168.1.20:{DEFAULT_PORT}"
        )
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn addresses_are_read_as_people_type_them() {
        for (typed, meant) in [
            (" 127.0.0.1 ", "127.0.0.1:27182"),
            ("127.0.0.1:9", "127.0.0.1:9"),
            ("localhost", "127.0.0.1:27182"),
            ("::1", "[::1]:27182"),
            ("[::1]", "[::1]:27182"),
            ("[::1]:9", "[::1]:9"),
        ] {
            assert_eq!(super::resolve(typed), Ok(meant.parse().unwrap()), "{typed}");
        }
        assert!(super::resolve("127.0.0.1:99999").unwrap_err().contains("looks like"));
    }
}
