//! Turns the server's list of levels into this world's playlist, and gathers those that it lacks.

use crate::text::plain;
use crate::{Listing, Parcel, Playlist};

pub(super) struct Downloads {
    /// The levels that this program has.
    own: Vec<Listing>,
    /// The bytes of each level of the playlist that has yet to be asked for.
    sizes: Vec<Option<usize>>,
    /// The one that has been asked for: its place, its size, and what has come of it.
    coming: Option<(usize, usize, Vec<u8>)>,
}

impl Downloads {
    pub fn new(playlist: &mut Playlist) -> Self {
        Self { own: std::mem::take(&mut playlist.0), sizes: Vec::new(), coming: None }
    }

    pub fn list(
        &mut self,
        name: &str,
        id: u64,
        bytes: usize,
        playlist: &mut Playlist,
    ) -> Result<(), String> {
        Parcel::check_size(bytes)?;
        let level = self.own.iter().find(|own| own.id == id).and_then(|own| own.level.clone());
        if playlist.0.len() == Playlist::MOST || level.is_none() && bytes == 0 {
            return Err("the server lists a level that it cannot send".into());
        }
        playlist.0.push(Listing {
            name: plain(name, Playlist::LONGEST_NAME),
            id,
            level,
            parcel: None,
        });
        self.sizes.push(Some(bytes));
        Ok(())
    }

    /// Returns whether a level has to be asked for. One is asked for at a time, so that the level that
    /// is picked in the end does not wait behind all those that the host has looked at.
    pub fn want(&mut self, level: usize) -> bool {
        let size =
            self.sizes.get_mut(level).filter(|_| self.coming.is_none()).and_then(Option::take);
        size.map(|size| self.coming = Some((level, size, Vec::new()))).is_some()
    }

    pub fn add(&mut self, chunk: &[u8]) -> Result<(), String> {
        let coming = self.coming.as_mut().filter(|(_, size, had)| had.len() + chunk.len() <= *size);
        let (.., had) = coming.ok_or("the server sends more of a level than it said")?;
        had.extend(chunk);
        Ok(())
    }

    pub fn share(&self) -> Option<f32> {
        self.coming.as_ref().map(|(_, size, had)| had.len() as f32 / *size as f32)
    }

    pub fn take(&mut self) -> Option<(usize, Vec<u8>)> {
        let whole = self.coming.take_if(|(_, size, had)| had.len() == *size);
        whole.map(|(level, _, bytes)| (level, bytes))
    }
}
