//! Loads files of animations.

use std::path::{Path, PathBuf};

use linefill_import::Model;
use linefill_sim::Animations;
use linefill_sim::internal::Rig;

use crate::files::{in_file, json, paths};
use crate::{Assets, Error, ModelId};

const MOST_BYTES: usize = 4 << 20;

fn rig(model: &Model) -> Rig<'_> {
    let joints = model.joint_names().iter().enumerate();
    Rig {
        clips: model.clips().iter().map(|clip| (clip.name(), clip.duration())).collect(),
        joints: joints.map(|(joint, name)| (&**name, model.skeleton().parent(joint))).collect(),
    }
}

impl Assets {
    /// A JSON file of states, transitions, layers and events, checked against the model that it names.
    pub fn animations(&mut self, path: impl AsRef<Path>) -> Result<Animations, Error> {
        Ok(self.read_animations(path.as_ref())?.1)
    }

    /// As [`animations`](Self::animations), with that model.
    pub fn character(&mut self, path: impl AsRef<Path>) -> Result<(ModelId, Animations), Error> {
        let (model, animations) = self.read_animations(path.as_ref())?;
        Ok((self.model(model)?, animations))
    }

    /// A looping state for each of a model's clips, with one cross-fade between any two. They have
    /// no file, so a level cannot name them, and a save resumes only once they are made again.
    #[doc(hidden)]
    pub fn clip_animations(&self, model: ModelId, fade_seconds: f32) -> Animations {
        Animations::of_clips(&rig(self.model_data(model)), fade_seconds)
    }

    fn read_animations(&mut self, path: &Path) -> Result<(PathBuf, Animations), Error> {
        let bytes = self.read(path).map_err(in_file(path))?;
        if bytes.len() > MOST_BYTES {
            let count = bytes.len();
            return Err(in_file(path)(format!("{count} bytes are over the limit of {MOST_BYTES}")));
        }
        let file = json::parse(&bytes).map_err(in_file(path))?;
        let model = paths::locate(path, &Animations::model_of(&file).map_err(in_file(path))?);
        let data = self.whole::<Model>(&model);
        let data = data.map_err(|error| in_file(path)(format!("model: {error}")))?;
        let full = paths::absolute(path);
        let animations = Animations::read(&file, &full.to_string_lossy(), &rig(&data));
        let animations = animations.map_err(in_file(path))?;
        Ok((model, self.hold((Animations::KIND, animations.id()), path, animations)))
    }
}

/// Has frames move on the animators of the view's world, as ticks do the simulation's.
#[cfg(feature = "client")]
pub(crate) fn add_to_view(schedule: &mut linefill_ecs::Schedule) {
    use crate::prelude::*;
    fn animate_view(
        mut single: Query<&mut Animator>,
        mut animators: Query<(Entity, &mut StateAnimator)>,
        time: Res<FrameTime>,
        mut events: EventWriter<AnimationEvent>,
    ) {
        single.for_each(|animator| animator.phase = animator.phase_after(time.delta));
        StateAnimator::advance_all(&mut animators, time.delta, &mut events);
    }
    schedule.add(animate_view.in_phase(Phase::LATE));
}
