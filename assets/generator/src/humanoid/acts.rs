//! The key poses of each clip that is not a gait.

use super::keys::{Act, Key, Support};

const NONE: [f32; 3] = [0.0; 3];
const HANGING: [f32; 5] = [0.0, -0.06, 0.07, 0.25, 0.0];
const GUARDING: [f32; 5] = [0.0, 0.1, 0.18, 1.35, 0.0];
pub const STAND: Key = Key {
    phase: 0.0,
    shift: [0.0, -0.014, 0.0],
    trunk: [NONE; 4],
    arms: [HANGING; 2],
    legs: [[-0.2, 0.12, 0.0, 0.04], [-0.1, 0.22, 0.0, 0.04]],
    hop: 0.0,
};

/// A trunk that only bends forward.
pub const fn bent(hips: f32, spine: f32, chest: f32, head: f32) -> [[f32; 3]; 4] {
    [[0.0, hips, 0.0], [0.0, spine, 0.0], [0.0, chest, 0.0], [0.0, head, 0.0]]
}

const CROUCH: Key = Key {
    shift: [0.0, -0.08, -0.02],
    trunk: bent(0.12, 0.08, 0.0, -0.16),
    arms: [GUARDING; 2],
    ..STAND
};

/// Square to the front with the knees bent: a pose that is near to every gait.
pub const READY: Act = Act {
    support: Support::Feet,
    keys: &[
        CROUCH,
        Key {
            phase: 0.5,
            shift: [0.0, -0.1, -0.025],
            trunk: bent(0.14, 0.1, 0.02, -0.2),
            ..CROUCH
        },
        Key { phase: 1.0, ..CROUCH },
    ],
};

/// It starts on the push, since a game leaves the ground at once, and ends at the top of a leap.
pub const JUMP: Act = Act {
    support: Support::Air,
    keys: &[
        Key {
            shift: [0.0, -0.16, -0.05],
            trunk: bent(0.3, 0.12, 0.0, -0.3),
            arms: [[0.0, -0.6, 0.15, 0.5, 0.0]; 2],
            legs: [[-0.65, 0.55, 0.0, 0.04]; 2],
            ..STAND
        },
        Key {
            phase: 0.28,
            shift: [0.0, 0.06, 0.0],
            trunk: bent(0.04, -0.04, -0.08, -0.15),
            arms: [[0.0, 0.5, 0.3, 0.9, 0.0], [0.0, 1.3, 0.2, 0.9, 0.0]],
            legs: [[-0.35, 0.3, 0.7, 0.04], [0.12, 0.2, 0.95, 0.03]],
            ..STAND
        },
        Key {
            phase: 0.7,
            shift: [0.0, 0.06, 0.0],
            trunk: bent(0.08, 0.04, -0.04, -0.12),
            arms: [[0.0, -0.6, 0.5, 0.9, 0.0], [0.0, 1.7, 0.25, 0.9, 0.1]],
            legs: [[-1.35, 0.45, 0.55, 0.06], [0.25, 1.2, 1.6, 0.04]],
            ..STAND
        },
        Key {
            phase: 1.0,
            shift: [0.0, 0.05, 0.0],
            trunk: bent(0.1, 0.08, 0.0, -0.08),
            arms: [[0.0, -0.45, 0.75, 0.8, 0.0], [0.0, 1.3, 0.5, 0.9, 0.1]],
            legs: [[-1.2, 0.4, 0.45, 0.08], [0.05, 1.25, 1.55, 0.05]],
            ..STAND
        },
    ],
};

const FLAILING: [[f32; 5]; 4] = [
    [0.7, 2.2, 0.5, 0.55, 0.2],
    [1.0, 1.85, 0.4, 0.5, 0.0],
    [0.8, 1.45, 0.45, 0.85, -0.1],
    [0.45, 1.8, 0.5, 0.95, 0.1],
];
const TREADING: [[f32; 4]; 4] = [
    [-0.75, 0.35, 0.5, 0.12],
    [-0.45, 0.15, 0.45, 0.14],
    [-0.1, 0.55, 0.95, 0.12],
    [-0.4, 0.75, 1.0, 0.1],
];

