//! Shortest paths at any angle, by A* over cones of sight (after Cui, Harabor and Grastien's Polyanya).
//!
//! A shortest path turns only at corners. From the start, and then from each corner that it reaches, the
//! search pushes cones from polygon to polygon, nearest the goal first. A corner is known by its vertex
//! and not its position, so those of stacked floors are never mistaken for each other. Every side of a
//! cone is the line through two points that were given, so no error builds up along the way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, Vec3};

use super::{Edge, NONE, NavMesh, Place, widen};

#[derive(Clone, Copy, Default)]
struct Visit {
    cost: f64,
    at: DVec2,
    parent: u32,
    /// The rest counts only if this is the current search.
    search: u16,
    is_closed: bool,
}

const _: () = assert!(size_of::<Visit>() == 32);

/// What a root sees through an edge.
#[derive(Clone, Copy)]
struct Cone {
    right: DVec2,
    left: DVec2,
    root: u32,
    /// The edge, as the polygon beyond has it.
    entry: u32,
    /// How many polygons it has crossed. Rounding cannot lead it in a circle for ever.
    depth: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Arrive,
    Turn(u32),
    Look(u32),
}

/// Finds shortest paths on any [`NavMesh`]. Keep one: once it has grown, a search allocates nothing.
#[derive(Default)]
pub struct MeshPathfinder {
    /// One for each vertex, then the start's and the goal's.
    visits: Vec<Visit>,
    cones: Vec<Cone>,
    /// The bits of the least that a path can cost through each task. They sort as the numbers do.
    queue: BinaryHeap<Reverse<(u64, Task)>>,
    search: u16,
}

struct Search<'a> {
    mesh: &'a NavMesh,
    kept: &'a mut MeshPathfinder,
    goal: DVec2,
    goal_polygon: u32,
}

impl MeshPathfinder {
    /// Fills `corners` with the start, each turn and the goal of the path that is shortest when seen from
    /// above, and returns the length through them. With no path it is left empty, at once.
    pub fn find(
        &mut self,
        mesh: &NavMesh,
        from: Place,
        to: Place,
        corners: &mut Vec<Vec3>,
    ) -> Option<f32> {
        corners.clear();
        mesh.joins(from, to).then_some(())?;
        corners.push(to.point);
        if from.polygon != to.polygon {
            let mut search =
                Search { mesh, kept: self, goal: mesh.inside(to), goal_polygon: to.polygon };
            let Some(mut root) = search.run(from) else { return (corners.clear(), None).1 };
            while let Some(&vertex) = mesh.vertices.get(root as usize) {
                add_corner(corners, vertex);
                root = self.visits[root as usize].parent;
            }
        }
        add_corner(corners, from.point);
        corners.reverse();
        let legs =
            corners.array_windows().map(|[from, to]| from.as_dvec3().distance(to.as_dvec3()));
        Some(legs.fold(0.0, |sum, leg| sum + leg) as f32)
    }
}

/// Leaves out a corner that is no turn.
fn add_corner(corners: &mut Vec<Vec3>, next: Vec3) {
    match corners[..] {
        [.., last] if last == next => {}
        [.., before, ref mut last] if (*last - before).cross(next - *last) == Vec3::ZERO => {
            *last = next
        }
        _ => corners.push(next),
    }
}

