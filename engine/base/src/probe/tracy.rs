//! The bridge to the Tracy profiler. Nothing is kept or sent until a viewer on this machine connects.

use std::collections::BTreeMap;
use std::io::Write;
use std::panic::Location;
use std::sync::Mutex;

pub use tracy_client as client;
use tracy_client::{Client, PlotName, Span};

use super::{Site, Work};

/// Tracy takes a name's length as 16 bits, along with the file's.
const LONGEST_NAME: usize = 120;

pub(super) fn span(work: Work, location: &Location) -> Option<Span> {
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

pub(super) fn plot(name: &'static str, value: f64) {
    // Tracy knows a plot by its name's address.
    static NAMES: Mutex<BTreeMap<&str, PlotName>> = Mutex::new(BTreeMap::new());
    if Client::is_connected() {
        let mut names = NAMES.lock().expect("never poisoned");
        let name = *names.entry(name).or_insert_with(|| PlotName::new_leak(name.into()));
        Client::start().plot(name, value);
    }
}
