//! Follows a straight line over the mesh, from polygon to polygon, as far as the first wall.

use glam::{DVec2, Vec2, Vec3};

use super::{NONE, NavMesh, Place, plan};

impl NavMesh {
    /// Where a walker ends who goes by an offset in (x, z), sliding along any wall that it meets.
    pub fn slide(&self, mut from: Place, offset: Vec2) -> Place {
        let mut offset = offset.as_dvec2();
        for _ in 0..3 {
            if offset == DVec2::ZERO || !offset.is_finite() {
                break;
            }
            (from, offset) = self.trace(from, offset);
        }
        from
    }

    /// Whether a straight walk leads to a point of the mesh, and not to one above or below it.
    pub fn is_in_reach(&self, from: Place, to: Vec3) -> bool {
        let end = self.trace(from, plan(to) - plan(from.point)).0.point;
        plan(end).distance_squared(plan(to)) < 1e-4 && (end.y - to.y).abs() < 0.25
    }

    /// Returns where the line stops, and how much of the rest of it runs along the wall there.
    fn trace(&self, from: Place, offset: DVec2) -> (Place, DVec2) {
        let (start, mut polygon) = (self.inside(from), from.polygon);
        for _ in 0..self.polygons.len() {
            let exit = self.edges_of(polygon).iter().find(|edge| {
                let [right, left] = self.ends(edge).map(|end| offset.perp_dot(end - start));
                right <= 0.0 && left > 0.0
            });
            let Some(exit) = exit else { break };
            let [right, left] = self.ends(exit);
            let along = left - right;
            let share = (right - start).perp_dot(along) / offset.perp_dot(along);
            if share >= 1.0 {
                return (self.place(polygon, start + offset), DVec2::ZERO);
            } else if exit.twin == NONE {
                let share = share.max(0.0);
                let rest = (offset * (1.0 - share)).project_onto(along);
                return (self.place(polygon, start + offset * share), rest);
            }
            polygon = self.edge(exit.twin).polygon;
        }
        (from, DVec2::ZERO)
    }
}
