//! What stands for the client in a build without one: ticks, and no frames.

use rayon::ThreadPool;

use crate::core::Core;
use crate::network::Beat;
use crate::{Error, Options, Report};

pub(crate) struct Client;

#[derive(Default)]
pub(crate) struct Window {}

impl Client {
    pub fn new(_: &Options) -> Self {
        Self
    }

    pub fn advance(&mut self, core: &mut Core, ticks: u64) -> Result<(), Error> {
        (0..ticks).try_for_each(|_| core.beat(Beat::TICK))
    }

    pub fn run(
        self,
        pool: &ThreadPool,
        core: &mut Core,
        _: &mut Report,
        _: &mut Window,
    ) -> Result<Option<Error>, Error> {
        if !core.options.no_render {
            return Err(Error::Render("this build cannot draw; add --no-render".into()));
        }
        pool.install(|| {
            let mut beat = Beat::new();
            while core.ticks_left() > 0 {
                core.beat(if core.is_client() { beat.wait() } else { Beat::TICK })?;
            }
            Ok(None)
        })
    }
}
