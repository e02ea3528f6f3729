//! All that a tick learns from outside: for each player, a number for each named action.
//!
//! Keys, bots, recordings and the network all end here, so the rules cannot tell them apart.

use std::borrow::Cow;

use glam::Vec2;
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};
use linefill_ecs::{Reflect, Resource};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// What one player does in one tick. A button is 1 or 0, an axis usually from −1 to 1, and an action
/// that was not set is 0. It serialises as a map such as `{"jump": 1.0, "move_x": -0.5}`.
#[derive(Debug, Default, PartialEq)]
pub struct Actions(
    /// In order of name, with no zeros, so that equal actions are equal values.
    Vec<(Cow<'static, str>, f32)>,
);

impl Actions {
    /// The most actions that can be other than 0 at once. Any more are dropped.
    pub const MOST: usize = 64;
    /// The most players that an app has.
    pub const MOST_PLAYERS: usize = 64;
    /// Values are held within this of 0, and NaN counts as 0.
    pub const LARGEST: f32 = 1e6;

    /// An action's value.
    pub fn value(&self, action: &str) -> f32 {
        self.find(action).map_or(0.0, |at| self.0[at].1)
    }

    /// Sets an action to a number, or to a `bool`.
    pub fn set(
        &mut self,
        action: impl Into<Cow<'static, str>>,
        value: impl Into<f32>,
    ) -> &mut Self {
        let (action, value) = (action.into(), value.into().clamp(-Self::LARGEST, Self::LARGEST));
        match (self.find(&action), value.abs() > 0.0) {
            (Ok(at), true) => self.0[at].1 = value,
            (Ok(at), false) => _ = self.0.remove(at),
            (Err(at), true) if self.0.len() < Self::MOST => self.0.insert(at, (action, value)),
            (Err(_), _) => {}
        }
        self
    }

    /// Each action that is not 0, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&Cow<'static, str>, f32)> {
        self.0.iter().map(|(action, value)| (action, *value))
    }

    /// Sets every action to 0.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether every action is 0.
    pub fn is_idle(&self) -> bool {
        self.0.is_empty()
    }

    fn find(&self, action: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(name, _)| name.as_ref().cmp(action))
    }
}

impl Clone for Actions {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Reflect for Actions {
    const NAME: &'static str = "Actions";

    fn shape() -> Shape {
        Shape::Struct(Vec::new())
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.count(self.0.len());
        for (action, value) in &self.0 {
            hasher.text(action);
            hasher.float(*value);
        }
    }

    fn to_value(&self) -> Value {
        Value::Map(
            self.0.iter().map(|(action, value)| (action.to_string(), value.to_value())).collect(),
        )
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        let (mut actions, fields) = (Self::default(), value.fields()?);
        if fields.len() > Self::MOST {
            return Err(ReflectError::new(format!("a player has at most {} actions", Self::MOST)));
        }
        for (action, value) in fields {
            let value =
                f32::from_value(value, references).map_err(|error| error.in_field(action))?;
            actions.set(action.clone(), value);
        }
        Ok(actions)
    }

    fn duplicate(&self) -> Self {
        self.clone()
    }
}

impl Serialize for Actions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(action, value)| (action, value)))
    }
}

impl<'de> Deserialize<'de> for Actions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = std::collections::BTreeMap::<String, f32>::deserialize(deserializer)?;
        let fields = fields.into_iter().map(|(action, value)| (action, Value::Float(value)));
        Self::from_value(&Value::Map(fields.collect()), &mut ()).map_err(de::Error::custom)
    }
}

/// One player's actions in this tick and the one before.
#[derive(Reflect, Clone, Debug, Default)]
pub struct PlayerInput {
    now: Actions,
    before: Actions,
}

impl PlayerInput {
    /// Moves on to a tick with these actions, as for trying inputs out ahead of time.
    pub fn advance(&mut self, actions: &Actions) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.clone_from(actions);
    }

    /// An action's value.
    pub fn value(&self, action: &str) -> f32 {
        self.now.value(action)
    }

    /// One action's value less another's, for two keys or the two ways of a stick.
    pub fn axis(&self, less: &str, more: &str) -> f32 {
        self.value(more) - self.value(less)
    }

    /// Two actions as a direction of length 1 at most.
    pub fn direction(&self, x: &str, y: &str) -> Vec2 {
        Vec2::new(self.value(x), self.value(y)).clamp_length_max(1.0)
    }

    /// Whether an action is other than 0.
    pub fn held(&self, action: &str) -> bool {
        self.value(action) != 0.0
    }

    /// Whether it is held, and was not in the tick before.
    pub fn pressed(&self, action: &str) -> bool {
        self.held(action) && self.before.value(action) == 0.0
    }

    /// Whether it was held in the tick before, and is not now.
    pub fn released(&self, action: &str) -> bool {
        !self.held(action) && self.before.value(action) != 0.0
    }
}

/// What the players are doing in this tick.
#[derive(Resource, Clone, Debug, Default)]
pub struct Inputs {
    /// Up to the last who is not idle, so that the state does not depend on who is listed.
    players: Vec<PlayerInput>,
    /// Idle ones, kept for their memory.
    #[reflect(skip)]
    spare: Vec<PlayerInput>,
}

impl Inputs {
    /// A player's input, counting from 0. One who is not there does nothing.
    pub fn player(&self, player: usize) -> &PlayerInput {
        static IDLE: PlayerInput =
            PlayerInput { now: Actions(Vec::new()), before: Actions(Vec::new()) };
        self.players.get(player).unwrap_or(&IDLE)
    }

    pub(crate) fn advance(&mut self, actions: &[Actions]) {
        let acting = actions.iter().rposition(|actions| !actions.is_idle());
        let were_acting = self.players.iter().rposition(|player| !player.now.is_idle());
        let count = acting.max(were_acting).map_or(0, |last| last + 1);
        self.spare.extend(self.players.drain(count.min(self.players.len())..));
        self.players.resize_with(count, || self.spare.pop().unwrap_or_default());
        for (number, player) in self.players.iter_mut().enumerate() {
            player.advance(actions.get(number).unwrap_or(&Actions::default()));
        }
    }
}
