//! Says why each of a frame's draw calls could not go on into the next.
//!
//! The reason is whatever differs between the two, so a frame that nobody asks about pays nothing.

use std::fmt;

use serde::Serialize;

use crate::backend::{Contents, MeshDraw, MeshDraws, OverlayDraw, SpriteDraw, SpriteSource};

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
    /// What follows is another mesh, or was given apart.
    Mesh,
    /// What follows is the same mesh in another [`Style`](crate::Style).
    Style,
    /// What follows is translucent, and lit by other lamps.
    Lamps,
    /// What follows is the other side of a translucent, double-sided part, or a faded mesh's colour
    /// after its depth.
    Sides,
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
            Self::Style => "the next have another texture, shader or style",
            Self::Lamps => "the next are lit by other lamps",
            Self::Sides => "glass takes two calls, back to front",
            Self::Clip => "the clip rectangle changes",
        })
    }
}

/// The draw calls of one kind that ended for one reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Batches {
    /// `scenery`, `cut_out`, `translucent`, `shadows`, `meshes`, `glass` (translucent meshes),
    /// `particles` or `overlay`.
    pub kind: &'static str,
    /// Why they ended.
    pub ended_by: BatchEnd,
    /// How many calls there were.
    pub draws: usize,
    /// Their sprites, mesh instances, billboards or overlay triangles.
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
    let MeshDraws { shadows, solid, translucent, .. } = contents.mesh_draws;
    let lists =
        shadows.iter().map(|it| ("shadows", it)).chain([("meshes", solid), ("glass", translucent)]);
    let meshes = lists.flat_map(|(kind, draws)| {
        with_next(draws)
            .map(move |(draw, next)| (kind, meshes_end(draw, next, contents), draw.instances.len()))
    });
    let billboards = with_next(contents.billboard_draws).map(|(draw, next)| {
        ("particles", next.map_or(BatchEnd::Last, |_| BatchEnd::TextureArray), draw.instances.len())
    });
    let overlay = with_next(contents.overlay_draws)
        .map(|(draw, next)| ("overlay", overlay_end(draw, next), draw.vertices.len() / 3));
    let mut all: Vec<Batches> = Vec::new();
    for (kind, ended_by, items) in sprites.chain(meshes).chain(billboards).chain(overlay) {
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
    let room = u64::from(contents.limits.binding_bytes) - (draw.binding.end - draw.binding.start);
    let is_full = |next: &MeshDraw| next.binding.end.saturating_sub(draw.binding.end) > room;
    match next {
        None => BatchEnd::Last,
        Some(next) if next.mesh != draw.mesh => BatchEnd::Mesh,
        Some(next) if next.style != draw.style => BatchEnd::Style,
        Some(next) if next.part > draw.part => BatchEnd::Material,
        Some(next) if (next.faces, next.depth_only) != (draw.faces, draw.depth_only) => {
            BatchEnd::Sides
        }
        Some(next) if is_full(next) => BatchEnd::BindingFull,
        Some(next) if next.lamps != draw.lamps => BatchEnd::Lamps,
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
