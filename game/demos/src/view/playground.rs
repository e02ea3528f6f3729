//! What a level with characters shows beside its shapes: ropes, and who is playing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use linefill::maths;
use linefill::prelude::*;

const BOT: &str = "A bot is playing.\nPress A or D to take over.";
const ROPE: [u8; 4] = [235, 215, 170, 255];
const TEXT_SIZE: f32 = 15.0;

/// Says that the bot is playing until a key is used, and then sets `is_taken_over`.
pub fn set_up(app: &mut App, is_taken_over: Arc<AtomicBool>) {
    let help = move |mut intents: ResMut<Intents>, mut canvas: ResMut<Canvas>| {
        is_taken_over.fetch_or(!intents.player(0).is_idle(), Relaxed);
        if !is_taken_over.load(Relaxed) {
            let left = canvas.size().x - Canvas::measure(TEXT_SIZE, BOT).x - 12.0;
            canvas.text(Vec2::new(left.max(0.0), 12.0), TEXT_SIZE, [240, 244, 250, 255], BOT);
        }
    };
    app.add_view_system(help.named("help"));
}

pub fn ropes(
    characters: Source<Query<(Entity, &Character2)>>,
    joints: Source<Query<(Entity, &Joint2)>>,
    places: Source<Query<(&Position2, Option<&PreviousPosition2>, Option<&Angle>)>>,
    (time, mut canvas): (Res<FrameTime>, ResMut<Canvas>),
) {
    let point = |body: Option<Entity>, anchor: Vec2| {
        let Some(body) = body else { return Some(anchor) };
        let (now, before, angle) = places.get(body)?;
        let turned = maths::direction(angle.unwrap_or_default().0).rotate(anchor);
        Some(time.position2(now, before) + turned)
    };
    let hooks = characters
        .iter()
        .map(|(entity, character)| Some([point(Some(entity), Vec2::ZERO)?, character.hooked()?.1]));
    let ropes = joints.iter().filter(|(_, joint)| matches!(joint.kind, JointKind::Rope { .. }));
    let ropes = ropes.map(|(entity, joint)| {
        Some([
            point(joint.body.or(Some(entity)), joint.anchor)?,
            point(joint.other, joint.other_anchor?)?,
        ])
    });
    for ends in hooks.chain(ropes).flatten() {
        canvas.line(ends.map(|end| Position2(end).in_space()), 2.0, ROPE);
    }
}
