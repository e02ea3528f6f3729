//! One layer's mixture of states, whose weights sum to 1 and never jump.
//!
//! A transition only changes which track gains weight; all the others lose theirs in proportion.
//! A new track starts with none. If four have weight already it waits, while the weakest is drained.
//! So the state is bounded however often it is interrupted, and nothing that shows is dropped.

use super::AnimationState;
use super::clock::Step;
use super::graph::{Graph, NONE, Transition};
use crate::Symbol;

/// How many tracks can have weight at once.
pub(super) const MOST_MIXED: usize = 4;
/// A mid-pose and a goal can wait beside those.
pub(super) const MOST_TRACKS: usize = MOST_MIXED + 2;
/// The weight that a drained track loses in a second. It has a quarter at most.
const DRAIN: f32 = 4.0;
/// Keeps a fade that ends on a tick from lasting one more, when the sum of steps falls just short.
const SLACK: f32 = 1e-5;

/// A state that is playing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Track {
    pub state: u16,
    pub time: f32,
    pub weight: f32,
    /// What the last step added to the time, and the weight before it. Frames fall between.
    pub moved: f32,
    pub weight_before: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layer {
    /// Oldest first. Those past `count` are blank.
    pub slots: [Track; MOST_TRACKS],
    pub count: u8,
    /// The track of the state that the layer is in.
    pub goal: u8,
    /// The track of a mid-pose that it has yet to reach, and the seconds from there to the goal.
    pub through: Option<(u8, f32)>,
    /// The seconds until it reaches the one or the other.
    pub left: f32,
    /// Whether the goal has yet to move, and so starts from its end if it turns out to go backwards.
    pub is_new: bool,
    pub speed: f32,
    pub weight: f32,
}

impl Layer {
    pub fn new(weight: f32) -> Self {
        let mut slots = [Track::default(); MOST_TRACKS];
        slots[0] = Track { state: NONE, weight: 1.0, weight_before: 1.0, ..Track::default() };
        Self {
            slots,
            count: 1,
            goal: 0,
            through: None,
            left: 0.0,
            is_new: false,
            speed: 1.0,
            weight,
        }
    }

    pub fn tracks(&self) -> &[Track] {
        &self.slots[..self.count.into()]
    }

    fn tracks_mut(&mut self) -> &mut [Track] {
        &mut self.slots[..self.count.into()]
    }

    pub fn goal(&self) -> &Track {
        &self.slots[usize::from(self.goal)]
    }

    pub fn seek(&mut self, time: f32) {
        let goal = &mut self.slots[usize::from(self.goal)];
        (goal.time, goal.moved, self.is_new) = (time, 0.0, false);
    }

    /// Enters a state. A loop that is still fading out comes back as it is, unless `afresh`.
    pub fn enter(&mut self, graph: &Graph, state: u16, transition: Transition, afresh: bool) {
        let phase = graph.state(self.goal().state).map(|old| self.goal().time / old.duration);
        let phase = phase.filter(|phase| transition.in_step && phase.is_finite());
        if transition.seconds == 0.0 {
            *self = Self { speed: self.speed, count: 0, ..Self::new(self.weight) };
        }
        let is_crowded = usize::from(self.count) > MOST_MIXED;
        self.keep(|_, track| track.weight > 0.0 || track.weight_before > 0.0 && !is_crowded);
        let through = transition.through.filter(|&mid| mid != state && transition.seconds > 0.0);
        self.left = transition.seconds * if through.is_some() { 0.5 } else { 1.0 };
        self.through = through.map(|mid| (self.track_of(graph, mid, false), self.left));
        let count = self.count;
        self.goal = self.track_of(graph, state, afresh);
        self.is_new = self.count > count;
        if let (true, Some(phase), Some(new)) = (self.is_new, phase, graph.state(state)) {
            self.seek(phase * new.duration);
        }
        if self.count == 1 {
            (self.slots[0].weight, self.slots[0].weight_before, self.left) = (1.0, 1.0, 0.0);
        }
    }

