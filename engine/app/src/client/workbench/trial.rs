//! A game that is played inside a tool, and can be wound back.
//!
//! A tick is a pure function, so the past is a snapshot every half second and the inputs in between.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Duration;

use linefill_ecs::{Entity, Snapshot};
use linefill_net::{Notice, level_entities};
use linefill_sim::{Actions, Brain, Time};

use crate::client::pacer::Pacer;
use crate::client::{AppControls, FrameTime, RawInput};
use crate::{App, Error};

const TICKS_KEPT: usize = 10 * Time::TICKS_PER_SECOND as usize;
const TICKS_A_SNAPSHOT: usize = 30;
/// With more brains than this, only the one that is watched keeps a trace.
const MOST_TRACED: usize = 256;

/// A game's app, and its last ten seconds.
pub struct Trial {
    /// The game.
    pub app: App,
    /// The entity whose brain is traced, however many there are.
    pub watched: Option<Entity>,
    pacer: Pacer,
    /// The first is of the world before the first of the inputs.
    snapshots: VecDeque<Snapshot>,
    inputs: VecDeque<(Vec<Actions>, Vec<Notice>)>,
    /// How many ticks came before those, and how many of those the world has had.
    forgotten: usize,
    shown: usize,
}

impl Trial {
    /// Takes an app that is set up, and in its level.
    pub fn new(mut app: App) -> Result<Self, Error> {
        app.core.begin()?;
        app.core.heard = Some(Vec::new());
        let (watched, pacer, snapshots, inputs, forgotten, shown) = Default::default();
        Ok(Self { app, watched, pacer, snapshots, inputs, forgotten, shown })
    }

    /// Whether its ticks stand still. A game that asks to quit is paused instead.
    pub fn is_paused(&self) -> bool {
        self.app.client.view.world.resource::<AppControls>().paused
    }

    /// While it is paused it lets go of every key.
    pub fn set_paused(&mut self, paused: bool) {
        let view = self.app.view_world();
        view.resource_mut::<RawInput>().set_focus(!paused);
        view.resource_mut::<AppControls>().paused = paused;
    }

    /// Runs the ticks that are due some time after the last frame, and says where the next falls.
    pub fn pass(&mut self, elapsed: Duration) -> Result<FrameTime, Error> {
        if std::mem::take(&mut self.app.view_world().resource_mut::<AppControls>().quit) {
            self.set_paused(true);
        }
        let is_paused = self.is_paused();
        let (ticks, time) = self.pacer.frame(elapsed, is_paused);
        self.app.client.view.feed(&mut self.app.core);
        (0..ticks).try_for_each(|_| self.step())?;
        Ok(if is_paused { FrameTime { blend: 1.0, ..time } } else { time })
    }

    /// Runs one tick. If it has been wound back, what came after is forgotten.
    pub fn step(&mut self) -> Result<(), Error> {
        self.inputs.truncate(self.shown);
        self.snapshots.truncate(self.shown.div_ceil(TICKS_A_SNAPSHOT));
        if self.shown.is_multiple_of(TICKS_A_SNAPSHOT) {
            let mut snapshot = Snapshot::default();
            if self.shown >= TICKS_KEPT + TICKS_A_SNAPSHOT {
                snapshot = self.snapshots.pop_front().unwrap_or_default();
                self.inputs.drain(..TICKS_A_SNAPSHOT);
                self.forgotten += TICKS_A_SNAPSHOT;
            }
            self.app.world().snapshot_into(&mut snapshot);
            self.snapshots.push_back(snapshot);
        }
        self.trace_brains();
        let App { pool, core, .. } = &mut self.app;
        let level = core.level.spawned.clone();
        pool.install(|| core.tick())?;
        self.inputs.push_back((core.players.actions.clone(), core.players.notices.clone()));
        self.shown = self.inputs.len();
        // A switch of level frees the images and models that the snapshots name.
        let [old, new] =
            [&level, &core.level.spawned].map(|it| Some(it.as_ref()?.entities().as_ptr()));
        if old != new {
            (self.forgotten, self.shown) = (self.tick(), 0);
            (self.inputs, self.snapshots) = Default::default();
        }
        Ok(())
    }

    /// How many ticks it has played, up to the moment that is shown.
    pub fn tick(&self) -> usize {
        self.forgotten + self.shown
    }

    /// The moments that it can be wound to.
    pub fn span(&self) -> RangeInclusive<usize> {
        self.forgotten..=self.forgotten + self.inputs.len()
    }

    /// Puts the world as it was at the nearest of them. What bots remember stays as it is.
    pub fn wind_to(&mut self, tick: usize) -> Result<(), Error> {
        let wanted = tick.saturating_sub(self.forgotten).min(self.inputs.len());
        let nearest = (wanted / TICKS_A_SNAPSHOT).min(self.snapshots.len().saturating_sub(1));
        if !(nearest * TICKS_A_SNAPSHOT..=wanted).contains(&self.shown) {
            self.app.world().restore(&self.snapshots[nearest]);
            self.shown = nearest * TICKS_A_SNAPSHOT;
        }
        while self.shown < wanted {
            self.trace_brains();
            let App { pool, core, .. } = &mut self.app;
            (core.players.actions, core.players.notices) = self.inputs[self.shown].clone();
            pool.install(|| core.simulate())?;
            self.shown += 1;
        }
        Ok(())
    }

    /// What its trees and scripts have printed, and its physics refused, since the last call.
    pub fn take_heard(&mut self) -> Vec<String> {
        self.app.core.heard.replace(Vec::new()).unwrap_or_default()
    }

    /// The entities of its level, in the file's order.
    pub fn level_entities(&self) -> &[Entity] {
        let core = &self.app.core;
        let switched = core.level.spawned.as_ref().map(|it| it.entities());
        level_entities(&core.simulation.world).or(switched).unwrap_or_default()
    }

    fn trace_brains(&mut self) {
        let world = self.app.world();
        let are_few = world.query::<&Brain>().iter().nth(MOST_TRACED).is_none();
        for (entity, brain) in world.query::<(Entity, &mut Brain)>() {
            brain.traced |= are_few || self.watched == Some(entity);
        }
    }
}
