//! Turns animations into clips. A channel of morph weights becomes one channel for each weight.

use linefill_anim::{Channel, Clip, Interpolation, Skeleton, Target};

use super::accessor::{Accessor, Accessors};
use super::scene::Scene;
use super::schema::{self, Document, Shape};
use crate::error::{Fault, Place, ensure, fault};
use crate::limits;

/// An animation whose references and counts are checked, but whose keys are not yet read.
pub(super) struct ClipPlan<'a> {
    name: &'a str,
    channels: Vec<ChannelPlan<'a>>,
}

struct ChannelPlan<'a> {
    /// The index of its animation, and its own within that.
    place: [usize; 2],
    target: Target,
    interpolation: Interpolation,
    times: &'a Accessor<'a>,
    values: &'a Accessor<'a>,
    /// How many morph weights take turns in `values`, from `target` on; 1 for a joint.
    interleaved: usize,
}

impl<'a> ClipPlan<'a> {
    pub fn all(
        document: &'a Document,
        scene: &Scene,
        accessors: &'a Accessors<'a>,
    ) -> Result<Vec<Self>, Fault> {
        let (mut channel_budget, mut numbers) = (limits::CHANNELS, limits::KEY_NUMBERS);
        let mut clips = Vec::new();
        for (clip, animation) in document.animations.iter().enumerate() {
            let mut channels = Vec::new();
            for index in 0..animation.channels.len() {
                let place = format_args!("animations[{clip}].channels[{index}]");
                let plan =
                    ChannelPlan::new([clip, index], animation, scene, accessors).at(place)?;
                let Some(plan) = plan else { continue };
                channel_budget.charge([plan.interleaved]).at(place)?;
                numbers.charge([plan.times.count, plan.interleaved]).at(place)?;
                numbers.charge([plan.values.count, plan.values.width()]).at(place)?;
                channels.push(plan);
            }
            clips.push(Self { name: animation.name.as_deref().unwrap_or_default(), channels });
        }
        Ok(clips)
    }

    pub fn read(&self, skeleton: &Skeleton) -> Result<Clip, Fault> {
        let mut channels = Vec::new();
        for plan @ ChannelPlan { place: [clip, index], .. } in &self.channels {
            plan.read(&mut channels).at(format_args!("animations[{clip}].channels[{index}]"))?;
        }
        Ok(Clip::new(skeleton, self.name, &channels)?)
    }
}

impl<'a> ChannelPlan<'a> {
    /// `None` if it morphs nothing that is shown, or has no node and is left to an extension.
    fn new(
        place: [usize; 2],
        animation: &schema::Animation,
        scene: &Scene,
        accessors: &'a Accessors<'a>,
    ) -> Result<Option<Self>, Fault> {
        let channel = &animation.channels[place[1]];
        let Some(node) = channel.target.node else { return Ok(None) };
        let node = node.of("nodes", &scene.nodes)?;
        let (target, shape, interleaved) = match channel.target.path.as_str() {
            "translation" => (Target::Translation(node.joint), Shape::Vec3, 1),
            "rotation" => (Target::Rotation(node.joint), Shape::Vec4, 1),
            "scale" => (Target::Scale(node.joint), Shape::Vec3, 1),
            "weights" if node.morphs.is_empty() => return Ok(None),
            "weights" => (Target::MorphWeight(node.morphs.start), Shape::Scalar, node.morphs.len()),
            other => {
                return Err(fault!(
                    "target.path: expected translation, rotation, scale or weights, found {other:?}"
                ));
            }
        };
        let keys = channel.sampler.of("samplers", &animation.samplers)?;
        let (interpolation, values_per_key) = match keys.interpolation {
            schema::Interpolation::Step => (Interpolation::Step, 1),
            schema::Interpolation::Linear => (Interpolation::Linear, 1),
            schema::Interpolation::CubicSpline => (Interpolation::Cubic, 3),
        };
        let times = accessors.get(keys.input, &[Shape::Scalar]).at("input")?;
        let values = accessors.get(keys.output, &[shape]).at("output")?;
        let expected = times.count.saturating_mul(values_per_key * interleaved);
        ensure!(
            values.count == expected,
            "expected {expected} outputs for {} keys, found {}",
            times.count,
            values.count
        );
        Ok(Some(Self { place, target, interpolation, times, values, interleaved }))
    }

    fn read(&self, channels: &mut Vec<Channel>) -> Result<(), Fault> {
        let times: Vec<f32> =
            (0..self.times.count).flat_map(|key| self.times.floats::<1>(key)).collect();
        for turn in 0..self.interleaved {
            let width = self.values.width();
            let mut values = Vec::with_capacity(self.values.count / self.interleaved * width);
            for index in (turn..self.values.count).step_by(self.interleaved) {
                values.extend_from_slice(&self.values.floats::<4>(index)[..width]);
            }
            let target = match self.target {
                Target::MorphWeight(first) => Target::MorphWeight(first + turn as u32),
                of_joint => of_joint,
            };
            channels.push(Channel::new(target, self.interpolation, times.clone(), values)?);
        }
        Ok(())
    }
}
