//! The bridge to the Tracy profiler. Nothing is kept or sent until a viewer on this machine connects.
//! Without the `tracy` feature, every function here is empty.

#[cfg(feature = "tracy")]
pub use tracy_client::ProfiledAllocator;
#[cfg(feature = "tracy")]
use tracy_client::{Client, GpuContext, GpuContextType, PlotName, Span};

/// Whether this build feeds Tracy.
pub const ON: bool = cfg!(feature = "tracy");

#[cfg(feature = "tracy")]
pub(super) fn span(work: super::Work, location: &std::panic::Location) -> Option<Span> {
    use std::io::Write;

    use super::{Site, Work};
    const LONGEST_NAME: usize = 120;
    if !Client::is_connected() {
        return None;
    }
    let (name, suffix, kind) = match work {
        Work::System(site) => (site.name(), "", "system"),
        Work::Chunk(site) => (site.map_or("", Site::name), " chunk", "chunk"),
        Work::Named(name) => (name, "", "zone"),
    };
    // On the stack, or each zone would show as an allocation.
    let mut text = std::io::Cursor::new([0; LONGEST_NAME + 8]);
    _ = write!(text, "{}{suffix}", &name[..name.floor_char_boundary(LONGEST_NAME)]);
    let name = str::from_utf8(&text.get_ref()[..text.position() as usize]).ok().map(str::trim);
    Some(Client::start().span_alloc(name, kind, location.file(), location.line(), 0))
}

/// Adds a point to a plot in Tracy. Without the `tracy` feature it does nothing.
#[inline]
pub fn plot(name: &'static str, value: f64) {
    #[cfg(feature = "tracy")]
    if Client::is_connected() {
        use std::collections::BTreeMap;
        use std::sync::Mutex;
        // Tracy knows a plot by its name's address.
        static NAMES: Mutex<BTreeMap<&str, PlotName>> = Mutex::new(BTreeMap::new());
        let mut names = NAMES.lock().expect("never poisoned");
        let name = *names.entry(name).or_insert_with(|| PlotName::new_leak(name.into()));
        Client::start().plot(name, value);
    }
    let _ = (name, value);
}

/// Marks the end of a frame.
#[inline]
pub fn end_frame() {
    #[cfg(feature = "tracy")]
    Client::start().frame_mark();
}

/// Tells Tracy the name that this thread was started with.
#[inline]
pub fn name_thread() {
    #[cfg(feature = "tracy")]
    Client::start().set_thread_name(std::thread::current().name().unwrap_or("unnamed"));
}

/// A GPU's row of zones.
pub struct GpuTrack(#[cfg(feature = "tracy")] GpuContext);

impl GpuTrack {
    /// For a Vulkan device whose clock reads `now`, and takes `period` nanoseconds for each step. It
    /// is `None` without the feature.
    pub fn new(name: &str, now: u64, period: f32) -> Option<Self> {
        cfg_select! {
            feature = "tracy" => {
                let kind = GpuContextType::Vulkan;
                Client::start().new_gpu_context(Some(name), kind, now as i64, period).ok().map(Self)
            }
            _ => { let _ = (name, now, period); None }
        }
    }

    /// Adds zones that lie end to end: each is between one of the `readings` and the next.
    pub fn add(&self, names: &[&'static str], readings: &[u64]) {
        #[cfg(feature = "tracy")]
        for (name, ends) in names.iter().zip(readings.windows(2)).filter(|_| Client::is_connected())
        {
            if let Ok(mut span) = self.0.span_alloc(name, "pass", file!(), line!()) {
                span.end_zone();
                span.upload_timestamp_start(ends[0] as i64);
                span.upload_timestamp_end(ends[1] as i64);
            }
        }
        let _ = (names, readings);
    }
}
