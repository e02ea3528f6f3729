//! The tops of a level's boxes, and which of them look as if one could be reached from another.

use linefill::ecs::QueryState;
use linefill::glam::Vec3Swizzles;
use linefill::prelude::*;
use linefill::sim::Gait;
use linefill_athlete::{Anchor, level};

/// Charting costs the square of their number, so it takes those nearest to the gates.
const MOST_LEDGES: usize = 1024;
/// The share of the longest and the highest jump that it trusts.
const CAUTION: f32 = 0.88;
/// What a jump and a swing cost beyond their length, in metres.
const TOLLS: [f32; 2] = [2.0, 6.0];

/// The top of a box.
#[derive(Clone, Copy)]
pub struct Ledge {
    pub entity: Entity,
    /// Its middle from the entity's position, and that position.
    offset: Vec3,
    home: Vec3,
    turn: Quat,
    half: Vec2,
    pub path: Option<Oscillator3>,
}

impl Ledge {
    /// Its middle as a tick starts.
    pub fn middle(&self, tick: u64) -> Vec3 {
        let step = 1.0 / Time::TICKS_PER_SECOND as f32;
        self.path.map_or(self.home, |path| path.position_at_tick(tick, step)) + self.offset
    }

    /// Its nearest point to another that is some way in from its edges, given its middle.
    pub fn nearest(&self, middle: Vec3, point: Vec3, inset: f32) -> Vec3 {
        let room = (self.half - inset).max(Vec2::ZERO);
        let local = (self.turn.inverse() * (point - middle)).xz().clamp(-room, room);
        middle + self.turn * Vec3::new(local.x, 0.0, local.y)
    }

    /// Its middle at some points of its way.
    fn stops(&self) -> impl Iterator<Item = Vec3> + Clone {
        let way = self.path.map(|it| it.direction.normalize_or_zero() * it.distance);
        let shares = if way.is_some() { &[0.0, 0.25, 0.5, 0.75, 1.0][..] } else { &[0.0] };
        shares.iter().map(move |share| self.home + self.offset + way.unwrap_or_default() * *share)
    }

    fn radius(&self) -> f32 {
        self.half.length() + self.path.map_or(0.0, |path| path.distance.abs())
    }
}

/// A way from one ledge to another.
#[derive(Clone, Copy)]
pub struct Link {
    pub to: usize,
    pub anchor: Option<Entity>,
    cost: f32,
}

pub struct Chart {
    pub ledges: Vec<Ledge>,
    /// Those from each ledge.
    pub links: Vec<Vec<Link>>,
}

/// From each ledge to one: how far it is, and the first link.
pub type Ways = Vec<(f32, Option<Link>)>;

impl Chart {
    pub fn of(world: &World, gates: &[Vec3], gait: &Gait) -> Self {
        type Body = (
            Entity,
            &'static Colliders3,
            &'static Position3,
            Option<&'static Rotation>,
            Option<&'static Oscillator3>,
        );
        let mut ledges = Vec::new();
        for (entity, colliders, at, turn, path) in
            QueryState::<Body, Without<Anchor>>::new().read(world)
        {
            for collider in colliders.0.iter().filter(|it| !it.trigger) {
                let (Shape3::Box { size }, whole) =
                    (&collider.shape, turn.unwrap_or_default().unit())
                else {
                    continue;
                };
                let turn = whole * Rotation(collider.rotation).unit();
                let offset = whole * collider.position + turn * Vec3::Y * size.y / 2.0;
                let home = path.and_then(|path| path.home).unwrap_or(at.0);
                if (turn * Vec3::Y).y > 0.7 && size.xz().min_element() >= 0.8 {
                    ledges.push(Ledge {
                        entity,
                        offset,
                        home,
                        turn,
                        half: size.xz() / 2.0,
                        path: path.copied(),
                    });
                }
            }
        }
        let remoteness = |it: &Ledge| {
            gates.iter().fold(f32::MAX, |least, gate| least.min(gate.distance(it.home)))
        };
        ledges.sort_by_cached_key(|it| (remoteness(it) as u32, it.entity));
        ledges.truncate(MOST_LEDGES);
        let mut anchors = QueryState::<(Entity, &Position3), With<Anchor>>::new();
        let anchors = Vec::from_iter(anchors.read(world).iter().map(|(entity, at)| (entity, at.0)));
        let gravity = gravity(world, gait);
        let links_from = |from: &Ledge| {
            let link = |(to, ledge)| link(from, (to, ledge), &anchors, gait, gravity);
            ledges.iter().enumerate().filter_map(link).collect()
        };
        Self { links: ledges.iter().map(links_from).collect(), ledges }
    }

