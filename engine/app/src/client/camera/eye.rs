//! Either kind of camera, as one value.

use glam::{Mat4, Vec2};
use linefill_ecs::World;

use super::Camera;
use crate::client::Camera2;

/// What a frame is seen through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// The camera, unless there is a flat one.
    pub camera: Camera,
    /// The flat one.
    pub flat: Option<Camera2>,
    /// The height above which the flat one sees no mesh.
    pub ceiling: Option<f32>,
}

impl Eye {
    /// That of a view's world.
    pub fn of(view: &World) -> Self {
        Self { camera: *view.resource(), flat: view.get_resource().copied(), ceiling: None }
    }

    /// From the world to clip space, in a picture of some size.
    pub fn world_to_clip(&self, size: Vec2) -> Mat4 {
        let mut view = linefill_draw::View::default();
        self.apply(size, &mut view);
        view.world_to_clip
    }

    pub(crate) fn apply(&self, size: Vec2, view: &mut linefill_draw::View) {
        match self.flat {
            Some(camera) => camera.apply(size, view),
            None => self.camera.apply(size, view),
        }
        if let Some(height) = self.flat.and(self.ceiling) {
            view.world_to_clip.w_axis.z = -view.world_to_clip.y_axis.z * height;
        }
    }
}
