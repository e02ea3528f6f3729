//! A character's states, the transitions between them, and its layers.

use std::sync::atomic::{AtomicBool, Ordering};

use linefill_ecs::reflect::ReflectError;
use serde::Serialize;

use crate::Symbol;
use crate::reading::unknown;
use crate::shared::{Shared, hash_of, reflect_shared};

/// The number and the name of the state in which a layer plays nothing.
pub(super) const NONE: u16 = u16::MAX;
pub(super) const NONE_NAME: &str = "none";
pub(super) const BASE: &str = "base";

/// The contents of a file of animations, for a [`StateAnimator`](super::StateAnimator). Clones share them.
#[derive(Clone, Debug, PartialEq)]
pub struct Animations(Shared<Contents>);
reflect_shared!(Animations, "animations", "animations that are loaded");

#[derive(Debug)]
struct Contents {
    graph: Graph,
    has_warned: AtomicBool,
}

#[derive(Debug, Serialize)]
pub(super) struct Graph {
    pub states: Vec<AnimationState>,
    pub layers: Vec<AnimationLayer>,
    pub rules: Vec<Rule>,
    pub start: u16,
}

/// One way of playing a clip.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AnimationState {
    /// What game code calls it.
    pub name: Symbol,
    /// The clip's index in the model.
    pub clip: u32,
    /// The clip's seconds.
    pub duration: f32,
    /// Whether it starts again, rather than holding its last pose.
    pub looping: bool,
    /// What multiplies its time.
    pub speed: f32,
    /// The seconds of the clip that it skips when it starts.
    pub start: f32,
    /// The index of the layer that plays it.
    pub layer: usize,
    /// The seconds into the clip and the name of each event, in order of time.
    pub events: Vec<(f32, Symbol)>,
    pub(super) next: Option<u16>,
}

/// A set of joints that plays states of its own, over the layers before it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AnimationLayer {
    /// The first is `base`.
    pub name: Symbol,
    /// How much of it shows, from 0 to 1.
    pub weight: f32,
    /// The same for each joint of the model. Without a mask it covers them all.
    pub mask: Option<Vec<f32>>,
}

/// A transition and the states that it is for. `None` is any.
#[derive(Debug, Serialize)]
pub(super) struct Rule {
    pub from: Option<Vec<u16>>,
    pub to: Option<Vec<u16>>,
    pub transition: Transition,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Transition {
    pub seconds: f32,
    pub through: Option<u16>,
    pub in_step: bool,
}

impl Graph {
    pub fn state(&self, number: u16) -> Option<&AnimationState> {
        self.states.get(usize::from(number))
    }

    pub fn name(&self, number: u16) -> &str {
        self.state(number).map_or(NONE_NAME, |state| &state.name)
    }

    pub fn number(&self, name: &str) -> Option<u16> {
        let found = self.states.iter().position(|state| state.name == name);
        found.map(|number| number as u16).or((name == NONE_NAME).then_some(NONE))
    }

    pub fn find(&self, name: &str) -> Result<u16, ReflectError> {
        let known = self.states.iter().map(|state| &*state.name);
        self.number(name).ok_or_else(|| unknown("state", name, known))
    }

    /// That of the earliest rule that names both states, else `to`, else `from`, else neither.
    pub fn transition_on(&self, layer: usize, from: u16, to: u16) -> Transition {
        let has = |list: &Option<Vec<u16>>, state| {
            list.as_ref().is_none_or(|list| list.binary_search(&state).is_ok())
        };
        let fitting = self.rules.iter().filter(|rule| has(&rule.from, from) && has(&rule.to, to));
        // A mid-pose of another layer has no meaning on this one.
        let mid_pose = |rule: &Rule| self.state(rule.transition.through?);
        let fitting = fitting.filter(|rule| mid_pose(rule).is_none_or(|mid| mid.layer == layer));
        let best = fitting.min_by_key(|rule| (rule.to.is_none(), rule.from.is_none()));
        best.map_or_else(Transition::default, |rule| rule.transition)
    }
}

impl Animations {
    pub(super) fn new(graph: Graph, source: &str) -> Self {
        let contents = hash_of(&serde_json::to_string(&graph).expect("it has no maps"));
        Self(Shared::new(Contents { graph, has_warned: AtomicBool::new(false) }, contents, source))
    }

    /// The states, by number. Those of a file are in order of name.
    pub fn states(&self) -> &[AnimationState] {
        &self.0.graph.states
    }

    /// The layers, from the base up.
    pub fn layers(&self) -> &[AnimationLayer] {
        &self.0.graph.layers
    }

    /// A state's number. The error lists the states.
    pub fn find(&self, state: &str) -> Result<u16, ReflectError> {
        self.0.graph.find(state)
    }

    pub(super) fn graph(&self) -> &Graph {
        &self.0.graph
    }

    /// Only the first mistake is reported, since a system makes it again in every tick.
    #[cold]
    pub(super) fn warn(&self, mistake: impl FnOnce() -> ReflectError) {
        if !self.0.has_warned.swap(true, Ordering::Relaxed) {
            linefill_base::say!("warning: an animator is asked for an {}", mistake());
        }
    }
}
