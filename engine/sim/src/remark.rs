//! What trees and scripts say.

use std::fmt;

use linefill_base::printable;
use linefill_ecs::{Entity, Reflect, World};

use crate::Time;

/// The event that a tree or a script has printed, traced or gone wrong. An app prints it on
/// standard error.
#[derive(Reflect, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// When.
    pub tick: u64,
    /// Whose tree or script it is.
    pub entity: Entity,
    /// That entity's name.
    pub name: Option<String>,
    /// What it says, a line at a time.
    pub lines: Vec<String>,
    /// Whether it tells of a fault.
    pub is_warning: bool,
    /// Whether it is a brain's [trace](crate::Brain::trace).
    pub is_trace: bool,
}

impl Remark {
    pub(crate) fn new(world: &World, entity: Entity, lines: Vec<String>) -> Self {
        let (tick, name) = (world.resource::<Time>().tick, world.names().name(entity));
        Self {
            tick,
            entity,
            name: name.map(String::from),
            lines,
            is_warning: false,
            is_trace: false,
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}in tick {}, ", if self.is_warning { "warning: " } else { "" }, self.tick)?;
        match &self.name {
            Some(name) => write!(f, "entity {name:?}:")?,
            None => write!(f, "entity {}:", self.entity)?,
        }
        for line in &self.lines {
            f.write_str(if self.lines.len() > 1 { "\n  " } else { " " })?;
            f.write_str(&printable(line))?;
        }
        Ok(())
    }
}
