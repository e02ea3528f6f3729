//! Keeps walkers apart: each tries a fan of velocities, and takes the best that its ground allows.
//!
//! A velocity is judged by its progress and by how soon it would meet each neighbour. None may close more
//! than half of a gap in one step, so walkers that all obey never overlap. They pass on the right, and
//! where there is room for only one, the one with the higher id backs away.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{NavMesh, Place};

/// The widest gap, in metres, over which a neighbour is noticed; and how many are.
const SIGHT: f32 = 3.0;
const MOST_NEIGHBOURS: usize = 8;
/// Walkers whose feet differ by more are on different floors.
const STOREY: f32 = 1.5;
/// The seconds for which a walker looks ahead.
const HORIZON: f32 = 1.2;
/// The gap that it likes to keep, and that within which it gives way.
const MARGIN: f32 = 0.1;
const PRESSED: f32 = 0.5;
/// A turn of a twentieth of a circle.
const NOTCH: Vec2 = Vec2::new(0.951_056_54, 0.309_017);

/// One of a [`Crowd`]. Its flat vectors are (x, z).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Walker {
    /// Tells it from the others, and settles who gives way.
    pub id: u64,
    /// Where it stands.
    pub feet: Vec3,
    /// Half its width.
    pub radius: f32,
    /// How it is moving.
    pub velocity: Vec2,
    /// How it would move if it were alone.
    pub wish: Vec2,
    /// Where it will stop, once that is straight ahead.
    pub goal: Option<Vec2>,
}

impl Walker {
    /// One that stands still, and wishes to.
    pub fn new(id: u64, feet: Vec3, radius: f32) -> Self {
        Self { id, feet, radius, ..Self::default() }
    }
}

/// Walkers as they were at one moment, sorted into squares. Keep one, and it allocates nothing.
#[derive(Default)]
pub struct Crowd {
    walkers: Vec<([i32; 2], Walker)>,
    side: f32,
}

#[derive(Clone, Copy, Default)]
struct Neighbour {
    gap: f32,
    offset: Vec2,
    /// The unit vector towards it.
    way: Vec2,
    /// The distance between centres that counts as meeting, squared.
    berth: f32,
    velocity: Vec2,
    /// Whether it is where the walker is going, so that there is no way round it.
    is_at_goal: bool,
    /// How much a meeting with it counts.
    weight: f32,
}

impl Crowd {
    /// Replaces the walkers. Any that is not finite is left out.
    pub fn fill(&mut self, walkers: impl IntoIterator<Item = Walker>) {
        let is_finite =
            |it: &Walker| (it.feet.xz() + it.velocity + it.wish + it.radius).is_finite();
        self.walkers.clear();
        self.walkers.extend(walkers.into_iter().filter(is_finite).map(|walker| ([0; 2], walker)));
        let widest = self.walkers.iter().map(|(_, walker)| walker.radius).fold(0.0, f32::max);
        self.side = SIGHT + 2.0 * widest;
        self.walkers.iter_mut().for_each(|(square, it)| *square = square_of(it.feet, self.side));
        self.walkers.sort_unstable_by_key(|&(square, walker)| (square, walker.id));
    }

    /// The velocity for a walker's next `step` of seconds. It is no faster than its wish, and keeps to
    /// the mesh if it is given its place there. One who wishes to stand, stands.
    pub fn steer(&self, walker: &Walker, ground: Option<(&NavMesh, Place)>, step: f32) -> Vec2 {
        let (wish, speed) = (walker.wish, walker.wish.length());
        if !(speed > 0.0 && speed.is_finite() && step > 0.0) {
            return Vec2::ZERO;
        }
        let mut nearest = [Neighbour::default(); MOST_NEIGHBOURS];
        let (neighbours, ahead) = (self.neighbours(walker, &mut nearest), wish / speed);
        if neighbours.iter().any(|it| it.is_at_goal && it.gap < MARGIN && it.way.dot(ahead) > 0.0) {
            return Vec2::ZERO;
        }
        let to_goal = walker.goal.map_or(f32::INFINITY, |goal| goal.distance(walker.feet.xz()));
        let horizon = HORIZON.min(to_goal / speed);
        let danger = |velocity: Vec2| {
            neighbours.iter().map(|it| it.danger(velocity, horizon, step)).sum::<f32>() / speed
        };
        let allowed = |velocity: Vec2| match ground {
            Some((mesh, place)) => {
                let moved = (mesh.slide(place, velocity * step).point - place.point).xz() / step;
                // Far from the origin, a short step is lost in rounding.
                let rounding = 2.0 * f32::EPSILON * place.point.xz().abs().max_element() / step;
                if moved.abs_diff_eq(velocity, rounding + 1e-3) { velocity } else { moved }
            }
            None => velocity,
        };
        let direct = allowed(wish);
        if danger(direct) == 0.0 {
            return direct;
        }

        let detour = |velocity: Vec2| {
            let (progress, leftward) = (ahead.dot(velocity), -ahead.perp_dot(velocity));
            let swerve = velocity.distance(walker.velocity);
            let lost = (speed - progress) + 0.3 * (speed - velocity.length());
            (lost + 0.1 * leftward.max(0.0) + 0.15 * swerve) / speed
        };
        let (mut best, mut least) = (Vec2::ZERO, detour(Vec2::ZERO) + danger(Vec2::ZERO));
        let mut consider = |tried: Vec2| {
            if detour(tried) < least && detour(tried) + danger(tried) < least {
                let velocity = allowed(tried);
                let cost = detour(velocity) + danger(velocity);
                if cost < least {
                    (best, least) = (velocity, cost);
                }
            }
        };
        consider(walker.velocity.clamp_length_max(speed));
        let mut turn = Vec2::X;
        for _ in 0..=10 {
            for way in [turn, turn * Vec2::new(1.0, -1.0)] {
                [1.0, 0.45].into_iter().for_each(|pace| consider(way.rotate(wish) * pace));
            }
            turn = turn.rotate(NOTCH);
        }
        best
    }