impl Search<'_> {
    /// Returns the last root before the goal.
    fn run(&mut self, from: Place) -> Option<u32> {
        let (mesh, kept) = (self.mesh, &mut *self.kept);
        if kept.search == u16::MAX {
            kept.visits.clear();
            kept.search = 0;
        }
        kept.search += 1;
        let start = mesh.vertices.len();
        kept.visits.resize(kept.visits.len().max(start + 2), Visit::default());
        kept.cones.clear();
        kept.queue.clear();
        let at = mesh.inside(from);
        kept.visits[start] = Visit { at, ..Visit::default() };
        for edge in mesh.edges_of(from.polygon) {
            let [right, left] = mesh.ends(edge).map(|end| end - at);
            self.see(start as u32, edge);
            let cone = self.cone(start as u32, edge, [right, left], 0);
            cone.into_iter().for_each(|cone| self.queue(cone));
        }
        loop {
            match self.kept.queue.pop()?.0.1 {
                Task::Arrive => return Some(self.kept.visits[start + 1].parent),
                Task::Turn(vertex) => self.turn(vertex),
                Task::Look(cone) => self.look(self.kept.cones[cone as usize]),
            }
        }
    }

    /// Takes a cone through its polygon, and on for as long as it does not split.
    fn look(&mut self, mut cone: Cone) {
        let (mesh, eye) = (self.mesh, self.kept.visits[cone.root as usize].at);
        loop {
            let (entry, Cone { right, left, root, depth, .. }) = (mesh.edge(cone.entry), cone);
            let holds = |way: DVec2| right.perp_dot(way) >= 0.0 && way.perp_dot(left) >= 0.0;
            if entry.polygon == self.goal_polygon && holds(self.goal - eye) {
                return self.arrive(root);
            }
            let (mut number, mut held, mut count) = (entry.next, None, 0);
            while number != cone.entry {
                let edge = mesh.edge(number);
                let [from, to] = mesh.ends(edge).map(|end| end - eye);
                if edge.is_corner && number != entry.next && holds(from) {
                    self.see(root, edge);
                }
                if edge.twin != NONE && from.perp_dot(to) > 0.0 {
                    let right = if right.perp_dot(from) > 0.0 { from } else { right };
                    let left = if to.perp_dot(left) > 0.0 { to } else { left };
                    if let Some(next) = self.cone(root, edge, [right, left], depth + 1) {
                        held.replace(next).into_iter().for_each(|other| self.queue(other));
                        count += 1;
                    }
                }
                number = edge.next;
            }
            match held {
                Some(only) if count == 1 => cone = only,
                Some(last) => return self.queue(last),
                None => return,
            }
        }
    }

    /// Looks from a corner into the ground that it hid from its parent.
    fn turn(&mut self, root: u32) {
        let (mesh, visit) = (self.mesh, &mut self.kept.visits[root as usize]);
        if std::mem::replace(&mut visit.is_closed, true) {
            return;
        }
        let Visit { at, parent, .. } = *visit;
        let (corner, ahead) =
            (&mesh.corners[root as usize], at - self.kept.visits[parent as usize].at);
        let [first, second] = corner.walls.map(|wall| wall.as_dvec2() - at);
        let sides = [ahead.perp_dot(first), ahead.perp_dot(second)];
        let spokes = &mesh.spokes[widen(&corner.spokes)];
        if sides == [0.0; 2] && first.dot(second) < 0.0 {
            // A straight wall hides nothing, but leads to the next corner.
            let along = match ahead.dot(first) > 0.0 {
                true => mesh.edge(spokes[0]).next,
                false => mesh.edge(spokes[spokes.len() - 1]).previous,
            };
            return self.see(root, mesh.edge(along));
        }
        if sides.iter().all(|&side| side >= 0.0) {
            _ = spokes.iter().rev().all(|&spoke| self.look_round(root, spoke, ahead, 1.0));
        }
        if sides.iter().all(|&side| side <= 0.0) {
            _ = spokes.iter().all(|&spoke| self.look_round(root, spoke, ahead, -1.0));
        }
    }

    /// Looks over the part of a corner's polygon that is to the left of `ahead`, or with a `side` of -1
    /// to its right. Returns whether the next polygon has such a part too.
    fn look_round(&mut self, root: u32, spoke: u32, ahead: DVec2, side: f64) -> bool {
        let (mesh, spoke) = (self.mesh, self.mesh.edge(spoke));
        let (eye, hidden) = (spoke.from.as_dvec2(), |way: DVec2| ahead.perp_dot(way) * side);
        if spoke.polygon == self.goal_polygon {
            self.arrive(root);
        }
        let mut number = spoke.next;
        loop {
            let edge = mesh.edge(number);
            let [from, to] = mesh.ends(edge).map(|end| end - eye);
            if hidden(from) >= 0.0 {
                self.see(root, edge);
            }
            if number == spoke.previous {
                break;
            }
            if hidden(from).max(hidden(to)) > 0.0 && from.perp_dot(to) > 0.0 {
                let within = [from, to].map(|way| if hidden(way) < 0.0 { ahead } else { way });
                let cone = self.cone(root, edge, within, 0);
                cone.into_iter().for_each(|cone| self.queue(cone));
            }
            number = edge.next;
        }
        let onward = if side > 0.0 { spoke.next } else { spoke.previous };
        hidden(mesh.edge(onward).from.as_dvec2() - eye) >= 0.0
    }

    #[inline(always)]
    fn cone(&self, root: u32, exit: &Edge, [right, left]: [DVec2; 2], depth: u32) -> Option<Cone> {
        let polygons = &self.mesh.polygons;
        (exit.twin != NONE && right.perp_dot(left) > 0.0).then_some(())?;
        let beyond = self.mesh.edge(exit.twin).polygon;
        let leads_on = beyond == self.goal_polygon || !polygons[beyond as usize].is_dead_end;
        (leads_on && (depth as usize) < polygons.len()).then_some(Cone {
            right,
            left,
            root,
            entry: exit.twin,
            depth,
        })
    }

    /// Queues a cone by the shortest way from its root, through its stretch of edge, to the goal.
    fn queue(&mut self, cone: Cone) {
        let Visit { cost, at: eye, .. } = self.kept.visits[cone.root as usize];
        let [from, to] = self.mesh.ends(self.mesh.edge(cone.entry)).map(|end| end - eye);
        let (along, mut goal) = (to - from, self.goal - eye);
        let beyond = along.perp_dot(goal - from);
        if beyond < 0.0 {
            // The way must cross the edge and come back, so it is as long as to the goal's mirror image.
            goal -= along.perp() * (2.0 * beyond / along.length_squared());
        }
        let by = |side: DVec2| {
            let share = side.perp_dot(from) / along.perp_dot(side);
            let end = from + along * if share > 0.0 { share.min(1.0) } else { 0.0 };
            end.length() + end.distance(goal)
        };
        let rest = match (cone.right.perp_dot(goal) < 0.0, goal.perp_dot(cone.left) < 0.0) {
            (false, false) => goal.length(),
            (true, false) => by(cone.right),
            (false, true) => by(cone.left),
            (true, true) => by(cone.right).min(by(cone.left)),
        };
        let task = Task::Look(self.kept.cones.len() as u32);
        self.kept.cones.push(cone);
        self.kept.queue.push(Reverse(((cost + rest).to_bits(), task)));
    }

    /// Notes that a root sees the start of an edge. A corner is queued if a path could wrap round it.
    #[inline]
    fn see(&mut self, root: u32, edge: &Edge) {
        let at = edge.from.as_dvec2();
        if edge.is_corner
            && let Some(cost) = self.improve(edge.vertex, at, root)
        {
            let ahead = at - self.kept.visits[root as usize].at;
            let walls = self.mesh.corners[edge.vertex as usize].walls;
            let [first, second] = walls.map(|wall| ahead.perp_dot(wall.as_dvec2() - at));
            if first * second >= 0.0 {
                let least = cost + at.distance(self.goal);
                self.kept.queue.push(Reverse((least.to_bits(), Task::Turn(edge.vertex))));
            }
        }
    }

    fn arrive(&mut self, root: u32) {
        if let Some(cost) = self.improve(self.mesh.vertices.len() as u32 + 1, self.goal, root) {
            self.kept.queue.push(Reverse((cost.to_bits(), Task::Arrive)));
        }
    }

    /// Returns the cost of a visit by way of `parent`, if that is the best so far.
    #[inline(always)]
    fn improve(&mut self, visit: u32, at: DVec2, parent: u32) -> Option<f64> {
        let (from, search) = (self.kept.visits[parent as usize], self.kept.search);
        let (cost, visit) =
            (from.cost + from.at.distance(at), &mut self.kept.visits[visit as usize]);
        (visit.search != search || !visit.is_closed && cost < visit.cost).then(|| {
            *visit = Visit { cost, at, parent, search, is_closed: false };
            cost
        })
    }
}
