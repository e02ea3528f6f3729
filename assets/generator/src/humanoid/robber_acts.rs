//! The key poses of an armed man. His gun lies along his right forearm.

use super::acts::{STAND, bent};
use super::keys::{Act, Key, Support};

const AT_THE_READY: [[f32; 5]; 2] = [[-0.7, 0.45, 0.1, 1.2, 0.0], [-0.2, 0.3, 0.1, 1.15, -0.1]];

const fn looking(phase: f32, way: f32) -> Key {
    Key {
        phase,
        shift: [0.03 * way, -0.08, -0.02],
        trunk: [
            [0.12 * way, 0.12, 0.0],
            [0.22 * way, 0.08, 0.0],
            [0.25 * way, 0.0, 0.0],
            [0.45 * way, -0.16, 0.0],
        ],
        arms: AT_THE_READY,
        ..STAND
    }
}

/// He stands, and peers to each side in turn.
pub const SEARCH: Act = Act {
    support: Support::Feet,
    keys: &[
        looking(0.0, 1.0),
        looking(0.2, 0.85),
        looking(0.5, -1.0),
        looking(0.7, -0.85),
        looking(1.0, 1.0),
    ],
};

const LOW: Key = Key {
    shift: [0.0, -0.46, -0.16],
    trunk: bent(0.42, 0.16, 0.04, -0.5),
    arms: [[-0.4, 0.8, 0.15, 1.3, 0.0], [-0.1, 0.8, 0.15, 1.9, 0.1]],
    ..STAND
};

pub const CROUCH: Act = Act {
    support: Support::Feet,
    keys: &[LOW, Key { phase: 0.5, shift: [0.0, -0.48, -0.17], ..LOW }, Key { phase: 1.0, ..LOW }],
};

const AIMING: Key = Key {
    trunk: [[0.0; 3], [0.0, 0.03, 0.0], [-0.12, 0.0, 0.0], [0.12, 0.08, 0.1]],
    arms: [[-0.72, 1.3, 0.0, 0.3, 0.0], [-0.26, 1.42, 0.0, 0.2, 0.0]],
    ..STAND
};

pub const AIM: Act = Act {
    support: Support::Feet,
    keys: &[
        AIMING,
        Key {
            phase: 0.5,
            arms: [[-0.72, 1.28, 0.0, 0.3, 0.0], [-0.26, 1.4, 0.0, 0.2, 0.0]],
            ..AIMING
        },
        Key { phase: 1.0, ..AIMING },
    ],
};

pub const SHOOT: Act = Act {
    support: Support::Feet,
    keys: &[
        AIMING,
        Key {
            phase: 0.2,
            trunk: [[0.0; 3], [0.0, -0.02, 0.0], [-0.18, -0.06, 0.0], [0.18, 0.1, 0.1]],
            arms: [[-0.72, 1.3, 0.0, 0.5, 0.0], [-0.26, 1.35, 0.0, 0.5, 0.25]],
            ..AIMING
        },
        Key { phase: 1.0, ..AIMING },
    ],
};
