//! Nodes that find entities and read what they hold.

use glam::{Quat, Vec3};
use linefill_ecs::Entity;

use crate::PinType::{self, Bool, Number, Point, Text};
use crate::{Blackboard, Call, Filter, FromDatum, Physics3, Position3, ScriptNode, Shape3, Symbol};

pub(super) fn all() -> Vec<ScriptNode> {
    let finder = |name, job| ScriptNode::value(name, job).output("entity", PinType::Entity);
    let of_entity = |name, job| ScriptNode::value(name, job).own_input("of", PinType::Entity);
    vec![
        finder("Self", |call| call.put("entity", call.entity)),
        finder("FindPlayer", |call| nearest_tagged(call, "player")),
        finder("FindByTag", |call| nearest_tagged(call, &call.get::<Symbol>("tag")?))
            .input("tag", Text),
        finder("FindByName", |call| {
            call.put("entity", call.world.names().find(&call.get::<Symbol>("name")?)?)
        })
        .input("name", Text),
        of_entity("IsAlive", |call| call.put("result", call.get::<Entity>("of").is_some()))
            .output("result", Bool),
        of_entity("HasTag", |call| {
            let (of, tag) = (call.get("of")?, call.get::<Symbol>("tag")?);
            call.put("result", call.world.names().has_tag(of, &tag))
        })
        .input("tag", Text)
        .output("result", Bool),
        of_entity("Position", |call| call.put("point", call.get::<Vec3>("of")?))
            .output("point", Point),
        getter::<bool>("GetBool", Bool).optional("default", false),
        getter::<f32>("GetNumber", Number).optional("default", 0.0),
        getter::<Vec3>("GetPoint", Point).optional("default", Vec3::ZERO),
        getter::<Symbol>("GetText", Text).optional("default", ""),
        of_entity("GetEntity", |call| call.put("value", on_board::<Entity>(call)??))
            .input("key", Text)
            .output("value", PinType::Entity),
        ScriptNode::value("Overlap", overlap)
            .own_input("at", Point)
            .input("radius", Number)
            .optional("tag", "")
            .output("found", Bool)
            .output("entity", PinType::Entity),
    ]
}

fn nearest_tagged(call: &mut Call<'_>, tag: &str) -> Option<()> {
    let here = call.world.get::<Position3>(call.entity).unwrap_or_default().0;
    let distance =
        |entity| call.world.get::<Position3>(entity).map_or(f32::MAX, |it| it.0.distance(here));
    let all = call.world.names().tagged(tag).filter(|&it| call.world.is_enabled(it));
    let found = all.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
    call.put("entity", found)
}

/// The inner `None` is a key that is missing or has another type.
fn on_board<T: FromDatum>(call: &Call<'_>) -> Option<Option<T>> {
    let (of, key) = (call.get("of")?, call.get::<Symbol>("key")?);
    Some(call.world.get::<Blackboard>(of).and_then(|board| board.get(key)))
}

fn getter<T: FromDatum>(name: &'static str, kind: PinType) -> ScriptNode {
    let node = ScriptNode::value(name, |call| {
        call.put("value", on_board::<T>(call)?.or_else(|| call.get("default"))?)
    });
    node.own_input("of", PinType::Entity).input("key", Text).output("value", kind)
}

fn overlap(call: &mut Call<'_>) -> Option<()> {
    let (at, tag, own) = (call.get::<Vec3>("at")?, call.get::<Symbol>("tag")?, [call.entity]);
    let (ball, world, mut found) =
        (Shape3::Sphere { radius: call.get("radius")? }, &*call.world, None);
    world.resource::<Physics3>().overlaps(
        &ball,
        (at, Quat::IDENTITY),
        Filter::ALL.ignoring(&own),
        |hit| {
            if world.contains(hit.entity)
                && (tag.is_empty() || world.names().has_tag(hit.entity, &tag))
            {
                found = Some(found.map_or(hit.entity, |other: Entity| other.min(hit.entity)));
            }
        },
    );
    found.and_then(|entity| call.put("entity", entity));
    call.put("found", found.is_some())
}
