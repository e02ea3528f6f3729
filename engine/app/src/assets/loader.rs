//! Loading on another thread, while frames go on.
//!
//! The thread works on a copy of the assets, which shares their data. If the real ones have not changed
//! by the time it is done, the copy takes their place. So nothing is locked, and ids come out as they
//! would have on one thread.

use std::sync::Arc;
use std::thread::{Builder, JoinHandle};

use super::{Assets, Stock};
use crate::Error;

pub(crate) struct Loading<T> {
    from: Arc<Stock>,
    thread: JoinHandle<(T, Assets)>,
}

impl<T: Send + 'static> Loading<T> {
    pub fn start(
        assets: &Assets,
        load: impl FnOnce(&mut Assets) -> T + Send + 'static,
    ) -> Result<Self, Error> {
        let (cache, embedded) = (assets.cache.clone(), assets.embedded.clone());
        let mut copy = Assets { cache, embedded, stock: assets.stock.clone(), ..Assets::default() };
        (copy.vocabulary, copy.shared) = (assets.vocabulary.clone(), assets.shared.clone());
        let thread = Builder::new().name("loader".into()).spawn(move || (load(&mut copy), copy));
        let thread = thread.map_err(|error| Error::Threads(error.to_string()))?;
        Ok(Self { from: assets.stock.clone(), thread })
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for it. It is `None`, and has no effect, if the assets have changed since it started.
    pub fn finish(self, assets: &mut Assets) -> Option<T> {
        let ended = self.thread.join();
        let (loaded, copy) = ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        if !Arc::ptr_eq(&self.from, &assets.stock) {
            return None;
        }
        (assets.stock, assets.cache) = (copy.stock, copy.cache);
        assets.shared.extend(copy.shared);
        assets.files_read.extend(copy.files_read);
        for (file, time) in copy.files_known {
            assets.files_known.entry(file).or_insert(time);
        }
        assets.forget_unused();
        Some(loaded)
    }
}
