//! The grappling hook: a ray that sticks, and a rope that only ever pulls.

use glam::Vec3;

use super::obstacles::Obstacle;
use super::{Mover, Shove};
use crate::geometry::Bounds;

impl Mover<'_> {
    /// Throws, keeps or lets go of the hook. `obstacles` is scratch.
    pub(super) fn work_hook(&mut self, obstacles: &mut Vec<Obstacle>) {
        let (gait, controls, me) = (self.gait, &self.controls, &mut self.character);
        let (at, had) = (me.position, me.hook.take());
        if controls.hook && !me.hook_held && controls.aim != Vec3::ZERO {
            let bounds = Bounds::at(at).swept(controls.aim * gait.hook_reach);
            self.scenery.gather(bounds, &self.filter, self.stage.posed, obstacles);
            let hits = obstacles
                .iter()
                .filter_map(|it| Some((it.convex.on_ray(at, controls.aim)?.0, it.body)));
            let hits = hits.filter(|hit| hit.0 > 0.0 && hit.0 <= gait.hook_reach);
            if let Some((distance, body)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) {
                (me.hook, me.rope) =
                    (Some(self.stage.hold(body, at + controls.aim * distance)), distance);
            }
        } else if let Some(hold) = had.filter(|_| controls.hook) {
            // The rope pays out if a wall holds the character back, so it never winds up like a sling.
            let (span, shortest) = (hold.world.distance(at), 2.0 * gait.radius + gait.half_length);
            let reeled = (span - gait.hook_pull * self.stage.step).max(shortest.min(span));
            me.rope = if gait.hook_pull > 0.0 { reeled } else { me.rope.max(span - 0.01) };
            me.hook = self.stage.follow(hold);
        }
        me.hook_held = controls.hook;
        if had.is_some() && me.hook.is_none() && me.ground.is_none() {
            me.ground_velocity = me.velocity - controls.walk * gait.speed;
        }
    }

    /// Changes the velocity so that the move stays within the rope, and returns the change.
    pub(super) fn pull(&mut self) -> Vec3 {
        let (me, step) = (&mut self.character, self.stage.step);
        let Some(hook) = me.hook else { return Vec3::ZERO };
        let (ahead, span) =
            (hook.world - (me.position + me.velocity * step)).normalize_and_length();
        if span <= me.rope {
            return Vec3::ZERO;
        }
        // Along the rope as it lies now. Along the rope as it will lie, a swing would die away.
        let inwards = (hook.world - me.position).normalize_or(ahead);
        let inwards = if inwards.dot(ahead) > 0.9 { inwards } else { ahead };
        let excess = (span - me.rope) / inwards.dot(ahead);
        // A light body comes to the character instead.
        let give = self.stage.give(hook.body.0 as usize, hook.world, inwards);
        let change = inwards * (excess / step / (1.0 + give * self.gait.mass));
        me.velocity += change;
        if give > 0.0 {
            self.shoves.push(Shove {
                body: hook.body,
                force: change * (-self.gait.mass / step),
                at: hook.world,
            });
        }
        change
    }
}
