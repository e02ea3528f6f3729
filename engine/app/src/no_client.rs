//! What stands for the client in a build without one: ticks, and no frames.

use rayon::ThreadPool;

use crate::core::Core;
use crate::{Error, Options, Report};

pub(crate) struct Client;

impl Client {
    pub fn new(_: &Options) -> Self {
        Self
    }

    pub fn advance(&mut self, core: &mut Core, ticks: u64) -> Result<(), Error> {
        (0..ticks).try_for_each(|_| core.tick())
    }

    pub fn run(
        mut self,
        pool: &ThreadPool,
        core: &mut Core,
        _: &mut Report,
    ) -> Result<Option<Error>, Error> {
        if !core.options.no_render {
            return Err(Error::Render("this build cannot draw; add --no-render".into()));
        }
        let ticks = core.ticks_left();
        pool.install(|| self.advance(core, ticks)).map(|()| None)
    }
}
