//! What the user chooses before a renderer is made.

use std::convert::Infallible;
use std::path::PathBuf;
use std::str::FromStr;

/// How to make a [`Renderer`](crate::Renderer).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Which device draws.
    pub device: DeviceChoice,
    /// Whether a window waits for the display's refresh. On by default.
    pub vsync: bool,
    /// Whether Khronos's layer checks every call, synchronisation included. Off by default.
    pub validate: bool,
    /// The folder that keeps compiled pipelines between runs: by default, `linefill` in the user's
    /// cache folder. A cache that cannot be read or written is ignored.
    pub cache_folder: Option<PathBuf>,
    /// The most bytes of buffers and images, to try what a smaller GPU would do. None by default.
    pub memory_limit: Option<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        let folders = directories::BaseDirs::new();
        Self {
            device: DeviceChoice::Best,
            vsync: true,
            validate: false,
            memory_limit: None,
            cache_folder: folders.map(|folders| folders.cache_dir().join("linefill")),
        }
    }
}

/// One of the devices that [`list_devices`](crate::list_devices) finds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeviceChoice {
    /// The suitable device of the best [`DeviceKind`](crate::DeviceKind).
    #[default]
    Best,
    /// The device with this index.
    Index(usize),
    /// The best device whose name contains this text, in any case.
    Name(String),
}

impl FromStr for DeviceChoice {
    type Err = Infallible;

    /// Reads `auto`, an index of one or two digits, or else part of a name, such as `4090`.
    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match text.parse() {
            Ok(index) if text.len() <= 2 => Self::Index(index),
            _ if text.eq_ignore_ascii_case("auto") => Self::Best,
            _ => Self::Name(text.to_owned()),
        })
    }
}
