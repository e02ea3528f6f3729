//! What the physics will not take, and the limits that it checks.

use glam::Vec3;

/// No coordinate is larger, so that squares of distances stay finite.
pub(crate) const FURTHEST: f32 = 1e12;
/// No shape, offset, anchor or rope is larger.
pub(crate) const LARGEST: f32 = 1e6;
/// No shape is thinner.
pub(crate) const SMALLEST: f32 = 1e-4;

/// Why a body, joint, character or saved scene was turned away. The scene is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// A number is out of its range, or is NaN.
    #[error("{what} must be from {least:?} to {most:?}, not {found:?}")]
    #[allow(missing_docs)]
    Range { what: &'static str, least: f32, most: f32, found: f32 },
    /// A dynamic body's colliders weigh nothing.
    #[error("a dynamic body has zero mass: give it a collider of some density that is no trigger")]
    NoMass,
    /// A polygon has a dent, crosses itself or has no area.
    #[error("a polygon must be convex and have an area: split a concave one into several shapes")]
    Concave,
    /// Anything else.
    #[error("{0}")]
    Other(&'static str),
}

/// The number, if it is from `least` to `most`.
pub(crate) fn within(
    what: &'static str,
    found: f32,
    [least, most]: [f32; 2],
) -> Result<f32, Refusal> {
    (least..=most).contains(&found).then_some(found).ok_or(Refusal::Range {
        what,
        least,
        most,
        found,
    })
}

/// The vector, if no coordinate is further than `most` from 0.
pub(crate) fn bounded(what: &'static str, found: Vec3, most: f32) -> Result<Vec3, Refusal> {
    found
        .to_array()
        .into_iter()
        .try_for_each(|along| within(what, along, [-most, most]).map(drop))?;
    Ok(found)
}

pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<(), Refusal> {
    holds.then_some(()).ok_or(Refusal::Other(otherwise))
}
