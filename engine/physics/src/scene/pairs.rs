//! Keeps each pair's contact up to date.
//!
//! A contact is found afresh only once its bodies have shifted or turned by some millimetres. Until
//! then the solver's own account of the separations serves, and a pair costs two look-ups.

use bytemuck::{Pod, Zeroable};
use linefill_base::probe;
use rayon::prelude::*;

use super::body::{Bodies, NONE, Spot};
use super::joint::Ties;
use super::pair::{PLACE_BITS, Pair, Role};
use super::pieces::Piece;
use super::touch::Change;
use super::{Contact, MARGIN, Scene};
use crate::buffers::push_tight;
use crate::geometry::{Bounds, Combine, Convex};
use crate::patch::{Patch, collide};

/// The pairs whose second bodies are among this many neighbours by number are one task's work.
const SHARD_BODIES: u32 = 512;
/// How far two touching bodies may shift before their contact is found afresh.
const SLACK: f32 = 0.008;

/// The little of a contact that colouring and islands read.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Link {
    pub bodies: [u32; 2],
    pub pair: u32,
    pub role: Role,
    pub points: u8,
    spare: u16,
}

#[derive(Clone, Default)]
pub(crate) struct Shard {
    pub pairs: Vec<Pair>,
    /// One for each contact.
    pub links: Vec<Link>,
    pub contacts: Vec<Contact>,
    /// These two are empty between steps.
    pub(super) changes: Vec<Change>,
    woken: Vec<u32>,
}

#[derive(Clone, Default)]
pub(crate) struct Pairs {
    pub shards: Vec<Shard>,
}

impl Pairs {
    pub fn add(&mut self, pair: Pair) {
        let shard = (pair.bodies[1] / SHARD_BODIES) as usize;
        self.shards.resize_with(self.shards.len().max(shard + 1), Shard::default);
        push_tight(&mut self.shards[shard].pairs, pair);
    }

    /// Calls `visit` with each contact's number and link.
    #[inline(always)]
    pub fn each_link(&self, mut visit: impl FnMut(u32, &Link)) {
        for (shard, first) in self.shards.iter().zip((0..).map(|shard: u32| shard << PLACE_BITS)) {
            (first..).zip(&shard.links).for_each(|(number, link)| visit(number, link));
        }
    }

    #[inline(always)]
    pub fn locate(number: u32) -> (usize, usize) {
        ((number >> PLACE_BITS) as usize, (number % (1 << PLACE_BITS)) as usize)
    }

    /// The contact of a number, or one that does nothing for [`NONE`].
    #[inline(always)]
    pub fn contact(&self, number: u32) -> &Contact {
        let (shard, place) = Self::locate(number);
        self.shards.get(shard).and_then(|shard| shard.contacts.get(place)).unwrap_or(&Contact::NONE)
    }

    #[inline(always)]
    pub fn contact_mut(&mut self, number: u32) -> Option<&mut Contact> {
        let (shard, place) = Self::locate(number);
        self.shards.get_mut(shard)?.contacts.get_mut(place)
    }
}

/// All that a shard reads.
struct Seen<'a> {
    bodies: &'a Bodies,
    records: &'a [Piece],
    placed: &'a [Convex],
    fat: &'a [Bounds],
    ties: &'a Ties,
    flat: bool,
    step: f32,
}

impl<const D: usize> Scene<D> {
    pub(super) fn update_contacts(&mut self, step: f32) {
        let _zone = probe::zone("Scene::update_contacts");
        let Self { bodies, pieces, pairs, ties, .. } = self;
        let (records, placed, fat) = (&pieces.records[..], &pieces.placed[..], &pieces.fat[..]);
        if bodies.spots.iter().any(|spot| spot.is(Spot::AWAKE | Spot::NEWS)) {
            update_all(
                &mut pairs.shards,
                &Seen { bodies, records, placed, fat, ties, flat: D == 2, step },
            );
            bodies.spots.iter_mut().for_each(|spot| spot.flags &= !Spot::NEWS);
            let woken = pairs.shards.iter_mut().flat_map(|shard| shard.woken.drain(..));
            woken.for_each(|body| bodies.wake(body as usize));
        }
        ties.wake_across(bodies);
    }
}

fn update_all(shards: &mut [Shard], seen: &Seen) {
    let chunks = probe::chunks();
    shards.par_iter_mut().with_max_len(1).for_each(|shard| {
        let _zone = chunks.zone();
        shard.update(seen);
    });
}

