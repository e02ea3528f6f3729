//! The levels that a match can be played in.

use std::sync::Arc;

use linefill_ecs::Resource;
use linefill_sim::Level;

/// One level of a [`Playlist`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Listing {
    /// Its name for people.
    pub name: String,
    /// A hash of its files.
    pub id: u64,
    /// The level, unless this is a client that has yet to be sent it.
    pub level: Option<Level>,
    /// A packed [`Parcel`](crate::Parcel), unless the level is one of the game's own.
    pub(crate) parcel: Option<Arc<[u8]>>,
}

impl Listing {
    /// A level that has been read. One with a packed [`Parcel`](crate::Parcel) can be sent to clients.
    #[doc(hidden)]
    pub fn new(name: &str, id: u64, level: Level, parcel: Option<Vec<u8>>) -> Self {
        let name = crate::text::plain(name, Playlist::LONGEST_NAME);
        Self { name, id, level: Some(level), parcel: parcel.map(Arc::from) }
    }
}

/// The resource that lists a match's levels. They are all read before the first tick, so entering
/// one reads no file and gives out no id. Clients have the authority's list.
#[derive(Resource, Default)]
#[reflect(opaque)]
pub struct Playlist(#[doc(hidden)] pub Vec<Listing>);

impl Playlist {
    /// The most levels.
    pub const MOST: usize = 32;
    pub(crate) const LONGEST_NAME: usize = 32;

    /// In the order in which the lobby offers them.
    pub fn levels(&self) -> &[Listing] {
        &self.0
    }
}
