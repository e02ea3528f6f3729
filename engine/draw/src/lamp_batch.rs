//! Lists the lamps that reach into view, and picks the few that light each translucent surface.

use std::f32::consts::FRAC_PI_2;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use linefill_base::maths::sin_cos;

use crate::ball_tree::BallTree;
use crate::memory::extend;
use crate::{Beam, DrawError, FrameBuffer, FrameMemory, Lamp, Sight, Sphere};

/// How many lamps light one translucent surface.
pub const TRANSLUCENT_LAMPS: usize = 8;
/// The index of no lamp. Those in sight from this one on light only solid surfaces.
const NO_LAMP: u16 = u16::MAX;

/// A [`Lamp`] as shaders read it. Positions are offsets from the camera.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct LampInstance {
    /// The ball that it lights. A parallel lamp's radius is negative.
    pub bounds: [f32; 4],
    /// Its position, and one over its range squared, which is 0 for a parallel lamp.
    pub position: [f32; 4],
    /// Its colour, and what multiplies the cosine from its axis.
    pub color: [f32; 4],
    /// Its axis, and what is then added to give how far inside the cone a point is.
    pub direction: [f32; 4],
}

#[derive(Default)]
pub(crate) struct LampBatch {
    pub given: Vec<Lamp>,
    /// Those in sight, each with the ball that it lights.
    seen: Vec<(Lamp, Sphere)>,
    tree: BallTree,
}

fn bounds(lamp: &Lamp) -> Sphere {
    let (ahead, radius) = match lamp.beam {
        Beam::Point => (0.0, lamp.range),
        Beam::Parallel => (0.0, f32::INFINITY),
        Beam::Spot { outer, .. } => match sin_cos(outer.clamp(0.0, FRAC_PI_2)) {
            (sin, cos) if sin > cos => (lamp.range * cos, lamp.range * sin),
            (_, cos) => (lamp.range / (2.0 * cos), lamp.range / (2.0 * cos)),
        },
    };
    Sphere { center: lamp.position + lamp.direction * ahead, radius }
}

impl LampBatch {
    pub fn clear(&mut self) {
        self.given.clear();
        self.seen.clear();
    }

    pub fn seen(&self) -> usize {
        self.seen.len()
    }

    /// Writes those in sight, and one blank after them so that a shader always has a buffer.
    pub fn finish(
        &mut self,
        (origin, sight): (Vec3, &Sight),
        memory: &mut dyn FrameMemory,
    ) -> Result<(), DrawError> {
        self.seen.extend(self.given.iter().filter_map(|lamp| {
            let direction = lamp.direction.normalize_or(Vec3::NEG_Y);
            let lamp = Lamp { direction, color: lamp.color.max(Vec3::ZERO), ..*lamp };
            let reaches = lamp.beam == Beam::Parallel || (lamp.range > 0.0 && lamp.range < 1e18);
            let shines = reaches && lamp.color.is_finite() && lamp.color != Vec3::ZERO;
            shines.then(|| (lamp, bounds(&lamp))).filter(|&(_, sphere)| sight.sees(sphere))
        }));
        let out = extend(memory, FrameBuffer::Lamps, 0, self.seen.len() + 1)?;
        for (out, (lamp, sphere)) in out.iter_mut().zip(&self.seen) {
            let (scale, shift) = match lamp.beam {
                Beam::Spot { inner, outer } => {
                    let [inner, outer] =
                        [inner, outer].map(|it| sin_cos(it.clamp(0.0, FRAC_PI_2)).1);
                    let scale = 1.0 / (inner - outer).max(1e-4);
                    (scale, -outer * scale)
                }
                _ => (0.0, 1.0),
            };
            let (radius, falloff) = match lamp.beam {
                Beam::Parallel => (-1.0, 0.0),
                _ => (sphere.radius, 1.0 / (lamp.range * lamp.range)),
            };
            *out = LampInstance {
                bounds: (sphere.center - origin).extend(radius).into(),
                position: (lamp.position - origin).extend(falloff).into(),
                color: lamp.color.extend(scale).into(),
                direction: lamp.direction.extend(shift).into(),
            };
        }
        Ok(())
    }

    /// Gets ready for [`strongest`](Self::strongest).
    pub fn index(&mut self) {
        self.tree.fill(self.seen.iter().map(|&(_, lit)| lit));
    }

    /// The lamps that give a ball the most light, in rising order of index.
    pub fn strongest(&self, ball @ Sphere { center, .. }: Sphere) -> [u16; TRANSLUCENT_LAMPS] {
        let mut best = [(0.0, NO_LAMP); TRANSLUCENT_LAMPS];
        self.tree.touching(ball, |index| {
            let (lamp, _) = &self.seen[usize::from(index)];
            let squared = match lamp.beam {
                Beam::Parallel => 1.0,
                _ => lamp.position.distance_squared(center).max(0.01),
            };
            let strength = lamp.color.max_element() / squared;
            if let Some(place) = best.iter().position(|&(other, _)| strength > other) {
                best[place..].rotate_right(1);
                best[place] = (strength, index);
            }
        });
        let mut indices = best.map(|(_, index)| index);
        indices.sort_unstable();
        indices
    }
}
