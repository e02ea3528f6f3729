//! The engine's nodes. `docs/scripting.md` lists them.

mod acting;
mod asking;
mod events;
mod flow;
mod maths;

use super::ScriptNode;

pub(crate) fn built_in_nodes() -> impl Iterator<Item = ScriptNode> {
    [events::all(), flow::all(), asking::all(), acting::all(), maths::all()].into_iter().flatten()
}
