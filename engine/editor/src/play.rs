//! The level being played, by an app of its own that reads what a save would write.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use linefill::client::workbench::{self, Trial};
use linefill::prelude::*;
use linefill::{Error, Standing};

use crate::document::Id;
use crate::work::Work;

const LINES_KEPT: usize = 500;

pub struct Play {
    pub trial: Trial,
    /// The entry of each of the level's entities, and each entry's root.
    owners: HashMap<Entity, Id>,
    roots: HashMap<Id, Entity>,
    /// The selection that `trial.watched` follows, unless it has been picked since.
    followed: Option<Id>,
    was_over: bool,
}

impl Play {
    pub fn start(work: &Work, bot: bool, options: &Options) -> Result<Self, Error> {
        let (contents, mut options) = (&work.document.contents, options.for_another_app());
        let target = contents.target();
        (options.unsaved, options.overlay) =
            (contents.files(&target, &work.scene.types, true), Some(false));
        let trial = Trial::new(work.project.for_playing(&target, bot, options)?)?;
        let (mut owners, mut roots) = (HashMap::new(), HashMap::new());
        let ids = contents
            .entries()
            .flat_map(|(id, _)| std::iter::repeat_n(id, work.scene.entities(id).len()));
        for (id, &entity) in ids.zip(trial.level_entities()) {
            owners.insert(entity, id);
            roots.entry(id).or_insert(entity);
        }
        Ok(Self { trial, owners, roots, followed: None, was_over: false })
    }

    pub fn world(&self) -> &World {
        workbench::look_into(&self.trial.app).0
    }

    pub fn is_running(&self) -> bool {
        !self.trial.is_paused()
    }

    /// Watches an entity, and selects its entry if it has one.
    pub fn pick(&mut self, entity: Option<Entity>, work: &mut Work) {
        let id = entity.and_then(|entity| self.owners.get(&entity).copied());
        (self.followed, self.trial.watched) =
            (id, id.and_then(|id| self.roots.get(&id).copied()).or(entity));
        work.select(id);
    }

    /// Runs the ticks that are due. It pauses when the game is won or lost.
    pub fn pass(
        &mut self,
        elapsed: Duration,
        work: &mut Work,
        log: &mut VecDeque<String>,
    ) -> Result<FrameTime, Error> {
        if std::mem::replace(&mut self.followed, work.selected()) != work.selected() {
            self.trial.watched = self.followed.and_then(|id| self.roots.get(&id).copied());
        }
        let time = self.trial.pass(elapsed)?;
        log.extend(self.trial.take_heard());
        log.drain(..log.len().saturating_sub(LINES_KEPT));
        let standing = self.world().get_resource::<Standing>().copied().filter(Standing::is_over);
        if let (false, Some(standing)) =
            (std::mem::replace(&mut self.was_over, standing.is_some()), standing)
        {
            let results = self
                .world()
                .get_resource::<linefill::net::Match>()
                .and_then(|it| it.results().first());
            let score =
                results.map_or(format!("{} points", standing.score), |first| first.text.clone());
            work.say(format!("{:?}: {score}", standing.outcome));
            self.trial.set_paused(true);
        }
        Ok(time)
    }
}
