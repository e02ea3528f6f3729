//! Why data was refused. It is checked once, when built, so that the kernels need not check it.

/// Animation data that cannot be played.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DataError {
    /// This joint's parent does not come before it.
    #[error("joint {0} must come after its parent")]
    ParentOrder(usize),
    /// A binding or channel names a joint that the skeleton lacks.
    #[error("the skeleton has no joint {0}")]
    NoSuchJoint(u32),
    /// A channel names a morph weight that the skeleton lacks.
    #[error("the skeleton has no morph weight {0}")]
    NoSuchMorphWeight(u32),
    /// A morph offset names a vertex that was not added.
    #[error("the skin has no vertex {0}")]
    NoSuchVertex(u32),
    /// A channel has no keys.
    #[error("expected at least one key")]
    NoKeys,
    /// This key's time is not finite, or is below the one before.
    #[error("key times must be finite and in rising order, but key {0} is at {1}")]
    KeyTime(usize, f32),
    /// A channel's values do not match its keys.
    #[error("expected {expected} numbers for the keys, found {found}")]
    ValueCount {
        /// How many the keys need.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// A number of the named kind is infinite or NaN.
    #[error("{0} is not a finite number")]
    NotFinite(&'static str),
    /// A vertex has a negative weight, or none above zero.
    #[error("a vertex needs a joint weight above zero, and none below")]
    Weights,
}