    fn neighbours<'a>(&self, walker: &Walker, nearest: &'a mut [Neighbour]) -> &'a [Neighbour] {
        let ([row, column], mut count) = (square_of(walker.feet, self.side), 0);
        for row in row - 1..=row + 1 {
            let first = self.walkers.partition_point(|&(square, _)| square < [row, column - 1]);
            let along = self.walkers[first..].iter();
            for (_, other) in along.take_while(|&&(square, _)| square <= [row, column + 1]) {
                let offset = other.feet - walker.feet;
                let widest = if count == nearest.len() { nearest[count - 1].gap } else { SIGHT };
                let gap = offset.xz().length() - walker.radius - other.radius;
                if gap < widest && offset.y.abs() < STOREY && other.id != walker.id {
                    let at = nearest[..count].partition_point(|known| known.gap <= gap);
                    count = nearest.len().min(count + 1);
                    nearest.copy_within(at..count - 1, at + 1);
                    nearest[at] = Neighbour::new(walker, other, gap);
                }
            }
        }
        &nearest[..count]
    }
}

fn square_of(feet: Vec3, side: f32) -> [i32; 2] {
    [feet.z, feet.x].map(|at| ((at / side).floor() as i32).clamp(-1 << 30, 1 << 30))
}

impl Neighbour {
    fn new(walker: &Walker, other: &Walker, gap: f32) -> Self {
        let (offset, touching) = ((other.feet - walker.feet).xz(), walker.radius + other.radius);
        let has_priority = other.id < walker.id;
        let way = offset.normalize_or(if has_priority { Vec2::X } else { Vec2::NEG_X });
        let is_at_goal = walker.goal.is_some_and(|goal| {
            let distance = other.feet.xz().distance(goal);
            let has_gathered = other.velocity == Vec2::ZERO
                && other.goal.is_some_and(|its| its.distance(goal) < touching)
                && distance < walker.feet.xz().distance(goal);
            has_gathered || distance < touching && other.wish == Vec2::ZERO
        });
        // One who has the right of way is taken to be coming, even while it is held up.
        let insists = has_priority
            && gap < PRESSED
            && other.wish.dot(way) < 0.0
            && other.wish.dot(walker.wish) < 0.0;
        let velocity = if insists { other.wish } else { other.velocity };
        // Were all heeded alike, a ring of walkers would close into an arch.
        let weight = if has_priority || other.wish == Vec2::ZERO { 0.8 } else { 0.25 };
        let berth = touching + MARGIN.min(gap);
        Self { gap, offset, way, berth: berth * berth, velocity, is_at_goal, weight }
    }

    /// Grows with the speed and the nearness of a meeting, and is infinite for a step that is too long.
    #[inline(always)]
    fn danger(&self, velocity: Vec2, horizon: f32, step: f32) -> f32 {
        if 2.0 * velocity.dot(self.way) * step > self.gap.max(0.0) {
            return f32::INFINITY;
        }
        let relative = velocity - self.velocity;
        let (closing, squared) = (relative.dot(self.offset), relative.length_squared());
        let depth = closing * closing - squared * (self.offset.length_squared() - self.berth);
        if closing <= 0.0 || depth <= 0.0 || self.is_at_goal {
            return 0.0;
        }
        let time = ((closing - depth.sqrt()) / squared).max(0.0);
        let urgency = (1.0 / (time + 0.2) - 1.0 / (horizon + 0.2)).max(0.0);
        self.weight * urgency * relative.dot(self.way)
    }
}