impl Shard {
    fn update(&mut self, seen: &Seen) {
        let (mut at, mut patch) = (0, Patch::default());
        while let Some(pair) = self.pairs.get(at) {
            let [first, second] = pair.bodies.map(|body| seen.bodies.spots[body as usize]);
            let (flags, apart) = (first.flags | second.flags, second.position - first.position);
            let (had_contact, is_new) = (pair.contact() != NONE, pair.is_new());
            let is_stale = is_new
                | (flags & (Spot::STIRRED | Spot::CROWD) != 0)
                | (apart.distance_squared(pair.apart) > pair.slack());
            // Without a branch for each, since the usual pair needs nothing at all.
            if !(is_stale | (flags & (Spot::NEWS | Spot::ASLEEP) != 0)) {
                at += 1;
                continue;
            }
            let [a, b] = pair.pieces.map(|piece| &seen.fat[piece as usize]);
            let is_over = flags & Spot::RENEWED != 0 && !is_new || !a.overlaps(b);
            let (bodies, role) = (pair.bodies, pair.role());
            if is_over {
                self.remove(at);
            } else {
                if is_stale {
                    self.compare(at, [first, second], seen, &mut patch);
                }
                at += 1;
            }
            if flags & Spot::ASLEEP != 0 && role == Role::SOLID {
                let has_contact = !is_over && self.pairs[at - 1].contact() != NONE;
                let is_disturbed = flags & (Spot::AWAKE | Spot::PLACED | Spot::RENEWED) != 0;
                if is_disturbed && (had_contact || has_contact) {
                    self.woken.extend(bodies);
                }
            }
        }
    }

    fn compare(&mut self, at: usize, spots: [Spot; 2], seen: &Seen, patch: &mut Patch) {
        let pair = &mut self.pairs[at];
        let shapes = pair.pieces.map(|piece| &seen.placed[piece as usize]);
        let margin = if pair.role().is_trigger() { 0.0 } else { MARGIN };
        let is_exempt = spots[0].is(Spot::EXEMPT)
            && spots[1].is(Spot::EXEMPT)
            && seen.ties.exempts(pair.bodies);
        let mut found =
            if is_exempt { Err(0.0) } else { collide(shapes, margin, seen.flat, patch) };
        if found.is_ok()
            && !pair.is_touching()
            && (shapes[0].is_one_way() || shapes[1].is_one_way())
        {
            // Only what was above the tile a step ago lands on it.
            let [first, second] = pair.bodies.map(|body| seen.bodies.records[body as usize].linear);
            let fallen = (first - second).dot(patch.normal).max(0.0) * seen.step;
            found = if patch.separation() < -MARGIN - fallen { Err(0.0) } else { found };
        }
        let slack = match found {
            _ if pair.role().is_trigger() => found.err().unwrap_or(0.0).max(0.0),
            Ok(()) => SLACK,
            Err(gap) => (gap - MARGIN).max(0.0) + SLACK,
        };
        pair.set_compared(spots[1].position - spots[0].position, slack);
        if found.is_ok() != pair.is_touching() {
            pair.set_touching(found.is_ok());
            self.changes.push(Change::of(pair));
        }
        if found.is_err() {
            return self.drop_contact(at);
        } else if pair.role() != Role::SOLID && pair.role() != Role::CROWD {
            return;
        } else if pair.contact() == NONE {
            // So many contacts on so few bodies are bodies on top of each other. The rest have to wait.
            if self.links.len() == (1 << PLACE_BITS) - 1 {
                return;
            }
            let [a, b] = pair.pieces.map(|piece| &seen.records[piece as usize]);
            let mut contact = Contact::NONE;
            contact.normal.w = Combine::apply([a.rules[0], b.rules[0]], [a.friction, b.friction]);
            contact.arms[0].w =
                Combine::apply([a.rules[1], b.rules[1]], [a.restitution, b.restitution]);
            pair.set_contact(self.links.len() as u32);
            push_tight(&mut self.contacts, contact);
            push_tight(
                &mut self.links,
                Link { bodies: pair.bodies, pair: at as u32, role: pair.role(), ..Link::zeroed() },
            );
        }
        let points =
            std::mem::replace(&mut self.links[pair.contact() as usize].points, patch.count as u8);
        self.contacts[pair.contact() as usize].follow(
            points.into(),
            patch,
            spots.map(|spot| spot.position),
        );
    }

    #[inline]
    fn drop_contact(&mut self, pair: usize) {
        let contact = self.pairs[pair].contact();
        if contact != NONE {
            self.pairs[pair].set_contact(NONE);
            self.links.swap_remove(contact as usize);
            self.contacts.swap_remove(contact as usize);
            if let Some(moved) = self.links.get(contact as usize) {
                self.pairs[moved.pair as usize].set_contact(contact);
            }
        }
    }

    fn remove(&mut self, at: usize) {
        self.drop_contact(at);
        let mut pair = self.pairs.swap_remove(at);
        if pair.is_touching() {
            pair.set_touching(false);
            self.changes.push(Change::of(&pair));
        }
        if let Some(link) =
            self.pairs.get(at).and_then(|moved| self.links.get_mut(moved.contact() as usize))
        {
            link.pair = at as u32;
        }
    }
}
