//! The convex pieces of every body, placed in the world and wrapped in boxes with room to move.

use std::sync::{Mutex, OnceLock};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::MARGIN;
use super::body::{Bodies, NONE, Spot};
use crate::buffers::push_tight;
use crate::geometry::{Bounds, Convex, Frame};
use crate::{Collider, Layer, Proxy, Tree};

/// How far a piece moves before its box does. More means fewer searches but more pairs.
const ROOM: f32 = 0.05;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Piece {
    /// [`NONE`] if the place is free.
    pub body: u32,
    /// The body's next.
    pub next: u32,
    /// Which of the body's colliders it came from.
    pub collider: u32,
    pub material: u32,
    pub friction: f32,
    pub restitution: f32,
    /// For friction and restitution.
    pub rules: [u8; 2],
    layer: u8,
    flags: u8,
}

impl Piece {
    const TRIGGER: u8 = 1;
    const STATIC: u8 = 2;
    const LISTED: u8 = 4;

    pub fn new(index: usize, collider: &Collider, is_static: bool) -> Self {
        let material = collider.material;
        Self {
            body: NONE,
            next: NONE,
            collider: index as u32,
            material: material.id,
            friction: material.friction,
            restitution: material.restitution,
            rules: [material.friction_rule as u8, material.restitution_rule as u8],
            layer: collider.layer.number() as u8,
            flags: (u8::from(collider.trigger) * Self::TRIGGER)
                | (u8::from(is_static) * Self::STATIC),
        }
    }

    /// The same, at the head of a body's list.
    pub fn on(self, body: u32, next: u32) -> Self {
        Self { body, next, ..self }
    }

    #[inline]
    pub fn is_trigger(&self) -> bool {
        self.flags & Self::TRIGGER != 0
    }

    #[inline]
    pub fn is_static(&self) -> bool {
        self.flags & Self::STATIC != 0
    }

