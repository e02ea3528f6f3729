//! Tells of components that cannot be drawn as they were surely meant, once for each kind of mistake.
//!
//! They are not refused when a level loads, since a save must open whatever a program put in them.

use std::f32::consts::FRAC_PI_2;
use std::sync::Once;

use linefill_import::Model;
use linefill_sim::StateAnimator;

use crate::Lamp;

macro_rules! warn_once {
    ($is_wrong:expr, $($message:tt)*) => {{
        static ONCE: Once = Once::new();
        if $is_wrong {
            ONCE.call_once(|| crate::say!("warning: {}", format_args!($($message)*)));
        }
    }};
}

pub(super) fn check_lamp(&Lamp { intensity, range, cone, .. }: &Lamp, has_place: bool) {
    let ([inner, outer], shines) =
        (cone.unwrap_or_default(), (0.0..1e18).contains(&range) && intensity >= 0.0);
    warn_once!(!has_place, "a Lamp gives no light until its entity has a position");
    warn_once!(
        !shines,
        "a Lamp of intensity {intensity} and range {range} gives no light; expected both from 0, and a range under 1e18"
    );
    warn_once!(
        !(0.0..=outer).contains(&inner) || outer > FRAC_PI_2 + 0.01,
        "a Lamp's cone is [{inner}, {outer}]; expected radians that rise from 0 to 1.57"
    );
}

pub(super) fn check_material(material: Option<u32>, added: usize) {
    let number = material.unwrap_or_default();
    warn_once!(
        material.is_some() && number as usize >= added,
        "a Look asks for material {number}, and this program has added {added}"
    );
}

/// A state keeps the length of its clip, which another model's is unlikely to share.
pub(super) fn check_animator(animator: &StateAnimator, model: &Model) {
    let Some(state) = animator.animations().states().get(usize::from(animator.number())) else {
        return;
    };
    warn_once!(
        model.clips().get(state.clip as usize).is_none_or(|clip| clip.duration() != state.duration),
        "{}: it plays the state {:?} of animations that were made for another model",
        model.file().display(),
        state.name
    );
}
