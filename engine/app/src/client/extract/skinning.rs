//! Poses the instances of one model on all threads, and writes what the frame needs of those that can
//! be seen: their skinned vertices, or their joints if the vertex shader is to skin them.

use linefill_anim::Palette;
use linefill_base::{Tier, probe};
use linefill_draw::{AlphaMode, DrawError, Frame, MeshInstance, Sight, Sphere, Style};
use linefill_import::Model;
use rayon::prelude::*;

use super::models::at_scale;
use super::posing::{Cursors, Playing, Poser};

/// Tasks for each thread, so that one that starts late can take fewer.
const TASKS_PER_THREAD: usize = 4;

struct Character {
    drawn: MeshInstance,
    playing: Playing,
    is_needed: bool,
}

/// Instances that are playing something. Cursors are only hints, so they go by place, not by entity.
#[derive(Default)]
pub(super) struct Posed {
    characters: Vec<Character>,
    cursors: Vec<Cursors>,
}

impl Posed {
    pub fn clear(&mut self) {
        self.characters.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.characters.is_empty()
    }

    pub fn push(&mut self, drawn: MeshInstance, playing: Playing) {
        self.characters.push(Character { drawn, playing, is_needed: true });
    }
}

impl Character {
    fn pose<'a>(
        &self,
        (tier, model): (Tier, &Model),
        cursors: &mut Cursors,
        poser: &'a mut Poser,
    ) -> &'a Palette {
        poser.pose(tier, model, &self.playing, cursors, self.drawn.place)
    }
}

/// Each task's scratch.
#[derive(Default)]
pub(super) struct Skinner(Vec<Poser>);

impl Skinner {
    pub fn write(
        &mut self,
        (tier, sight): (Tier, &Sight),
        (model, style, lamp_gain): (&Model, Style, f32),
        posed: &mut Posed,
        frame: &mut Frame,
    ) -> Result<(), DrawError> {
        if posed.is_empty() {
            return Ok(());
        }
        self.0.resize_with(rayon::current_num_threads() * TASKS_PER_THREAD, Default::default);
        posed.cursors.resize(posed.cursors.len().max(posed.characters.len()), Cursors::default());
        if !model.lamps().is_empty() {
            self.write_lamps((tier, model), lamp_gain, posed, frame);
        }
        frame.reserve_meshes(style.mesh, posed.characters.len());
        self.cull((tier, model), (sight, style), posed);
        if posed.is_empty() {
            return Ok(());
        }

        let Posed { characters, cursors } = posed;
        let (layout, drawn) =
            (frame.joint_layout(style.mesh), characters.iter().map(|it| it.drawn));
        let (out, blocks) = match layout {
            Some(layout) => (frame.rigged_meshes(style, drawn)?, layout.blocks()),
            None => (frame.meshes(style, drawn)?, model.skin().block_count().max(1)),
        };
        let share = characters.len().div_ceil(self.0.len());
        let tasks = (characters.par_chunks(share), cursors.par_chunks_mut(share), &mut self.0);
        let (tasks, chunks) = ((tasks, out.par_chunks_mut(share * blocks)), probe::chunks());
        tasks.into_par_iter().with_max_len(1).for_each(|((characters, cursors, poser), out)| {
            let _zone = chunks.zone();
            for ((character, cursors), out) in
                characters.iter().zip(cursors).zip(out.chunks_mut(blocks))
            {
                let palette = character.pose((tier, model), cursors, poser);
                match layout {
                    Some(layout) => layout.write(palette.matrices(), palette.morph_weights(), out),
                    None => model.skin().write(tier, palette, out),
                }
            }
        });
        Ok(())
    }

    fn write_lamps(
        &mut self,
        of @ (_, model): (Tier, &Model),
        gain: f32,
        posed: &mut Posed,
        frame: &mut Frame,
    ) {
        for (character, cursors) in posed.characters.iter().zip(&mut posed.cursors) {
            let palette = character.pose(of, cursors, &mut self.0[0]);
            for lamp in model.lamps() {
                let placed =
                    lamp.local.placed(glam::Affine3A::from_mat4(palette.joint(lamp.joint)));
                frame.lamp(at_scale(placed, character.drawn.place, gain));
            }
        }
    }

    /// Drops those that neither the camera nor the sun needs. A clip may carry a mesh anywhere, so one
    /// is judged by its pose, which costs far less than skinning it, unless the camera sees its origin
    /// and there are no cascades to choose between, and it need not be sorted.
    fn cull(
        &mut self,
        of @ (_, model): (Tier, &Model),
        (sight, style): (&Sight, Style),
        posed: &mut Posed,
    ) {
        let Posed { characters, cursors } = posed;
        let (share, casts) =
            (characters.len().div_ceil(self.0.len()), style.casts_shadow && sight.has_shadows());
        let is_sorted = style.faded
            || model.mesh().parts.iter().any(|part| part.material.alpha == AlphaMode::Blend);
        let tasks = (characters.par_chunks_mut(share), cursors.par_chunks_mut(share), &mut self.0);
        let chunks = probe::chunks();
        tasks.into_par_iter().with_max_len(1).for_each(|(characters, cursors, poser)| {
            let _zone = chunks.zone();
            for (character, cursors) in characters.iter_mut().zip(cursors) {
                let origin =
                    Sphere { center: character.drawn.place.translation.into(), radius: 0.0 };
                if casts || is_sorted || !sight.sees(origin) {
                    let bounds = model.skin().bounds(character.pose(of, cursors, poser));
                    let bounds = bounds.map(|bounds| Sphere::around(bounds.min, bounds.max));
                    character.drawn.bounds = bounds;
                    character.is_needed = bounds.is_some_and(|bounds| match casts {
                        true => sight.sees_or_is_shaded_by(bounds),
                        false => sight.sees(bounds),
                    });
                }
            }
        });
        characters.retain(|character| character.is_needed);
    }
}
