//! Says why each of a frame's draw calls could not go on into the next.
//!
//! The reason is whatever differs between the two, so a frame that nobody asks about pays nothing.

use std::fmt;

use serde::Serialize;

use crate::VertexBlock;
use crate::backend::{Contents, MeshDraw, OverlayDraw, SpriteDraw, SpriteSource};

/// Why a draw call ended. It displays as an explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BatchEnd {
    /// There was no more of its kind.
    Last,
    /// What follows has its image in another texture array.
    TextureArray,
    /// It filled [`Limits::binding_bytes`](crate::Limits::binding_bytes).
    BindingFull,
    /// It reached [`Limits::draw_sprites`](crate::Limits::draw_sprites).
    SpriteLimit,
    /// The mesh's next part has another material.
    Material,
    /// What follows came from another call of [`Frame::meshes`](crate::Frame::meshes).
    Mesh,
    /// What follows has another clip rectangle.
    Clip,
}

impl fmt::Display for BatchEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Last => "no more were left",
            Self::TextureArray => "the next use another texture array",
            Self::BindingFull => "the storage binding was full",
            Self::SpriteLimit => "the limit of sprites in a draw was reached",
            Self::Material => "the next part has another material",
            Self::Mesh => "another mesh follows",
            Self::Clip => "the clip rectangle changes",
        })
    }
}

/// The draw calls of one kind that ended for one reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Batches {
    /// `scenery`, `cut_out`, `translucent`, `meshes` or `overlay`.
    pub kind: &'static str,
    /// Why they ended.
    pub ended_by: BatchEnd,
    /// How many calls there were.
    pub draws: usize,
    /// Their sprites, mesh instances or overlay triangles.
    pub items: usize,
}

pub(crate) fn count(contents: &Contents) -> Vec<Batches> {
    let sprites = with_next(contents.sprite_draws).map(|(draw, next)| {
        let kind = match draw.source {
            SpriteSource::Scenery => "scenery",
            SpriteSource::CutOut => "cut_out",
            SpriteSource::Translucent => "translucent",
        };
        (kind, sprites_end(draw, next, contents), draw.rows as usize)
    });
    let meshes = with_next(contents.mesh_draws)
        .map(|(draw, next)| ("meshes", meshes_end(draw, next, contents), draw.instances.len()));
    let overlay = with_next(contents.overlay_draws)
        .map(|(draw, next)| ("overlay", overlay_end(draw, next), draw.vertices.len() / 3));
    let mut all: Vec<Batches> = Vec::new();
    for (kind, ended_by, items) in sprites.chain(meshes).chain(overlay) {
        match all.iter_mut().find(|known| (known.kind, known.ended_by) == (kind, ended_by)) {
            Some(known) => (known.draws, known.items) = (known.draws + 1, known.items + items),
            None => all.push(Batches { kind, ended_by, draws: 1, items }),
        }
    }
    all
}

fn with_next<T>(draws: &[T]) -> impl Iterator<Item = (&T, Option<&T>)> {
    draws.iter().enumerate().map(|(at, draw)| (draw, draws.get(at + 1)))
}

fn sprites_end(draw: &SpriteDraw, next: Option<&SpriteDraw>, contents: &Contents) -> BatchEnd {
    match next.filter(|next| next.source == draw.source) {
        None => BatchEnd::Last,
        Some(next) if next.array != draw.array => BatchEnd::TextureArray,
        Some(_) if draw.rows == contents.limits.draw_sprites => BatchEnd::SpriteLimit,
        Some(_) => BatchEnd::BindingFull,
    }
}

fn meshes_end(draw: &MeshDraw, next: Option<&MeshDraw>, contents: &Contents) -> BatchEnd {
    let instance_bytes =
        (contents.meshes[draw.mesh].vertices.len() / 8 * size_of::<VertexBlock>()) as u64;
    let room = u64::from(contents.limits.binding_bytes) - (draw.binding.end - draw.binding.start);
    match next {
        None => BatchEnd::Last,
        Some(next) if next.instances == draw.instances => BatchEnd::Material,
        Some(next) if next.mesh == draw.mesh && room < instance_bytes => BatchEnd::BindingFull,
        Some(_) => BatchEnd::Mesh,
    }
}

fn overlay_end(draw: &OverlayDraw, next: Option<&OverlayDraw>) -> BatchEnd {
    match next {
        None => BatchEnd::Last,
        Some(next) if next.clip != draw.clip => BatchEnd::Clip,
        Some(_) => BatchEnd::TextureArray,
    }
}
