//! Nodes that choose what runs next, and when.

use crate::PinType::{Bool, Number};
use crate::ScriptNode;

pub(super) fn all() -> Vec<ScriptNode> {
    vec![
        ScriptNode::action("Branch", |call| {
            call.leave_by(if call.get("if")? { "then" } else { "else" })
        })
        .input("if", Bool)
        .exit("else"),
        ScriptNode::action("Once", |call| match call.kept::<bool>("done") {
            Some(_) => call.leave_by("else"),
            None => call.put("done", true),
        })
        .output("done", Bool)
        .exit("else"),
        ScriptNode::action("Delay", |call| call.wait(call.get("seconds")?))
            .input("seconds", Number),
    ]
}