    #[inline]
    pub fn layer(&self) -> Layer {
        Layer::new(u32::from(self.layer) % Layer::COUNT as u32)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Pieces<const D: usize> {
    pub records: Vec<Piece>,
    /// About the body's centre of mass.
    pub local: Vec<Convex>,
    /// In the world.
    pub placed: Vec<Convex>,
    /// Two pieces are a pair while these overlap.
    pub fat: Vec<Bounds>,
    /// The fat boxes as the last search for pairs saw them.
    pub searched: Vec<Bounds>,
    /// The pieces for which those two may differ.
    pub reboxed: Vec<u32>,
    pub free: Vec<u32>,
    /// Of moving pieces, and of static ones.
    pub indices: [Index<D>; 2],
}

impl<const D: usize> Pieces<D> {
    /// A body's pieces, given its first.
    #[inline]
    pub fn of(&self, first: u32) -> impl Iterator<Item = usize> {
        let some = |piece: u32| (piece != NONE).then_some(piece as usize);
        std::iter::successors(some(first), move |&piece| some(self.records[piece].next))
    }

    /// Adds one that has yet to be placed, and returns its number.
    pub fn add(&mut self, record: Piece, local: Convex) -> u32 {
        let piece = self.free.pop().unwrap_or_else(|| {
            push_tight(&mut self.records, record);
            push_tight(&mut self.local, local);
            push_tight(&mut self.placed, local);
            push_tight(&mut self.fat, Bounds::NOTHING);
            push_tight(&mut self.searched, Bounds::NOTHING);
            self.records.len() as u32 - 1
        });
        let listed = self.records[piece as usize].flags & Piece::LISTED;
        self.records[piece as usize] = Piece { flags: record.flags | listed, ..record };
        self.local[piece as usize] = local;
        piece
    }

    /// Frees a body's pieces, given its first.
    pub fn remove(&mut self, mut piece: u32) {
        while let Some(record) = self.records.get_mut(piece as usize) {
            self.indices[usize::from(record.is_static())].mark(piece);
            (self.fat[piece as usize], self.searched[piece as usize]) =
                (Bounds::NOTHING, Bounds::NOTHING);
            self.free.push(piece);
            (piece, record.body) = (record.next, NONE);
        }
    }

    /// Puts a body in a frame about its centre, and its pieces with it.
    #[inline(always)]
    pub fn settle(&mut self, bodies: &mut Bodies, body: usize, frame: Frame) {
        let (spot, record) = (&mut bodies.spots[body], &mut bodies.records[body]);
        (spot.position, record.turn) = (frame.position, frame.turn);
        // Contacts are kept until turning has moved a point by 5 mm, or has come to a degree.
        let half_angle = frame.turn.after(record.stirred_at.inverse()).axis.length_squared();
        if record.reach > 0.0
            && half_angle * (record.reach * record.reach).max(0.08) > 0.0025 * 0.0025
        {
            record.stirred_at = frame.turn;
            spot.flags |= Spot::STIRRED;
        }
        let mut piece = record.first_piece;
        while let Some(local) = self.local.get(piece as usize) {
            let placed = local.placed(frame);
            self.placed[piece as usize] = placed;
            let bounds = placed.bounds().grown(MARGIN / 2.0);
            if spot.is(Spot::STATIC) || !self.fat[piece as usize].contains(&bounds) {
                self.rebox(piece, bounds.grown(if spot.is(Spot::STATIC) { 0.0 } else { ROOM }));
                spot.flags |= Spot::REBOXED;
            }
            piece = self.records[piece as usize].next;
        }
    }

    /// Stretches a body's boxes over a journey that it is about to make.
    pub fn reach_ahead(&mut self, bodies: &mut Bodies, body: usize, travel: Vec3, swing: f32) {
        let mut piece = bodies.records[body].first_piece;
        while let Some(placed) = self.placed.get(piece as usize) {
            let bounds = placed.bounds().swept(travel).grown(swing + MARGIN / 2.0);
            if !self.fat[piece as usize].contains(&bounds) {
                self.rebox(piece, bounds.grown(ROOM));
                bodies.spots[body].flags |= Spot::REBOXED;
            }
            piece = self.records[piece as usize].next;
        }
    }

    #[inline]
    pub fn rebox(&mut self, piece: u32, fat: Bounds) {
        let record = &mut self.records[piece as usize];
        self.fat[piece as usize] = fat;
        self.indices[usize::from(record.is_static())].mark(piece);
        if record.flags & Piece::LISTED == 0 {
            record.flags |= Piece::LISTED;
            self.reboxed.push(piece);
        }
    }

    /// Notes that the pairs are up to date.
    pub fn mark_searched(&mut self) {
        for piece in self.reboxed.drain(..).map(|piece| piece as usize) {
            self.searched[piece] = self.fat[piece];
            self.records[piece].flags &= !Piece::LISTED;
        }
    }

    #[inline]
    pub fn proxy(&self, piece: usize) -> Proxy<D> {
        let [min, max] = self.fat[piece].corners();
        Proxy { min, max, layer: self.records[piece].layer() }
    }

    /// The fat boxes of the static pieces, or of all the others.
    #[inline]
    pub fn tree(&self, is_static: bool) -> &Tree<D> {
        let index = &self.indices[usize::from(is_static)];
        index.ready.get_or_init(|| {
            let mut stale = index.stale.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            let Stale { tree, changed, boxes } = &mut *stale;
            let belongs = |&piece: &u32| {
                let record = &self.records[piece as usize];
                record.body != NONE && record.is_static() == is_static
            };
            let is_new = tree.is_none();
            let mut tree = tree.take().unwrap_or_else(|| {
                changed.splice(.., 0..self.records.len() as u32);
                Tree::default()
            });
            changed.retain(|piece| belongs(piece) || (tree.remove(*piece), false).1);
            boxes.splice(.., changed.iter().map(|&piece| self.proxy(piece as usize)));
            tree.insert(changed, boxes);
            changed.clear();
            // Later changes are mostly few, and need less room than this.
            if is_new {
                (*changed, *boxes) = Default::default();
                tree.shrink();
            }
            tree
        })
    }
}

/// A tree that is brought up to date only when someone looks at it, so that a scene in which
/// everything moves and nothing is asked pays nothing for one.
#[derive(Default)]
pub(crate) struct Index<const D: usize> {
    ready: OnceLock<Tree<D>>,
    stale: Mutex<Stale<D>>,
}

#[derive(Default)]
struct Stale<const D: usize> {
    /// If there is none, it is built anew.
    tree: Option<Tree<D>>,
    changed: Vec<u32>,
    boxes: Vec<Proxy<D>>,
}

impl<const D: usize> Index<D> {
    #[inline]
    fn mark(&mut self, piece: u32) {
        let stale = self.stale.get_mut().unwrap_or_else(|poisoned| poisoned.into_inner());
        if self.ready.get().is_some() {
            stale.tree = self.ready.take();
        }
        if let Some(tree) = &stale.tree {
            stale.changed.push(piece);
            if stale.changed.len() > 2 * tree.len() + 1024 {
                *stale = Stale::default();
            }
        }
    }
}

impl<const D: usize> Clone for Index<D> {
    fn clone(&self) -> Self {
        Self { ready: self.ready.clone(), stale: Mutex::default() }
    }
}
