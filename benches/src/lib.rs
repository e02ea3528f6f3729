//! Seeded scenes for the criterion suites, the counts, the figures and `versus`.
#![forbid(unsafe_code)]

mod boxes;
mod cachegrind;
mod character;
mod drawn;
mod halls;
mod hard_boxes;
mod kernels;
mod patterns;
mod rooms;
mod sprites;

pub use boxes::MovingBoxes;
pub use cachegrind::{CACHEGRIND_TIER, Events, L1};
pub use character::{Character, Keys, Vertex};
pub use drawn::DrawnScene;
pub use halls::{hall_errands, halls};
pub use hard_boxes::{HARD_LAYERS, HARD_SCENES};
pub use kernels::{Job, KERNELS, Kernel};
pub use patterns::PATTERNS;
pub use rooms::{errands, rooms};
pub use sprites::SpriteScene;

/// Keeps kernels on this thread, unless they are run in a pool. Panics if rayon has been used.
pub fn use_one_thread() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().expect("the first use of rayon");
}
