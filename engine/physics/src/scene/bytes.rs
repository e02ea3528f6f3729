//! A scene's whole state as bytes: a version, its arrays with their lengths, and a checksum.

use bytemuck::{Pod, cast_slice};
use linefill_base::StateHasher;

use super::pairs::Shard;
use super::{NONE, Scene};
use crate::Refusal;
use crate::refusal::require;

/// Rises with any change to the layout of a record.
const VERSION: u32 = 1;
const DAMAGED: &str = "the saved physics is damaged";

/// Calls a macro with each of a scene's arrays but its shards', in the order in which they are saved.
macro_rules! arrays {
    ($each:ident, $scene:ident) => {
        $each!(
            $scene.bodies.spots,
            $scene.bodies.records,
            $scene.bodies.free,
            $scene.bodies.removed
        );
        $each!(
            $scene.pieces.records,
            $scene.pieces.local,
            $scene.pieces.fat,
            $scene.pieces.searched
        );
        $each!($scene.pieces.reboxed, $scene.pieces.free, $scene.ties.list, $scene.ties.exempt);
        $each!($scene.touching, $scene.drives);
    };
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    StateHasher::of(bytes).to_le_bytes()
}

fn take<T: Pod>(rest: &mut &[u8]) -> Result<Vec<T>, Refusal> {
    let (length, after) = rest.split_first_chunk().ok_or(Refusal::Other(DAMAGED))?;
    let (bytes, after) = after
        .split_at_checked(u64::from_le_bytes(*length) as usize)
        .ok_or(Refusal::Other(DAMAGED))?;
    *rest = after;
    Ok(bytemuck::pod_collect_to_vec(bytes))
}

impl<const D: usize> Scene<D> {
    fn write(&self, out: &mut dyn FnMut(&[u8])) {
        macro_rules! put {
            ($($array:expr),*) => {$(
                out(&(size_of_val(&$array[..]) as u64).to_le_bytes());
                out(cast_slice(&$array[..]));
            )*};
        }
        put!([VERSION, D as u32], [self.past]);
        arrays!(put, self);
        for shard in &self.pairs.shards {
            put!(shard.pairs, shard.links, shard.contacts);
        }
    }

    /// Adds all that decides what happens next to a hash.
    pub fn hash_state(&self, hasher: &mut StateHasher) {
        self.write(&mut |bytes| hasher.bytes(bytes));
    }

    /// All that decides what happens next.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut all = Vec::new();
        self.write(&mut |bytes| all.extend_from_slice(bytes));
        all.extend(checksum(&all));
        all
    }

    /// The scene that gave these bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        let (mut rest, sum) = bytes.split_last_chunk().ok_or(Refusal::Other(DAMAGED))?;
        require(checksum(rest) == *sum, DAMAGED)?;
        let (header, mut scene) = (take::<u32>(&mut rest)?, Self::default());
        require(header.first() == Some(&VERSION), "the saved physics is from a later release")?;
        require(header[1..] == [D as u32], "the saved physics has another number of dimensions")?;
        scene.past = take(&mut rest)?.pop().ok_or(Refusal::Other(DAMAGED))?;
        macro_rules! get {
            ($($array:expr),*) => {$($array = take(&mut rest)?;)*};
        }
        arrays!(get, scene);
        while !rest.is_empty() {
            let mut shard = Shard::default();
            get!(shard.pairs, shard.links, shard.contacts);
            scene.pairs.shards.push(shard);
        }
        let pieces = scene.pieces.records.iter().zip(&scene.pieces.local);
        scene.pieces.placed = pieces
            .map(|(piece, local)| {
                if piece.body == NONE {
                    *local
                } else {
                    local.placed(scene.bodies.frame(piece.body as usize))
                }
            })
            .collect();
        Ok(scene)
    }
}
