//! Switches to the level that the rules ask for.
//!
//! In a window it is read on another thread. Frames go on meanwhile, but the tick that asked does not end
//! and no other begins, so the simulation cannot tell how long it took.

use std::path::PathBuf;

use crate::Error;
use crate::assets::{Draft, Loading};
use crate::core::Core;
use crate::files::paths;

/// A frame that is due all of a run's last ticks ends the run, so those must not be held.
const LAST_TICKS: u64 = 16;

pub(crate) struct Switch {
    /// How an error starts.
    request: String,
    path: PathBuf,
    loading: Loading<Result<Draft, Error>>,
}

fn failure(request: &str) -> impl Fn(Error) -> Error {
    move |error| Error::Switch(format!("{request}: {error}"))
}

impl Core {
    pub fn begin_switch(&mut self, tick: u64, next: &str) -> Result<(), Error> {
        let request = format!("in tick {tick}, the rules ask for the level {next:?}");
        let path = paths::locate(&self.level.path, next);
        if !self.is_live || self.ticks_left() <= LAST_TICKS {
            return self.switch_level(&path).map(drop).map_err(failure(&request));
        }
        let (registry, file) = (self.registry(), path.clone());
        let loading = Loading::start(&self.assets, move |assets| {
            assets.all_or_none(|assets| Draft::read(assets, (&file, None), registry, false))
        })?;
        self.switch = Some(Switch { request, path, loading });
        Ok(())
    }

    /// Enters the level and ends the tick that asked for it, if it has been read or this `waits`.
    #[cfg_attr(not(feature = "client"), allow(dead_code, reason = "only a window is live"))]
    pub fn end_switch(&mut self, waits: bool) -> Result<(), Error> {
        let ready = self.switch.take_if(|switch| waits || switch.loading.is_done());
        let Some(Switch { request, path, loading }) = ready else { return Ok(()) };
        let entered = match loading.finish(&mut self.assets) {
            Some(draft) => self.enter(|_| draft),
            None => self.switch_level(&path),
        };
        entered.map_err(failure(&request))?;
        self.end_tick()
    }
}