    fn track_of(&mut self, graph: &Graph, number: u16, afresh: bool) -> u8 {
        let state = graph.state(number);
        let old = self.tracks().iter().rposition(|track| track.state == number);
        if let Some(old) = old.filter(|_| state.is_none_or(|state| state.looping && !afresh)) {
            return old as u8;
        }
        let time = state.map_or(0.0, |state| state.start);
        self.slots[usize::from(self.count)] = Track { state: number, time, ..Track::default() };
        self.count += 1;
        self.count - 1
    }

    /// Drops the other tracks. The order stays, since blending depends on it a little.
    fn keep(&mut self, is_kept: impl Fn(u8, &Track) -> bool) {
        let old = *self;
        (self.slots, self.count) = Default::default();
        for (at, track) in (0..).zip(old.tracks()).filter(|&(at, track)| is_kept(at, track)) {
            if at == old.goal {
                self.goal = self.count;
            }
            if let Some((_, seconds)) = old.through.filter(|through| through.0 == at) {
                self.through = Some((self.count, seconds));
            }
            self.slots[usize::from(self.count)] = *track;
            self.count += 1;
        }
    }

    /// Moves the fades on by some seconds, and the clips by those times `speed`. Only the goal
    /// passes events.
    pub fn advance(
        &mut self,
        graph: &Graph,
        seconds: f32,
        speed: f32,
        mut pass: impl FnMut(&AnimationState, &Symbol),
    ) {
        let (goal, through, speed) = (self.goal, self.through.map(|it| it.0), speed * self.speed);
        if self.count > 1 {
            self.keep(|at, track| track.weight > 0.0 || at == goal || Some(at) == through);
        }
        for (at, track) in (0..self.count).zip(&mut self.slots) {
            track.weight_before = track.weight;
            let Some(state) = graph.state(track.state) else { continue };
            let clip_seconds = seconds * speed * state.speed;
            if at == self.goal
                && clip_seconds != 0.0
                && std::mem::take(&mut self.is_new)
                && clip_seconds < 0.0
                && !state.looping
            {
                track.time = state.duration - state.start;
            }
            let step = Step::new(state, track.time, clip_seconds);
            (track.time, track.moved) = (step.to, step.moved);
            if at == self.goal {
                step.events(state, |name| pass(state, name));
            }
        }
        self.fade(seconds);
    }

    /// Whether the goal plays once, and has reached the end that it is heading for.
    pub fn is_finished(&self, graph: &Graph, speed: f32) -> bool {
        graph.state(self.goal().state).is_some_and(|state| {
            let end = if speed * self.speed * state.speed < 0.0 { 0.0 } else { state.duration };
            !state.looping && !self.is_new && self.goal().time == end
        })
    }

    fn fade(&mut self, mut seconds: f32) {
        while self.count > 1 && seconds > 0.0 {
            let target = usize::from(self.through.map_or(self.goal, |through| through.0));
            let mixed = self.tracks().iter().filter(|track| track.weight > 0.0).count();
            if mixed >= MOST_MIXED && self.slots[target].weight == 0.0 {
                return self.drain(seconds);
            }
            let arrives = self.left <= seconds + SLACK;
            let kept = if arrives { 0.0 } else { 1.0 - seconds / self.left };
            self.tracks_mut().iter_mut().for_each(|track| track.weight *= kept);
            self.slots[target].weight = (self.slots[target].weight + (1.0 - kept)).min(1.0);
            if !arrives {
                self.left -= seconds;
                return;
            }
            seconds -= std::mem::take(&mut self.left);
            let Some((_, second_half)) = self.through.take() else { return };
            self.left = second_half;
        }
    }

    fn drain(&mut self, seconds: f32) {
        let mixed = self.tracks_mut().iter_mut().filter(|track| track.weight > 0.0);
        let Some(weakest) = mixed.min_by(|a, b| a.weight.total_cmp(&b.weight)) else { return };
        weakest.weight = (weakest.weight - DRAIN * seconds).max(0.0);
        let total: f32 = self.tracks().iter().map(|track| track.weight).sum();
        self.tracks_mut().iter_mut().for_each(|track| track.weight /= total);
    }
}
