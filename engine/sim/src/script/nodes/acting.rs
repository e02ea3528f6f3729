//! Nodes that change the world.

use glam::Vec3;
use linefill_ecs::{Entity, World};

use crate::PinType::{self, Any, Point, Sound, Text};
use crate::internal::Remark;
use crate::{
    Blackboard, BodyKind, Brain, Call, Datum, Forces3, Offset3, Position3, PreviousPosition3,
    RigidBody, Script, ScriptNode, SoundCue, Spin3, Symbol, Velocity3,
};

/// A script that spawns in every tick would otherwise take all the memory in time.
const MOST_ENTITIES: usize = 250_000;

pub(super) fn all() -> Vec<ScriptNode> {
    let on_target = |name, job| ScriptNode::action(name, job).own_input("target", PinType::Entity);
    vec![
        on_target("Set", set).input("key", Text).input("value", Any),
        on_target("Destroy", |call| call.world.despawn(call.get("target")?).then_some(())),
        on_target("Simulate", simulate).optional("on", true),
        on_target("Enable", |call| {
            call.world.set_enabled(call.get("target")?, call.get("on")?).then_some(())
        })
        .optional("on", true),
        on_target("Push", push).input("impulse", Point),
        on_target("Place", |call| {
            let (target, at) = (call.get("target")?, call.get("at")?);
            (!call.world.has::<Offset3>(target) && call.world.insert(target, Position3(at)))
                .then_some(())
        })
        .input("at", Point),
        ScriptNode::action("Spawn", spawn)
            .input("template", PinType::Entity)
            .own_input("at", Point)
            .output("entity", PinType::Entity),
        ScriptNode::action("PlaySound", play_sound)
            .input("sound", Sound)
            .own_input("at", Point)
            .optional("volume", 1.0)
            .optional("pitch", 1.0)
            .optional("range", 30.0)
            .optional("everywhere", false),
        ScriptNode::action("Print", |call| {
            let text = call.get::<Datum>("text").map_or("nothing".into(), |it| it.to_string());
            call.world.send_event(Remark::new(call.world, call.entity, vec![text]));
            Some(())
        })
        .input("text", Any),
    ]
}

/// A body that is off stays solid, so that it can be shot and stood on.
fn simulate(call: &mut Call<'_>) -> Option<()> {
    let (target, is_on) = (call.get("target")?, call.get("on")?);
    let solid = call.world.has::<crate::Colliders3>(target).then(RigidBody::default);
    let mut body = call.world.get::<RigidBody>(target).copied().or(solid)?;
    body.kind = if is_on { BodyKind::Dynamic } else { BodyKind::Kinematic };
    body.simulated |= is_on;
    call.world.insert(target, body);
    if !is_on {
        call.world.insert(target, (Velocity3::default(), Spin3::default()));
    }
    Some(())
}

fn set(call: &mut Call<'_>) -> Option<()> {
    let (target, key) = (call.get("target")?, call.get::<Symbol>("key")?);
    let value = call.get::<Datum>("value")?;
    match call.world.get_mut::<Blackboard>(target) {
        Some(board) => board.set(key, value),
        None => call.world.insert(target, Blackboard::default().with(key, value)),
    }
    .then_some(())
}

fn push(call: &mut Call<'_>) -> Option<()> {
    let (target, impulse) = (call.get("target")?, call.get::<Vec3>("impulse")?);
    let mut forces = call.world.get::<Forces3>(target).copied().unwrap_or_default();
    forces.impulse += impulse;
    (call.world.has::<RigidBody>(target) && call.world.insert(target, forces)).then_some(())
}

fn play_sound(call: &mut Call<'_>) -> Option<()> {
    let at = if call.get("everywhere")? { None } else { Some(call.get("at")?) };
    let mut cue = SoundCue::new(call.sound("sound")?, at);
    (cue.volume, cue.pitch, cue.range) =
        (call.get("volume")?, call.get("pitch")?, call.get("range")?);
    call.world.send_event(cue);
    Some(())
}

/// Copies an entity and its descendants, enabled, with their tags but no names.
fn spawn(call: &mut Call<'_>) -> Option<()> {
    let (template, at, world) =
        (call.get::<Entity>("template")?, call.get::<Vec3>("at")?, &mut *call.world);
    let originals =
        Vec::from_iter([template].into_iter().chain(world.hierarchy().descendants(template)));
    if world.len() + originals.len() > MOST_ENTITIES {
        return None;
    }
    let shift = at - world.get::<Position3>(template).unwrap_or_default().0;
    let copies: std::collections::BTreeMap<_, _> =
        originals.iter().map(|&it| (it, world.spawn(()))).collect();
    for original in originals {
        let copy = copies[&original];
        fill(world, original, |entity| copies.get(&entity).copied().unwrap_or(entity));
        world.get_mut::<Brain>(copy).into_iter().for_each(|brain| *brain = brain.afresh());
        world.get_mut::<Script>(copy).into_iter().for_each(|it| it.state = Default::default());
        let place =
            world.get::<Position3>(copy).or((original == template).then(Position3::default));
        if let Some(Position3(place)) = place {
            world.insert(copy, (Position3(place + shift), PreviousPosition3(place + shift)));
        }
        if let Some(parent) = world.hierarchy().parent(original).filter(|_| original != template) {
            _ = world.set_parent(copy, copies[&parent]);
        }
    }
    call.put("entity", copies[&template])
}

/// Gives an entity's copy its components and tags, with copies in place of their originals.
fn fill(world: &mut World, original: Entity, copy_of: impl Fn(Entity) -> Entity) {
    let values: Vec<_> = world.values(original).map(|(info, value)| (*info, value)).collect();
    for (info, mut value) in values {
        value.replace_references(&mut |kind, id| {
            let entity = Entity::from_bits(id).filter(|_| kind == "entity");
            linefill_ecs::reflect::Value::Reference(
                kind,
                entity.map_or(id, |it| copy_of(it).to_bits()),
            )
        });
        // A component that cannot be made from its reflection is left off.
        _ = info.insert(world, copy_of(original), &value);
    }
    for tag in Vec::from_iter(world.names().tags(original).map(String::from)) {
        world.add_tag(copy_of(original), tag);
    }
}