/// One of four steps round, with each side half a turn from the other.
const fn falling(step: usize, roll: f32) -> Key {
    Key {
        phase: step as f32 / 4.0,
        shift: [0.0, 0.04, 0.0],
        trunk: [[0.0, 0.06, roll], [0.0, 0.06, -roll], [0.0, -0.04, -roll], [0.0, 0.25, roll]],
        arms: [FLAILING[step % 4], FLAILING[(step + 2) % 4]],
        legs: [TREADING[step % 4], TREADING[(step + 2) % 4]],
        hop: 0.0,
    }
}

pub const FALL: Act = Act {
    support: Support::Air,
    keys: &[
        falling(0, 0.04),
        falling(1, 0.0),
        falling(2, -0.04),
        falling(3, 0.0),
        falling(4, 0.04),
    ],
};

/// A cut down and across with the right hand. Most of it is above the hips, so it suits a layer.
pub const ATTACK: Act = Act {
    support: Support::Feet,
    keys: &[
        STAND,
        Key {
            phase: 0.27,
            shift: [-0.03, -0.04, -0.05],
            trunk: [[-0.15, 0.0, 0.0], [-0.25, -0.06, 0.0], [-0.3, -0.1, -0.06], [0.6, 0.1, 0.0]],
            arms: [[0.3, 0.9, 0.25, 0.7, 0.0], [0.3, 2.5, 0.45, 1.3, 0.1]],
            ..STAND
        },
        Key {
            phase: 0.43,
            shift: [0.01, -0.09, 0.05],
            trunk: [[0.1, 0.1, 0.0], [0.12, 0.1, 0.0], [0.15, 0.06, 0.03], [-0.32, -0.16, 0.0]],
            arms: [[0.1, -0.1, 0.3, 1.1, 0.0], [0.1, 1.55, 0.1, 0.15, -0.9]],
            ..STAND
        },
        Key {
            phase: 0.58,
            shift: [0.03, -0.11, 0.06],
            trunk: [[0.18, 0.14, 0.0], [0.25, 0.14, 0.0], [0.3, 0.1, 0.06], [-0.55, -0.2, 0.0]],
            arms: [[0.0, -0.5, 0.3, 1.2, 0.0], [-0.25, 0.85, 0.0, 0.2, -0.75]],
            ..STAND
        },
        Key { phase: 1.0, ..STAND },
    ],
};

pub const HIT: Act = Act {
    support: Support::Feet,
    keys: &[
        STAND,
        Key {
            phase: 0.2,
            shift: [0.0, -0.04, -0.07],
            trunk: [[0.06, -0.08, 0.0], [0.1, -0.14, 0.0], [0.14, -0.2, 0.06], [0.2, -0.3, 0.1]],
            arms: [[0.2, 0.45, 0.5, 0.8, 0.3], [0.2, 0.7, 0.4, 1.0, 0.3]],
            ..STAND
        },
        Key {
            phase: 0.55,
            shift: [0.0, -0.075, -0.06],
            trunk: bent(0.08, 0.1, 0.08, 0.14),
            arms: [[0.0, 0.15, 0.25, 0.9, 0.0], [0.0, 0.3, 0.2, 1.1, 0.0]],
            ..STAND
        },
        Key { phase: 1.0, ..STAND },
    ],
};

const PRONE: Key = Key {
    phase: 1.0,
    trunk: [[0.0, 1.55, 0.0], NONE, [0.0, 0.03, 0.0], [1.4, 0.0, 0.0]],
    arms: [[-0.2, 0.0, 2.2, 0.05, 0.0], [-0.1, 0.1, 0.5, 0.05, 0.0]],
    legs: [[1.42, 1.68, 2.7, 0.16], [1.42, 1.68, 2.7, 0.07]],
    ..STAND
};

