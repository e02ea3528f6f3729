//! The first-person camera.
//!
//! It turns at the frame rate, and tells the rules where it points. When the guest looks elsewhere all
//! the same, a bot, a replay or a save has turned him, and the camera follows.

use linefill::maths;
use linefill::prelude::*;

use super::Guests;
use crate::rules::action;
use crate::rules::guest::EYE;

/// Where the head comes to rest, from the guest's position, and how fast it falls.
const FALLEN: f32 = -0.6;
const FALL_SPEED: f32 = 2.2;

#[derive(Default)]
struct Gaze {
    tick: u64,
    /// What the rules were told last.
    told: Option<Vec3>,
    /// The guest's aim before and after the latest tick, if it was not the player's.
    led: Option<[Vec3; 2]>,
}

pub fn set_up(app: &mut App) {
    let mut rig = CameraRig::new(Viewpoint::FirstPerson, None);
    (rig.head, rig.depth) = (Vec3::Y * EYE, [0.03, 120.0]);
    rig.ignored_layers = &[crate::rules::doors::LAYER, crate::rules::robbers::LAYER, "props"];
    rig.target =
        app.world().query::<(Entity, &crate::rules::guest::Guest)>().single().map(|it| it.0);
    app.view_world().insert_resource(rig);
    app.view_world().resource_mut::<Camera>().distance = 0.0;
    let mut gaze = Gaze::default();
    let look = move |(guests, time): (Guests, Seen<Time>),
                     (frame, mut rig): (Res<FrameTime>, ResMut<CameraRig>),
                     (mut camera, mut intents): (ResMut<Camera>, ResMut<Intents>)| {
        let Some((entity, guest, _)) = guests.single() else { return };
        let fallen = (rig.head.y - FALL_SPEED * frame.delta).max(FALLEN);
        (rig.target, rig.head.y) = (Some(entity), if guest.health > 0.0 { EYE } else { fallen });
        if let Some(aim) = gaze.leader(guest.aim(), time.tick, frame.blend) {
            camera.yaw = maths::atan2(-aim.x, -aim.z);
            camera.pitch = maths::atan2(-aim.y, aim.with_y(0.0).length());
        }
        let aim = *gaze.told.insert(camera.forward());
        // An action of exactly 0 is one let go, which the ticks would be told of in its turn.
        for (axis, value) in action::AIM.into_iter().zip(aim.to_array()) {
            intents.player(0).set(axis, if value == 0.0 { f32::EPSILON } else { value });
        }
    };
    app.add_view_system(look.named("look"));
}

impl Gaze {
    /// Where the camera has to point, unless that is up to the player.
    fn leader(&mut self, aim: Vec3, tick: u64, blend: f32) -> Option<Vec3> {
        let has_ticked = std::mem::replace(&mut self.tick, tick) != tick;
        let Some(told) = self.told else { return Some(aim) };
        if has_ticked {
            let before = self.led.map_or(told, |[_, after]| after);
            self.led = (aim.distance(told) > 1e-4).then_some([before, aim]);
        }
        self.led.map(|[before, after]| before.lerp(after, blend))
    }
}
