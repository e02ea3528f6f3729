//! The component that game code tells which state to play.

use linefill_ecs::reflect::ReflectError;
use linefill_ecs::{Component, Entity, EventWriter, Query, Reflect};

use super::graph::{NONE, Transition};
use super::layer::{Layer, MOST_TRACKS};
use super::{Animations, MOST_LAYERS};
use crate::Symbol;
use crate::reading::unknown;

/// Plays the states of some [`Animations`] on its entity's model, with their transitions, layers and
/// events. It takes the place of an [`Animator`](super::Animator).
///
/// A call with a name or number that the animations lack changes nothing and returns false. The
/// first such is reported on standard error.
#[derive(Component, Clone, Debug, PartialEq)]
#[reflect(manual)]
pub struct StateAnimator {
    pub(super) animations: Animations,
    /// What multiplies the time of every clip: 0 holds them, and below 0 plays them backwards.
    /// Transitions take their own time whatever it is.
    pub speed: f32,
    pub(super) layers: [Layer; MOST_LAYERS],
}

/// Sent when the state that a layer is in passes one of its clip's events.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimationEvent {
    /// Whose animator it is.
    pub entity: Entity,
    /// The event's name in the file.
    pub name: Symbol,
    /// The state's.
    pub state: Symbol,
}

/// One clip's part in a pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClipWeight {
    /// The clip's index in the model.
    pub clip: u32,
    /// The seconds into it.
    pub time: f32,
    /// Those of a layer sum to how much of the layer shows, which is 1 at most.
    pub weight: f32,
}

impl StateAnimator {
    /// The most that [`clips`](Self::clips) gives, over all layers.
    #[doc(hidden)]
    pub const MOST_CLIPS: usize = MOST_LAYERS * MOST_TRACKS;

    /// An animator in the state that the file starts with.
    pub fn new(animations: &Animations) -> Self {
        let weight = |at: usize| animations.layers().get(at).map_or(0.0, |layer| layer.weight);
        let layers = std::array::from_fn(|at| Layer::new(weight(at)));
        let mut animator = Self { animations: animations.clone(), speed: 1.0, layers };
        animator.cut_to_number(animations.graph().start);
        animator
    }

    /// What it plays.
    pub fn animations(&self) -> &Animations {
        &self.animations
    }

    /// Goes into a state, on that state's layer, by the file's transition. It does nothing if it is
    /// there already, so it can be called in every tick.
    pub fn play(&mut self, state: &str) -> bool {
        self.number_of(state).is_some_and(|number| self.play_number(number))
    }

    /// As [`play`](Self::play), with a number from [`Animations::find`] or [`number`](Self::number).
    pub fn play_number(&mut self, number: u16) -> bool {
        let Some(layer) = self.layer_of(number) else { return false };
        if self.layers[layer].goal().state != number {
            self.enter(layer, number, false);
        }
        true
    }

    /// As [`play`](Self::play), but from the start even if it is in that state.
    pub fn restart(&mut self, state: &str) -> bool {
        let found = self.number_of(state).and_then(|number| Some((self.layer_of(number)?, number)));
        found.map(|(layer, number)| self.enter(layer, number, true)).is_some()
    }

    /// Goes to the start of a state at once, with no transition.
    pub fn cut_to(&mut self, state: &str) -> bool {
        self.number_of(state).is_some_and(|number| self.cut_to_number(number))
    }

    /// As [`cut_to`](Self::cut_to), by number.
    pub fn cut_to_number(&mut self, number: u16) -> bool {
        let Some(layer) = self.layer_of(number) else { return false };
        self.layers[layer].enter(self.animations.graph(), number, Transition::default(), true);
        true
    }

    /// Fades a layer out, by the transition to the state `none`.
    pub fn stop(&mut self, layer: &str) -> bool {
        let Some(layer) = self.layer_named(layer) else { return false };
        if self.layers[layer].goal().state != NONE {
            self.enter(layer, NONE, false);
        }
        true
    }

    /// Sets what multiplies [`speed`](Self::speed) on one layer, such as `base`.
    pub fn set_layer_speed(&mut self, layer: &str, speed: f32) -> bool {
        self.layer_named(layer).map(|layer| self.layers[layer].speed = speed).is_some()
    }

    /// Likewise on the layer that plays a state.
    pub(crate) fn set_speed_for(&mut self, state: &str, speed: f32) {
        if let Some(layer) = self.number_of(state).and_then(|number| self.layer_of(number)) {
            self.layers[layer].speed = speed;
        }
    }

    /// Sets how much of a layer shows, from 0 to 1, at once.
    pub fn set_layer_weight(&mut self, layer: &str, weight: f32) -> bool {
        let weight = if weight > 0.0 { weight.min(1.0) } else { 0.0 };
        self.layer_named(layer).map(|layer| self.layers[layer].weight = weight).is_some()
    }