/// It reels, drops to its knees, and falls on its face.
pub const DIE: Act = Act {
    support: Support::Floor,
    keys: &[
        Key { legs: [[-0.15, 0.17, 0.0, 0.04]; 2], ..STAND },
        Key {
            phase: 0.14,
            trunk: bent(-0.08, -0.16, -0.2, -0.4),
            arms: [[0.2, 0.3, 0.6, 0.7, 0.2], [0.2, 0.5, 0.5, 0.9, 0.2]],
            legs: [[-0.32, 0.28, 0.0, 0.04]; 2],
            ..STAND
        },
        Key {
            phase: 0.4,
            trunk: bent(0.05, 0.05, 0.0, -0.15),
            arms: [[0.0, 0.1, 0.3, 0.5, 0.0]; 2],
            legs: [[-0.4, 1.82, 1.35, 0.06]; 2],
            ..STAND
        },
        Key {
            phase: 0.54,
            trunk: [[0.0, 0.25, 0.0], [0.0, 0.15, 0.04], [0.0, 0.15, 0.04], [0.2, 0.45, 0.0]],
            arms: [[0.0, 0.45, 0.2, 0.25, 0.0], [0.0, 0.4, 0.12, 0.2, 0.0]],
            legs: [[-0.1, 1.86, 1.5, 0.06]; 2],
            ..STAND
        },
        Key {
            phase: 0.68,
            trunk: [[0.0, 0.95, 0.0], [0.0, 0.05, 0.0], NONE, [0.8, -0.1, 0.0]],
            arms: [[-0.3, 0.3, 1.4, 0.4, 0.0], [0.0, 0.2, 0.5, 0.3, 0.0]],
            legs: [[0.75, 1.86, 2.0, 0.09], [0.75, 1.86, 2.0, 0.06]],
            ..STAND
        },
        Key { phase: 0.78, legs: [[1.42, 1.85, 2.6, 0.14], [1.42, 1.8, 2.6, 0.07]], ..PRONE },
        Key {
            phase: 0.86,
            trunk: [[0.0, 1.53, 0.0], [0.0, -0.05, 0.0], [0.0, -0.04, 0.0], [1.3, 0.0, 0.0]],
            legs: [[1.42, 2.15, 2.9, 0.16], [1.42, 1.95, 2.8, 0.07]],
            ..PRONE
        },
        PRONE,
    ],
};

const CHEER: Key = Key {
    shift: [0.0, -0.02, 0.0],
    trunk: bent(0.0, -0.05, -0.08, -0.2),
    arms: [[0.0, 2.75, 0.5, 0.35, 0.0]; 2],
    ..STAND
};
const GATHER: Key = Key {
    shift: [0.0, -0.15, -0.04],
    trunk: bent(0.2, 0.1, 0.04, -0.1),
    arms: [[0.3, 0.9, 0.3, 1.9, 0.2]; 2],
    ..STAND
};
const SALUTE: Key = Key {
    shift: [0.02, -0.02, 0.0],
    trunk: [NONE, [0.08, -0.04, -0.06], [0.12, -0.06, -0.1], [-0.3, -0.3, 0.0]],
    arms: [[0.0, -0.2, 0.35, 1.5, 0.0], [0.0, 2.95, 0.2, 0.1, 0.0]],
    ..STAND
};

/// A hop with both arms up, and a punch at the sky.
pub const VICTORY: Act = Act {
    support: Support::Feet,
    keys: &[
        GATHER,
        Key { phase: 0.1, ..CHEER },
        Key { phase: 0.225, shift: [0.0, 0.19, 0.0], hop: 0.26, ..CHEER },
        Key { phase: 0.35, ..CHEER },
        Key {
            phase: 0.47,
            shift: [0.0, -0.11, -0.02],
            arms: [[0.4, 1.4, 0.3, 1.6, 0.1]; 2],
            ..GATHER
        },
        Key { phase: 0.62, ..SALUTE },
        Key { phase: 0.8, shift: [0.02, -0.03, 0.0], ..SALUTE },
        Key { phase: 1.0, ..GATHER },
    ],
};
