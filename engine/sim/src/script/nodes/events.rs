//! Nodes that start things, and players' input.

use crate::PinType::{Bool, Entity, Number, Point, Text};
use crate::script::News;
use crate::{Call, Inputs, PlayerInput, ScriptNode, Symbol, Time, TouchKind};

pub(super) fn all() -> Vec<ScriptNode> {
    let keyed = |node: ScriptNode| node.input("action", Text).optional("player", 0.0);
    let touching = |node: ScriptNode| node.optional("tag", "").output("other", Entity).exit("left");
    vec![
        ScriptNode::event("OnStart", |call| (!call.state.has_started).then_some(())),
        ScriptNode::event("OnUpdate", |call| call.put("step", call.world.resource::<Time>().step))
            .output("step", Number),
        ScriptNode::listener("OnShot", on_shot)
            .output("by", Entity)
            .output("point", Point)
            .output("direction", Point)
            .output("damage", Number),
        touching(ScriptNode::listener("OnOverlap", |call| {
            on_touch(call, [TouchKind::Entered, TouchKind::Left])
        })),
        touching(ScriptNode::listener("OnTouch", |call| {
            on_touch(call, [TouchKind::Began, TouchKind::Ended])
        })),
        keyed(ScriptNode::event("OnKey", on_key)).exit("released"),
        keyed(ScriptNode::value("Key", |call| {
            let value = input(call).map(|(player, action)| player.value(&action))?;
            call.put("held", value != 0.0).and(call.put("value", value))
        }))
        .output("held", Bool)
        .output("value", Number),
    ]
}

fn on_shot(call: &mut Call<'_>) -> Option<()> {
    let News::Shot(shot) = call.news? else { return None };
    call.put("by", shot.by);
    call.put("point", shot.point);
    call.put("direction", shot.direction());
    call.put("damage", shot.damage);
    Some(())
}

fn on_touch(call: &mut Call<'_>, [begins, ends]: [TouchKind; 2]) -> Option<()> {
    let (News::Touch(kind, other), tag) = (call.news?, call.get::<Symbol>("tag")?) else {
        return None;
    };
    if ![begins, ends].contains(&kind)
        || !(tag.is_empty() || call.world.names().has_tag(other, &tag))
    {
        return None;
    }
    call.put("other", other);
    call.leave_by(if kind == begins { "then" } else { "left" })
}

fn input<'a>(call: &'a Call<'_>) -> Option<(&'a PlayerInput, Symbol)> {
    let player = call.world.resource::<Inputs>().player(call.get::<f32>("player")? as usize);
    Some((player, call.get("action")?))
}

fn on_key(call: &mut Call<'_>) -> Option<()> {
    let (player, action) = input(call)?;
    let exit = player.pressed(&action).then_some("then");
    call.leave_by(exit.or(player.released(&action).then_some("released"))?)
}
