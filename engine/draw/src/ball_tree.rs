//! Finds which of many balls touch another, by halving them again and again along their widest spread.

use glam::Vec3;

use crate::Sphere;

const LEAF: usize = 8;

/// Node `n` has the children `2n + 1` and `2n + 2`, which each hold half of its balls.
#[derive(Default)]
pub(crate) struct BallTree {
    balls: Vec<(Sphere, u16)>,
    boxes: Vec<[Vec3; 2]>,
}

fn around(boxes: impl Iterator<Item = [Vec3; 2]>) -> [Vec3; 2] {
    boxes.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

impl BallTree {
    /// Holds the first 65,535, by their places among these.
    pub fn fill(&mut self, balls: impl Iterator<Item = Sphere>) {
        self.balls.clear();
        self.balls.extend(balls.zip(0..u16::MAX));
        self.boxes.resize(2 * self.balls.len().div_ceil(LEAF).next_power_of_two(), [Vec3::ZERO; 2]);
        Self::split(&mut self.balls, &mut self.boxes, 0);
    }

    fn split(balls: &mut [(Sphere, u16)], boxes: &mut [[Vec3; 2]], node: usize) {
        boxes[node] =
            around(balls.iter().map(|(it, _)| [it.center - it.radius, it.center + it.radius]));
        if balls.len() > LEAF {
            let [min, max] = around(balls.iter().map(|(it, _)| [it.center; 2]));
            let (axis, half) = ((max - min).max_position(), balls.len() / 2);
            balls
                .select_nth_unstable_by(half, |a, b| a.0.center[axis].total_cmp(&b.0.center[axis]));
            let (low, high) = balls.split_at_mut(half);
            Self::split(low, boxes, 2 * node + 1);
            Self::split(high, boxes, 2 * node + 2);
        }
    }

    pub fn touching(&self, ball: Sphere, mut visit: impl FnMut(u16)) {
        self.search(&self.balls, 0, ball, &mut visit);
    }

    fn search(
        &self,
        balls: &[(Sphere, u16)],
        node: usize,
        ball: Sphere,
        visit: &mut impl FnMut(u16),
    ) {
        let is_within =
            |point: Vec3, reach: f32| point.distance_squared(ball.center) <= reach * reach;
        if balls.len() <= LEAF {
            let touching =
                balls.iter().filter(|(it, _)| is_within(it.center, it.radius + ball.radius));
            touching.for_each(|&(_, index)| visit(index));
        } else if is_within(
            ball.center.max(self.boxes[node][0]).min(self.boxes[node][1]),
            ball.radius,
        ) {
            let (low, high) = balls.split_at(balls.len() / 2);
            self.search(low, 2 * node + 1, ball, visit);
            self.search(high, 2 * node + 2, ball, visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use linefill_base::Random;

    use super::*;

    #[test]
    fn it_finds_what_trying_every_ball_does() {
        let (mut random, mut tree, mut total) = (Random::new(5), BallTree::default(), 0);
        let mut ball = || Sphere {
            center: Vec3::from_array([(); 3].map(|()| random.range(-9.0..9.0))),
            radius: if random.below(99) == 0 { f32::INFINITY } else { random.range(0.0..3.0) },
        };
        for count in (0..140).chain([1000]) {
            let (balls, probe): (Vec<_>, _) = ((0..count).map(|_| ball()).collect(), ball());
            tree.fill(balls.iter().copied());
            let mut found = Vec::new();
            tree.touching(probe, |index| found.push(usize::from(index)));
            found.sort_unstable();
            let touches = |&at: &usize| {
                balls[at].center.distance(probe.center) <= balls[at].radius + probe.radius
            };
            assert_eq!(found, Vec::from_iter((0..count).filter(touches)));
            total += found.len();
        }
        assert!(total > 300);
    }

    #[test]
    fn it_holds_the_first_65_535() {
        let ball = |at: u32| Sphere { center: Vec3::X * at as f32, radius: 0.1 };
        let (mut tree, mut found) = (BallTree::default(), Vec::new());
        tree.fill((0..70_000).map(ball));
        tree.touching(Sphere { radius: 2.0, ..ball(65_535) }, |index| found.push(index));
        found.sort_unstable();
        assert_eq!(found, [65_533, 65_534]);
    }
}
