//! Removes the points of a surface that say little, by sliding each onto a neighbour.
//!
//! A slide is made only if no triangle turns over, so ground is never cut or joined. Every point that has
//! gone is remembered, and the walls and heights stay close to all of them, so errors do not add up.

use glam::{DVec2, DVec3, IVec2};

use super::NONE;
use super::cover::Surface;

/// A point of more triangles waits for its neighbours to go first.
const MOST_SPOKES: usize = 24;

#[derive(Clone, Copy)]
struct Slack {
    /// How far a wall may move into the ground, and out of it, in half cells.
    inward: f64,
    outward: f64,
    height: f64,
}

struct Thinning<'a> {
    surface: &'a mut Surface,
    slack: Slack,
    /// The points before and after each along its wall, with the ground on the left; or `NONE`.
    walls: Vec<[u32; 2]>,
    /// What has gone from the wall that starts at each point.
    straightened: Vec<Vec<IVec2>>,
    /// What has gone from under each triangle.
    covered: Vec<Vec<DVec3>>,
    /// The points whose triangles have changed in this round.
    changed: Vec<u32>,
    is_changed: Vec<bool>,
    /// The triangles that a change would leave, and which of them would cover each point that has gone.
    after: Vec<(u32, [u32; 3])>,
    homes: Vec<(u32, DVec3)>,
}

impl Surface {
    /// `radius` is in cells, and heights stay within `tolerance`.
    pub fn thin(&mut self, radius: f32, tolerance: f32) {
        let count = self.points.len();
        let mut walls = vec![[NONE; 2]; count];
        for &[a, b, c] in &self.triangles {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                if self.left_of(to, from).is_none() {
                    (walls[from as usize][1], walls[to as usize][0]) = (to, from);
                }
            }
        }
        let (changed, after, homes) = Default::default();
        let mut thinning = Thinning {
            slack: Slack { inward: 0.0, outward: 0.0, height: 0.0 },
            walls,
            straightened: vec![Vec::new(); count],
            covered: vec![Vec::new(); self.triangles.len()],
            is_changed: vec![false; count],
            surface: self,
            changed,
            after,
            homes,
        };
        // The cheapest points go first, so that true corners are the ones that stay.
        for share in [0.1, 0.6, 1.0] {
            let (outward, height) = (f64::from(radius / 2.0).min(1.5), f64::from(tolerance));
            thinning.slack =
                Slack { inward: 2.4 * share, outward: outward * share, height: height * share };
            thinning.changed.extend(0..count as u32);
            while !thinning.changed.is_empty() {
                thinning.round();
            }
        }
    }
}

