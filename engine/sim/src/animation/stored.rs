//! A [`StateAnimator`] as files and tools see it.
//!
//! A level gives a file and a state. The layers are written only once they say more than that, and
//! name their states, so they outlast an edit of the file.

use linefill_ecs::Reflect;
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};

use super::graph::Graph;
use super::layer::{Layer, MOST_MIXED, MOST_TRACKS, Track};
use super::read::state_on;
use super::{Animations, StateAnimator};
use crate::Symbol;

#[derive(Reflect)]
struct Fields {
    animations: Animations,
    /// It is the file's first state if it is omitted. It wins over the layers if they disagree.
    #[reflect(default = None)]
    state: Option<Symbol>,
    #[reflect(default = 1.0)]
    speed: f32,
    #[reflect(default = Vec::new())]
    layers: Vec<LayerFields>,
}

#[derive(Reflect)]
struct LayerFields {
    tracks: Vec<TrackFields>,
    goal: u8,
    through: Option<(u8, f32)>,
    left: f32,
    is_new: bool,
    speed: f32,
    weight: f32,
}

#[derive(Reflect)]
struct TrackFields {
    state: Symbol,
    time: f32,
    weight: f32,
    moved: f32,
    weight_before: f32,
}

impl Fields {
    fn of(animator: &StateAnimator) -> Self {
        let (animations, graph) = (animator.animations.clone(), animator.animations.graph());
        let mut plain = StateAnimator::new(&animations);
        plain.cut_to_number(animator.number());
        let track = |&Track { state, time, weight, moved, weight_before }: &Track| TrackFields {
            state: graph.name(state).into(),
            time,
            weight,
            moved,
            weight_before,
        };
        let layer = |layer: &Layer| {
            let Layer { goal, through, left, is_new, speed, weight, .. } = *layer;
            let tracks = layer.tracks().iter().map(track).collect();
            LayerFields { tracks, goal, through, left, is_new, speed, weight }
        };
        let layers = if plain.layers == animator.layers { &[] } else { animator.used() };
        Self {
            state: (animator.number() != graph.start).then(|| animator.state().into()),
            speed: animator.speed,
            layers: layers.iter().map(layer).collect(),
            animations,
        }
    }

    fn build(self) -> Result<StateAnimator, ReflectError> {
        let (mut animator, graph) = (StateAnimator::new(&self.animations), self.animations.graph());
        if self.layers.len() > graph.layers.len() {
            let message = format!("expected at most the file's {} layers", graph.layers.len());
            return Err(ReflectError::new(message).in_field("layers"));
        }
        for (at, fields) in self.layers.iter().enumerate() {
            let layer = fields.build(at, graph);
            animator.layers[at] = layer.map_err(|error| error.in_element(at).in_field("layers"))?;
        }
        if let Some(name) = self.state {
            let number = graph.find(&name).map_err(|error| error.in_field("state"))?;
            if number != animator.number() {
                animator.cut_to_number(number);
            }
        }
        animator.speed = self.speed;
        Ok(animator)
    }
}

impl LayerFields {
    fn build(&self, index: usize, graph: &Graph) -> Result<Layer, ReflectError> {
        let Self { ref tracks, goal, through, left, is_new, speed, weight } = *self;
        let is_share = |share: f32| (0.0..=1.0).contains(&share);
        let is_leg = |(track, seconds): (u8, f32)| {
            usize::from(track) < tracks.len() && (0.0..f32::INFINITY).contains(&seconds)
        };
        let weights = || tracks.iter().map(|track| track.weight);
        let is_track = |it: &TrackFields| {
            is_share(it.weight)
                && is_share(it.weight_before)
                && it.time >= 0.0
                && it.moved.is_finite()
        };
        let rules = [
            (tracks.len() <= MOST_TRACKS, "at most 6 tracks"),
            (
                is_leg((goal, left)) && through.is_none_or(is_leg),
                "a goal among the tracks, some seconds away",
            ),
            (
                tracks.iter().all(is_track) && is_share(weight),
                "weights from 0 to 1 and times from 0",
            ),
            ((weights().sum::<f32>() - 1.0).abs() < 0.01, "weights that sum to 1"),
            (
                weights().filter(|&it| it > 0.0).count() <= MOST_MIXED,
                "at most 4 tracks with weight",
            ),
        ];
        if let Some((_, wanted)) = rules.into_iter().find(|rule| !rule.0) {
            return Err(ReflectError::new(format!("expected {wanted}")));
        }
        let mut slots = [Track::default(); MOST_TRACKS];
        for (at, &TrackFields { ref state, time, weight, moved, weight_before }) in
            tracks.iter().enumerate()
        {
            let state = state_on(&state.to_value(), index, graph)
                .map_err(|error| error.in_field("state").in_element(at).in_field("tracks"))?;
            let time = time.min(graph.state(state).map_or(0.0, |state| state.duration));
            slots[at] = Track { state, time, weight, moved, weight_before };
        }
        Ok(Layer { slots, count: tracks.len() as u8, goal, through, left, is_new, speed, weight })
    }
}

impl Reflect for StateAnimator {
    const NAME: &'static str = "StateAnimator";

    fn shape() -> Shape {
        Fields::shape()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        self.animations.hash_state(hasher);
        self.speed.hash_state(hasher);
        for layer in self.used() {
            let Layer { slots: _, count, goal, through, left, is_new, speed, weight } = *layer;
            (count, goal, through, is_new).hash_state(hasher);
            [left, speed, weight].hash_state(hasher);
            for &Track { state, time, weight, moved, weight_before } in layer.tracks() {
                (state, [time, weight, moved, weight_before]).hash_state(hasher);
            }
        }
    }

    fn to_value(&self) -> Value {
        Fields::of(self).to_value()
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        Fields::from_value(value, references)?.build()
    }

    fn patch(
        &mut self,
        value: &Value,
        references: &mut dyn References,
    ) -> Result<(), ReflectError> {
        let mut fields = Fields::of(self);
        fields.patch(value, references)?;
        fields.build().map(|patched| *self = patched)
    }

    fn duplicate(&self) -> Self {
        self.clone()
    }
}
