//! Matches for up to eight players, over a network or alone with bots.
//!
//! A game lists what is sent in a [`Protocol`], and gives that to [`App::add_match`](crate::App::add_match).
//! The same app can then [play alone](crate::App::play_alone), [serve](crate::App::serve) or
//! [connect](crate::App::connect).

pub use linefill_net::{
    Body, ChatLine, DEFAULT_PORT, Here, Hosting, Joining, LONGEST_CHAT, LONGEST_NAME, Link,
    Listing, Match, Order, Pilot, Placing, Player, Playlist, Protocol, Replicated, Seat, Sending,
    Stage, To, Traffic, began, entered_level, in_play,
};

pub use crate::network::Serving;

/// The address that a person means by a name or number, with or without a port.
pub fn resolve(typed: &str) -> Result<std::net::SocketAddr, crate::Error> {
    linefill_net::resolve(typed).map_err(crate::Error::Network)
}