impl Thinning<'_> {
    /// No two neighbours go in one round, which keeps the triangles even and the lists short.
    fn round(&mut self) {
        let points = std::mem::take(&mut self.changed);
        points.iter().for_each(|&point| self.is_changed[point as usize] = false);
        let mut targets = Vec::new();
        for point in points {
            let (surface, fan) = (&*self.surface, &self.surface.fans[point as usize]);
            if self.is_changed[point as usize] || !(1..=MOST_SPOKES).contains(&fan.len()) {
                continue;
            }
            targets.clear();
            match self.walls[point as usize] {
                [NONE, _] => targets.extend(fan.iter().map(|&it| surface.turned(it, point)[1])),
                ends if self.can_straighten(point) => targets.extend(ends),
                _ => {}
            }
            let at = |point: u32| surface.points[point as usize].at;
            targets.sort_by_key(|&target| at(target).manhattan_distance(at(point)));
            _ = targets.iter().any(|&target| self.slide(point, target));
        }
        let mut edges = Vec::new();
        for at in 0..self.changed.len() {
            let (point, surface) = (self.changed[at], &*self.surface);
            let spokes = surface.fans[point as usize].iter().map(|&it| surface.turned(it, point));
            edges.extend(spokes.map(|[from, to, _]| [from, to]));
            while let Some([from, to]) = edges.pop() {
                edges.extend(self.flip(from, to).into_iter().flatten());
            }
        }
    }

    fn can_straighten(&self, point: u32) -> bool {
        let [before, after] = self.walls[point as usize];
        let at = |point: u32| self.surface.points[point as usize].at;
        let (from, along) = (at(before).as_dvec2(), (at(after) - at(before)).as_dvec2());
        let is_near = |gone: &IVec2| {
            let offset = gone.as_dvec2() - from;
            let foot = along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            let Slack { inward, outward, .. } = self.slack;
            offset.distance(foot) <= if along.perp_dot(offset) > 0.0 { outward } else { inward }
        };
        let gone = [before, point].map(|start| &self.straightened[start as usize]);
        // A wall keeps three corners.
        self.walls[before as usize][0] != after
            && is_near(&at(point))
            && gone.into_iter().flatten().all(is_near)
    }

    fn slide(&mut self, point: u32, target: u32) -> bool {
        let (surface, fan) = (&*self.surface, &self.surface.fans[point as usize]);
        self.after.clear();
        for &triangle in fan {
            let [_, second, third] = surface.turned(triangle, point);
            if second != target && third != target {
                if surface.area([target, second, third]) <= 0 {
                    return false;
                }
                self.after.push((triangle, [target, second, third]));
            }
        }
        let widen = |point: u32| surface.points[point as usize].widen();
        // The middles of the edges that go would show a crease being cut across.
        let middle = |&it: &u32| widen(point).midpoint(widen(surface.turned(it, point)[1]));
        if !fan.iter().all(|it| self.home(middle(it), self.slack.height).is_some()) {
            return false;
        }
        let (fan, gone) = (fan.clone(), widen(point));
        if !self.replace(&fan, Some(gone)) {
            return false;
        }
        let [before, after] = self.walls[point as usize];
        if before != NONE {
            (self.walls[before as usize][1], self.walls[after as usize][0]) = (after, before);
            let mut gone = std::mem::take(&mut self.straightened[point as usize]);
            gone.push(self.surface.points[point as usize].at);
            self.straightened[before as usize].append(&mut gone);
        }
        true
    }

    /// Turns an edge if that makes rounder triangles (Delaunay's rule), and returns those round it.
    fn flip(&mut self, from: u32, to: u32) -> Option<[[u32; 2]; 4]> {
        let surface = &*self.surface;
        let ((one, left), (other, right)) =
            (surface.left_of(from, to)?, surface.left_of(to, from)?);
        let lifted = |point: u32, others: [u32; 2]| {
            let offset = surface.points[point as usize].at - surface.points[right as usize].at;
            let [x, z] = offset.to_array().map(i128::from);
            (x * x + z * z) * i128::from(surface.area([right, others[0], others[1]]))
        };
        (lifted(from, [to, left]) + lifted(to, [left, from]) + lifted(left, [from, to]) > 0)
            .then_some(())?;
        let after = [(one, [from, right, left]), (other, [right, to, left])];
        let [near, far] = after.map(|(_, corners)| surface.area(corners) as f64);
        let [start, end] = [from, to].map(|point| surface.points[point as usize].widen());
        self.after.clear();
        self.after.extend(after);
        self.home(start + (end - start) * (near / (near + far)), self.slack.height / 2.0)?;
        self.replace(&[one, other], None).then_some([
            [from, right],
            [right, to],
            [to, left],
            [left, from],
        ])
    }

    /// Puts `after` in the place of some triangles, unless that strays too far from what they cover.
    fn replace(&mut self, old: &[u32], also: Option<DVec3>) -> bool {
        self.homes.clear();
        for &gone in also.iter().chain(old.iter().flat_map(|&it| &self.covered[it as usize])) {
            let Some(home) = self.home(gone, self.slack.height) else { return false };
            self.homes.push((home, gone));
        }
        let Surface { triangles, fans, .. } = &mut *self.surface;
        for &triangle in old {
            self.covered[triangle as usize].clear();
            for corner in std::mem::replace(&mut triangles[triangle as usize], [NONE; 3]) {
                fans[corner as usize].retain(|&other| other != triangle);
                if !std::mem::replace(&mut self.is_changed[corner as usize], true) {
                    self.changed.push(corner);
                }
            }
        }
        for &(triangle, corners) in &self.after {
            triangles[triangle as usize] = corners;
            corners.iter().for_each(|&corner| fans[corner as usize].push(triangle));
        }
        for &(home, gone) in self.homes.iter().filter(|(home, _)| *home != NONE) {
            self.covered[home as usize].push(gone);
        }
        true
    }

    /// The triangle of `after` that a point is in or nearest to, if it passes within `slack` of the
    /// point's height. With no triangles it is `NONE`.
    fn home(&self, point: DVec3, slack: f64) -> Option<u32> {
        let (mut home, mut error, mut most) = (NONE, 0.0, f64::NEG_INFINITY);
        for &(triangle, corners) in &self.after {
            let offsets =
                corners.map(|corner| self.surface.points[corner as usize].widen() - point);
            let [a, b, c]: [DVec2; 3] = offsets.map(DVec3::truncate);
            let shares = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let depth = shares.min_element() / shares.element_sum();
            if depth > most {
                let shares = shares.max(DVec3::ZERO);
                let rises = DVec3::from(offsets.map(|offset| offset.z));
                (home, error, most) = (triangle, shares.dot(rises) / shares.element_sum(), depth);
            }
            if most >= 0.0 {
                break;
            }
        }
        (f64::abs(error) <= slack).then_some(home)
    }
}
