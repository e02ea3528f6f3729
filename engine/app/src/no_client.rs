//! What stands for the client in a build without one: ticks, and no frames.

use linefill_base::probe::tracy;
use rayon::ThreadPool;

use crate::core::Core;
use crate::{Error, Options, Report};

pub(crate) struct Client;

#[derive(Default)]
pub(crate) struct Window {}

impl Client {
    pub fn new(_: &Options) -> Self {
        Self
    }

    pub fn advance(&mut self, core: &mut Core, ticks: u64) -> Result<(), Error> {
        let tick = |core: &mut Core, (): &mut ()| core.tick().map(|()| tracy::end_frame());
        (0..ticks).try_for_each(|_| core.studied(&mut (), tick, |()| None))
    }

    pub fn run(
        mut self,
        pool: &ThreadPool,
        core: &mut Core,
        _: &mut Report,
        _: &mut Window,
    ) -> Result<Option<Error>, Error> {
        if !core.options.no_render {
            return Err(Error::Render("this build cannot draw; add --no-render".into()));
        }
        pool.install(|| {
            while core.ticks_left() > 0 {
                self.advance(core, 1)?;
            }
            Ok(None)
        })
    }
}
