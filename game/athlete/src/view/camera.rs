//! The camera behind the player's athlete, or behind someone else's while the player has none.

use linefill::client::Session;
use linefill::maths;
use linefill::net::{Here, Match, Player, Stage};
use linefill::prelude::*;

use crate::controls::LOOK;

const PITCH: f32 = 0.22;
/// How fast it comes round behind an athlete that someone else steers, in 1/s.
const FOLLOWING: f32 = 5.0;

pub fn set_up(app: &mut App) {
    let mut rig = CameraRig::new(Viewpoint::ThirdPerson, None);
    (rig.head, rig.reach, rig.depth) = (Vec3::Y * 1.25, 5.0, [0.1, 500.0]);
    rig.ignored_layers = &[crate::LAYER];
    app.view_world().insert_resource(rig);
    let camera = app.view_world().resource_mut::<Camera>();
    (camera.distance, camera.pitch) = (0.0, 0.0);
    app.add_view_system(look);
}

fn look(
    (athletes, here, it): (
        Found<(Entity, &'static Player, &'static Rotation)>,
        Seen<Here>,
        Seen<Match>,
    ),
    (session, time): (Res<Session>, Res<FrameTime>),
    (mut rig, mut camera, mut intents): (ResMut<CameraRig>, ResMut<Camera>, ResMut<Intents>),
) {
    let followed =
        athletes.iter().min_by_key(|(_, player, _)| (Some(player.0) != here.seat, player.0));
    let Some((entity, player, turn)) = followed else { return };
    let ahead = turn.0 * Vec3::Z;
    if rig.target.replace(entity) != Some(entity) {
        (camera.yaw, camera.pitch) = (maths::atan2(-ahead.x, -ahead.z), PITCH);
    }
    if Some(player.0) != here.seat || !session.is_in_control() {
        let forward = camera.right().cross(Vec3::NEG_Y);
        let lag = maths::atan2(forward.cross(ahead).y, forward.dot(ahead));
        camera.yaw += lag * (FOLLOWING * time.delta).min(1.0);
    } else if it.stage() != Stage::Results {
        // After the results it says nothing, or the next round's athlete would start with this yaw.
        for (action, value) in LOOK.into_iter().zip([camera.yaw, camera.pitch]) {
            intents.player(0).set(action, if value == 0.0 { f32::EPSILON } else { value });
        }
    }
}
