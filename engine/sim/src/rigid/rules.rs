//! What holds for every body: gravity, the solver's effort, and which layers meet.

use glam::Vec3;
use linefill_ecs::Resource;
use linefill_ecs::reflect::ReflectError;
use linefill_physics::{Layer, LayerMatrix, Rules};

use super::space::Vector;
use crate::Time;

const DEFAULT_LAYER: &str = "default";

/// The rules for rigid bodies and characters, in the plane and in space. A part that makes no sense
/// is [`Refused`](crate::Refused), and the rest holds.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsRules {
    /// In m/s². The plane ignores z. With none, characters walk as seen from above.
    pub gravity: Vec3,
    /// How many times a tick is solved, from 1 to 64. More make stacks and joints stiffer.
    pub substeps: u32,
    /// Whether bodies that have come to rest stop costing time.
    pub sleep: bool,
    /// The least closing speed, in m/s, that sends an [`Impact`](crate::Impact).
    pub impact_speed: f32,
    /// The names of up to 31 layers, beside `default`.
    pub layers: Vec<String>,
    /// Pairs of layers whose colliders pass through each other.
    pub ignored: Vec<[String; 2]>,
}

impl Default for PhysicsRules {
    fn default() -> Self {
        let Rules { gravity, substeps, sleep, impact_speed, .. } = Rules::default();
        Self { gravity, substeps, sleep, impact_speed, layers: Vec::new(), ignored: Vec::new() }
    }
}

impl PhysicsRules {
    fn names(&self) -> impl Iterator<Item = &str> {
        let named = self.layers.iter().map(String::as_str);
        std::iter::once(DEFAULT_LAYER).chain(named).take(Layer::COUNT)
    }

    pub(super) fn find_layer(&self, name: &str) -> Option<Layer> {
        let number = self.names().position(|known| name.is_empty() || known == name)?;
        Some(Layer::new(number as u32))
    }

    pub(super) fn layer(&self, name: &str) -> Result<Layer, String> {
        let unknown = || ReflectError::unknown("layer", name, self.names()).to_string();
        self.find_layer(name).ok_or_else(unknown)
    }

    /// The scene's rules, with defaults in place of mistakes, and the first of those mistakes.
    pub(super) fn resolve<V: Vector>(&self) -> (Rules, Option<String>) {
        let (mut rules, mut mistake) = (Rules::default(), None);
        let mut note = |reason: String| _ = mistake.get_or_insert(reason);
        let gravity = V::narrow(self.gravity).widen();
        let changes: [&dyn Fn(&mut Rules); 3] =
            [&|rules| rules.gravity = gravity, &|rules| rules.substeps = self.substeps, &|rules| {
                rules.impact_speed = self.impact_speed
            }];
        for change in changes {
            let mut tried = rules;
            change(&mut tried);
            match tried.check(Time::default().step) {
                Ok(()) => rules = tried,
                Err(refusal) => note(refusal.to_string()),
            }
        }
        if self.layers.len() >= Layer::COUNT {
            note(format!("at most {} layers can be named", Layer::COUNT - 1));
        }
        (rules.sleep, rules.layers) = (self.sleep, LayerMatrix::ALL);
        for [one, other] in &self.ignored {
            match (self.layer(one), self.layer(other)) {
                (Ok(one), Ok(other)) => rules.layers = rules.layers.with(one, other, false),
                (Err(reason), _) | (_, Err(reason)) => note(format!("ignored: {reason}")),
            }
        }
        (rules, mistake)
    }
}
