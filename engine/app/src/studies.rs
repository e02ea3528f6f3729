//! When an app's frames are [studied](Study).

use linefill_ecs::Schedule;
use linefill_profile::{Costs, Study};

use crate::core::Core;
use crate::{Error, Options};

/// A run that is asked for its costs is studied after this many ticks, or as late as it can be.
const SETTLED: u64 = 300;
/// A window may run this many ticks in the frame before.
const SLACK: u64 = 4;

#[derive(Default)]
pub(crate) struct Studies {
    /// Whether the options ask for one that has not begun.
    pub is_owed: bool,
    pub current: Option<Study>,
    finished: Option<Study>,
    pub count: usize,
}

impl Studies {
    /// Begins one with the next frame, unless one is under way.
    pub fn start(&mut self, options: &Options) -> Result<(), Error> {
        if self.current.is_none() {
            let study = Study::new(options.cache.clone())
                .map_err(|error| Error::Threads(error.to_string()));
            (self.current, self.is_owed) = (Some(study?), false);
        }
        Ok(())
    }
}

impl Core {
    /// Begins the study that the options ask for, if it is time. Returns whether the next frame is
    /// studied, and so should have one tick.
    pub fn is_studying(&mut self) -> Result<bool, Error> {
        if self.studies.is_owed {
            let (left, is_settled) = (self.ticks_left(), self.ran >= Some(SETTLED));
            if left >= Study::FRAMES && (is_settled || left < Study::FRAMES + SLACK) {
                self.studies.start(&self.options)?;
            }
        }
        Ok(self.studies.current.is_some())
    }

    /// Runs a frame with its ticks, in the rayon pool, under any study that is going on.
    pub fn studied<V: Send>(
        &mut self,
        view: &mut V,
        frame: impl FnOnce(&mut Self, &mut V) -> Result<(), Error> + Send,
        schedule: fn(&V) -> Option<&Schedule>,
    ) -> Result<(), Error> {
        self.is_studying()?;
        let Some(mut study) = self.studies.current.take() else { return frame(self, view) };
        let tick = self.time().tick;
        study.before_frame(&mut self.profiler, tick);
        study.frame(|| frame(self, view))?;
        let schedules =
            Vec::from_iter([&self.simulation.schedule].into_iter().chain(schedule(view)));
        study.after_frame(&mut self.profiler, &schedules);
        match study.is_done() {
            true => {
                (self.studies.finished, self.studies.count) = (Some(study), self.studies.count + 1)
            }
            false => self.studies.current = Some(study),
        }
        Ok(())
    }

    pub fn costs(&self) -> Costs {
        let mut costs = self.profiler.costs(&self.simulation.world, self.studies.finished.as_ref());
        if self.options.wants_study()
            && (self.options.trace.is_some() || self.options.against.is_some())
        {
            costs.caveats.push("A run with `--trace` or `--against` is not studied.".into());
        } else if costs.study.is_none() && self.options.wants_study() {
            costs.caveats.push(format!(
                "The run ended before it was studied, so there are only times. A study takes {} ticks; in a window it starts after {SETTLED}.",
                Study::FRAMES
            ));
        }
        costs
    }
}
