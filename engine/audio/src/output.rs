//! Where the mix goes. One kira backend stands for both places, so the mixer is not generic.

use std::sync::Mutex;

use kira::backend::cpal::{CpalBackend, Error};
use kira::backend::{Backend, Renderer};

pub(crate) enum Output {
    Card(Box<CpalBackend>),
    /// The lock is only there to make it `Sync`.
    Memory(Option<Box<Mutex<Renderer>>>),
}

impl Backend for Output {
    /// The rate at which to render to memory, or `None` for the sound card.
    type Settings = Option<u32>;
    type Error = Error;

    fn setup(rate: Option<u32>, buffer_size: usize) -> Result<(Self, u32), Error> {
        if let Some(rate) = rate {
            return Ok((Self::Memory(None), rate));
        }
        // ALSA prints eight lines when there is no card. This keeps them in a buffer of this thread's.
        #[cfg(target_os = "linux")]
        let _chatter = alsa::Output::local_error_handler();
        let (card, rate) = CpalBackend::setup(Default::default(), buffer_size)?;
        Ok((Self::Card(Box::new(card)), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Error> {
        match self {
            Self::Card(card) => card.start(renderer)?,
            Self::Memory(slot) => *slot = Some(Box::new(Mutex::new(renderer))),
        }
        Ok(())
    }
}

impl Output {
    /// Leaves `frames` as they are unless the output is memory.
    pub fn render(&mut self, frames: &mut [[f32; 2]]) {
        if let Self::Memory(Some(renderer)) = self
            && let Ok(renderer) = renderer.get_mut()
        {
            renderer.on_start_processing();
            renderer.process(frames.as_flattened_mut(), 2);
        }
    }
}