    /// The ledge that is nearest to a point, of one entity's or of all.
    pub fn under(&self, point: Vec3, entity: Option<Entity>, tick: u64) -> Option<usize> {
        let all = self
            .ledges
            .iter()
            .enumerate()
            .filter(|(_, it)| entity.is_none_or(|own| own == it.entity));
        let gaps =
            all.map(|(at, it)| (at, it.nearest(it.middle(tick), point, 0.0).distance(point)));
        gaps.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
    }

    pub fn ways_to(&self, goal: Option<usize>) -> Ways {
        let mut ways = vec![(f32::INFINITY, None); self.ledges.len()];
        goal.into_iter().for_each(|goal| ways[goal].0 = 0.0);
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for (from, links) in self.links.iter().enumerate() {
                for &link in links {
                    if ways[link.to].0 + link.cost < ways[from].0 {
                        (ways[from], is_settled) =
                            ((ways[link.to].0 + link.cost, Some(link)), false);
                    }
                }
            }
        }
        ways
    }
}

pub fn gravity(world: &World, gait: &Gait) -> f32 {
    (-world.resource::<PhysicsRules>().gravity.y * gait.gravity_scale).max(0.1)
}

/// The seconds until something that rises at a speed comes down to a height above it.
pub fn flight(speed: f32, height: f32, gravity: f32) -> Option<f32> {
    let square = speed * speed - 2.0 * gravity * height;
    (square >= 0.0).then(|| (speed + square.sqrt()) / gravity)
}

fn link(
    from: &Ledge,
    (at, to): (usize, &Ledge),
    anchors: &[(Entity, Vec3)],
    gait: &Gait,
    gravity: f32,
) -> Option<Link> {
    let (length, reach) =
        ((from.home + from.offset).distance(to.home + to.offset), gait.hook_reach * CAUTION);
    if length == 0.0 || length > from.radius() + to.radius() + 2.0 * reach {
        return None;
    }
    let stops = || from.stops().flat_map(|start| to.stops().map(move |end| (start, end)));
    let can_jump = stops().any(|(start, end)| {
        let edge = from.nearest(start, to.nearest(end, from.nearest(start, end, 0.0), 0.0), 0.0);
        let way = to.nearest(end, edge, 0.0) - edge;
        let seconds = flight(gait.jump_speed, (way.y / CAUTION).max(-4.0), gravity);
        seconds.is_some_and(|seconds| level(way).length() <= seconds * gait.speed * CAUTION)
    });
    let can_swing = |&&(_, anchor): &&(Entity, Vec3)| {
        stops().any(|(start, end)| {
            let [up, down] =
                [anchor - from.nearest(start, anchor, 0.0), to.nearest(end, anchor, 0.0) - anchor];
            let is_across =
                level(up).normalize_or_zero().dot(level(down).normalize_or_zero()) > 0.6;
            is_across
                && up.y > 3.0
                && up.length() < reach + 2.0
                && down.y < -3.0
                && level(down).length() < reach
        })
    };
    let anchor = if can_jump { None } else { Some(anchors.iter().find(can_swing)?.0) };
    Some(Link { to: at, anchor, cost: length + TOLLS[usize::from(anchor.is_some())] })
}