    /// The state that the base layer is in or is going into, which may be `none`.
    pub fn state(&self) -> &str {
        self.animations.graph().name(self.number())
    }

    /// That state's number, which is the same wherever the same file is loaded.
    pub fn number(&self) -> u16 {
        self.layers[0].goal().state
    }

    /// The seconds into that state's clip.
    pub fn time(&self) -> f32 {
        self.layers[0].goal().time
    }

    /// Jumps to a time in that clip, and passes no events on the way.
    pub fn seek(&mut self, seconds: f32) {
        let duration = self.animations.graph().state(self.number()).map_or(0.0, |it| it.duration);
        self.layers[0].seek(if seconds > 0.0 { seconds.min(duration) } else { 0.0 });
    }

    /// Whether that state plays once, and is holding its last pose.
    pub fn is_finished(&self) -> bool {
        self.layers[0].is_finished(self.animations.graph(), self.speed)
    }

    /// Whether any layer is in a state, and has not finished it.
    pub fn is_playing(&self, state: &str) -> bool {
        let (graph, number) = (self.animations.graph(), self.number_of(state));
        let is_in = |layer: &Layer| Some(layer.goal().state) == number;
        self.used().iter().any(|layer| is_in(layer) && !layer.is_finished(graph, self.speed))
    }

    /// What a layer shows, `blend` of the way from the last tick's start to its end.
    #[doc(hidden)]
    pub fn clips(&self, layer: usize, blend: f32) -> impl Iterator<Item = ClipWeight> {
        let (graph, back) = (self.animations.graph(), 1.0 - blend);
        self.used().get(layer).into_iter().flat_map(move |layer| {
            layer.tracks().iter().filter_map(move |track| {
                let state = graph.state(track.state)?;
                let weight = (track.weight * blend + track.weight_before * back) * layer.weight;
                let time = match track.time - track.moved * back {
                    time if state.looping && track.moved != 0.0 => time.rem_euclid(state.duration),
                    time => time,
                };
                (weight > 0.0).then_some(ClipWeight { clip: state.clip, time, weight })
            })
        })
    }

    /// Moves it on by some seconds, and gives the state and the name of each event that it passes.
    /// The engine does this in each tick, or in each frame for the view's entities.
    #[doc(hidden)]
    pub fn advance(&mut self, seconds: f32, mut pass: impl FnMut(&Symbol, &Symbol)) {
        let graph = self.animations.graph();
        for (at, layer) in self.layers[..graph.layers.len()].iter_mut().enumerate() {
            let state = layer.goal().state;
            // Before the step, so that the end is seen for a tick, and a frame can lead up to it.
            let next = graph.state(state).and_then(|state| state.next);
            if let Some(next) = next.filter(|_| layer.is_finished(graph, self.speed)) {
                layer.enter(graph, next, graph.transition_on(at, state, next), false);
            }
            layer.advance(graph, seconds.max(0.0), self.speed, |state, name| {
                pass(&state.name, name)
            });
        }
    }

    /// Advances each of a query's animators, and sends their events.
    #[doc(hidden)]
    pub fn advance_all(
        animators: &mut Query<(Entity, &mut Self)>,
        seconds: f32,
        events: &mut EventWriter<AnimationEvent>,
    ) {
        for (entity, animator) in animators {
            animator.advance(seconds, |state, name| {
                events.send(AnimationEvent { entity, name: *name, state: *state });
            });
        }
    }

    pub(super) fn used(&self) -> &[Layer] {
        &self.layers[..self.animations.layers().len()]
    }

    fn enter(&mut self, layer: usize, state: u16, afresh: bool) {
        let graph = self.animations.graph();
        let transition = graph.transition_on(layer, self.layers[layer].goal().state, state);
        self.layers[layer].enter(graph, state, transition, afresh);
    }

    fn number_of(&self, state: &str) -> Option<u16> {
        let known = self.animations.states().iter().map(|state| &*state.name);
        self.or_warn(self.animations.graph().number(state), || unknown("state", state, known))
    }

    fn layer_of(&self, number: u16) -> Option<usize> {
        let layer = self.animations.graph().state(number).map(|state| state.layer);
        let mistake = || ReflectError::new(format!("unknown state number {number}"));
        self.or_warn(layer.or((number == NONE).then_some(0)), mistake)
    }

    fn layer_named(&self, name: &str) -> Option<usize> {
        let known = self.animations.layers().iter().map(|layer| &*layer.name);
        self.or_warn(known.clone().position(|it| it == name), || unknown("layer", name, known))
    }

    fn or_warn<T>(&self, found: Option<T>, mistake: impl FnOnce() -> ReflectError) -> Option<T> {
        if found.is_none() {
            self.animations.warn(mistake);
        }
        found
    }
}
