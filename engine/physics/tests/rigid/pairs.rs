//! Every pair of shapes in seeded sizes and poses, against parry.

use glam::Vec3;
use linefill_base::Random;
use linefill_physics::{BodyKind, BodySettings, Collider, Filter, Pose};

use crate::forms::{Form, Kind, any_point, any_pose};
use crate::oracle::{Placed, oracle};
use crate::yard::*;

/// Parry iterates, and is itself only about this close.
const CLOSE: f32 = 2e-3;

/// A convex shape that asks or moves, and a fixed one of any kind in a scene of its own.
struct Trial<const D: usize> {
    yard: Yard<D>,
    mover: Form,
    from: Pose,
    target: Form,
    at: Pose,
    /// Roughly at the target.
    direction: Vec3,
    random: Random,
}

impl<const D: usize> Trial<D> {
    fn new(kinds: [Kind; 2], cells: usize, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let [mover, target] = kinds.map(|kind| Form::any(kind, cells, &mut random));
        let (mut from, at) = (any_pose::<D>(2.5, &mut random), any_pose::<D>(5.0, &mut random));
        let direction = (any_point::<D>(1.5, &mut random) - from.position).normalize();
        from.position += at.position;
        let mut yard = Yard::weightless();
        yard.build(BodySettings::new(BodyKind::Static), at, &[Collider::new(target.shape())]);
        Self { yard, mover, from, target, at, direction, random }
    }

    fn target(&self) -> Placed<'_> {
        (&self.target, self.at)
    }

    fn moved(&self, by: Vec3) -> Placed<'_> {
        (&self.mover, Pose { position: self.from.position + by, ..self.from })
    }

    /// The gap if the mover were moved `by`.
    fn separation(&self, by: Vec3) -> f32 {
        (oracle(D).separation)(self.moved(by), self.target())
    }

    /// Backs the mover away, and says how far it then has to go to touch the target.
    fn run_up(&mut self) -> Option<f32> {
        self.from.position -= 8.0 * self.direction;
        (oracle(D).cast)(self.moved(Vec3::ZERO), self.direction, 0.0, self.target())
    }
}

/// Runs `check` on every pair. It says whether the shapes met, which many must and many must not.
fn for_every_pair<const D: usize>(trials: u64, cells: usize, check: fn(Trial<D>, &str) -> bool) {
    for &mover in Kind::convex(D) {
        for &target in Kind::all(D) {
            let run = |&seed: &u64| {
                let name = format!("{mover:?} and {target:?}, seed {seed}");
                check(Trial::new([mover, target], cells, seed), &name)
            };
            let met = (0..trials).filter(run).count() as u64;
            assert!((trials / 50..trials).contains(&met), "{mover:?} met {target:?} {met} times");
        }
    }
}

in_both_dimensions! {
    fn the_nearest_point_is_as_far_as_parry_says<D>() {
        for_every_pair::<D>(300, 3, |trial, name| {
            let (scene, shape) = (&trial.yard.scene, trial.mover.shape());
            let gap = trial.separation(Vec3::ZERO);
            let hit = scene.nearest(&shape, trial.from, 20.0, &Filter::ALL).expect(name);
            assert_near!(hit.distance, gap.max(0.0), CLOSE, "{name}");
            if gap > 0.05 {
                assert!(scene.nearest(&shape, trial.from, gap - 0.01, &Filter::ALL).is_none(), "{name}");
                assert_near!((oracle(D).distance)(hit.point, trial.target()), 0.0, CLOSE, "{name}");
                // The normal leads from that point straight to the mover.
                let across = hit.point + hit.normal * hit.distance;
                let left = (oracle(D).distance)(across, trial.moved(Vec3::ZERO));
                assert_near!(left, 0.0, CLOSE, "{name}");
            }
            gap < 0.0
        });
    }

    fn shapes_overlap_when_parry_says_so<D>() {
        for_every_pair::<D>(300, 3, |trial, name| {
            let (gap, mut found) = (trial.separation(Vec3::ZERO), Vec::new());
            trial.yard.scene.overlaps(&trial.mover.shape(), trial.from, &Filter::ALL, &mut found);
            assert!(gap.abs() < CLOSE || found.len() == usize::from(gap < 0.0), "{name}: gap {gap}");
            gap < 0.0
        });
    }

    fn a_cast_shape_stops_where_parry_says<D>() {
        for_every_pair::<D>(300, 3, |trial, name| {
            let Trial { yard, mover, from, direction, .. } = &trial;
            let cast = |reach| yard.scene.cast_shape(&mover.shape(), *from, direction * 3.0, reach, &Filter::ALL);
            let latest = (oracle(D).cast)(trial.moved(Vec3::ZERO), *direction, 0.0, trial.target());
            let Some(hit) = cast(20.0) else {
                // It may miss what it only grazes.
                let depths = latest.iter().flat_map(|far| [0.0, 0.05, 0.2].map(|on| far + on));
                assert!(depths.map(|far| trial.separation(direction * far)).all(|gap| gap > -CLOSE), "{name}");
                return false;
            };
            let gap = trial.separation(direction * hit.distance);
            assert!(gap < CLOSE && (gap > -CLOSE || hit.distance == 0.0), "{name}: it stops {gap} away");
            if let Some(latest) = latest.filter(|&latest| hit.distance > latest + 0.01) {
                let passed = trial.separation(direction * 0.5 * (latest + hit.distance));
                assert!(passed > -CLOSE, "{name}: it went through something");
            }
            if hit.distance > 0.05 {
                assert_near!((oracle(D).distance)(hit.point, trial.target()), 0.0, CLOSE, "{name}");
                let on_mover = (oracle(D).distance)(hit.point, trial.moved(direction * hit.distance));
                assert_near!(on_mover, 0.0, 2.0 * CLOSE, "{name}");
                assert!(hit.normal.is_normalized() && hit.normal.dot(*direction) < 0.01, "{name}");
                assert!(cast(hit.distance - 0.04).is_none(), "{name}");
            }
            true
        });
    }

    fn a_ray_stops_where_parry_says<D>() {
        for &kind in Kind::all(D) {
            let mut hits = 0;
            for seed in 0..1000 {
                let trial = Trial::<D>::new([Kind::Ball, kind], 3, seed);
                let (origin, direction) = (trial.from.position, trial.direction);
                let ours = trial.yard.scene.cast_ray(origin, direction * 0.1, 20.0, &Filter::ALL);
                let grazes = |normal: Vec3| normal.dot(direction).abs() < 0.1;
                let name = format!("{kind:?}, seed {seed}");
                match (ours, (oracle(D).ray)(origin, direction, trial.target())) {
                    (None, None) => {}
                    (Some(hit), Some((0.0, _))) => assert_eq!(hit.distance, 0.0, "{name}"),
                    (Some(hit), _) if grazes(hit.normal) => {}
                    (None, Some((_, normal))) if grazes(normal) => {}
                    (Some(hit), Some((distance, normal))) => {
                        assert_near!(hit.distance, distance, CLOSE, "{name}");
                        assert_near!(hit.point, origin + direction * distance, CLOSE, "{name}");
                        assert_near!(hit.normal, normal, 0.05, "{name}");
                        hits += 1;
                    }
                    (ours, _) => panic!("{name}: only one hit; ours: {}", ours.is_some()),
                }
            }
            assert!(hits > 100, "{hits} rays hit {kind:?}");
        }
    }

    fn a_contact_is_as_deep_as_parry_says<D>() {
        // One tile or triangle: among several, a piece's own depth may be through an inner edge.
        for_every_pair::<D>(300, 1, |mut trial, name| {
            let Some(distance) = trial.run_up() else { return false };
            let by = trial.direction * (distance + trial.random.range(0.0..0.08));
            let (depth, pose) = (trial.separation(by), trial.moved(by).1);
            if depth > -CLOSE {
                return false;
            }
            trial.yard.build(dynamic(), pose, &[Collider::new(trial.mover.shape())]);
            let contacts = trial.yard.contacts_now();
            let deepest = contacts.iter().min_by(|a, b| a.separation.total_cmp(&b.separation));
            let deepest = deepest.unwrap_or_else(|| panic!("{name}: no contact at {depth}"));
            // A face that is nearly as good as the best axis is preferred, for steadiness.
            let slack = 0.006 - 0.1 * depth;
            assert_near!(deepest.separation, depth, slack, "{name}");
            let out = if deepest.owners == [0, 1] { deepest.normal } else { -deepest.normal };
            let left = trial.separation(by + out * (slack - depth));
            assert!(left > -CLOSE, "{name}: the normal leaves it {left} deep");
            for side in [trial.moved(by), trial.target()] {
                assert_near!((oracle(D).distance)(deepest.point, side), 0.0, slack - depth, "{name}");
            }
            true
        });
    }

    fn every_pair_collides_and_neither_sinks_in_nor_gains_speed<D>() {
        for_every_pair::<D>(50, 3, |mut trial, name| {
            let Some(distance) = trial.run_up() else { return false };
            if trial.separation(trial.direction * (distance + 0.1)) > -0.03 {
                return false;
            }
            let start = trial.moved(trial.direction * (distance - 0.3)).1;
            let body = trial.yard.build(dynamic(), start, &[Collider::new(trial.mover.shape())]);
            trial.yard.throw(body, trial.direction * 2.0);
            for pose in trial.yard.watch(30, |yard| yard.scene.pose(body)) {
                let gap = (oracle(D).separation)((&trial.mover, pose), trial.target());
                assert!(gap > -0.04, "{name}: {gap} deep");
            }
            assert!(trial.yard.velocity(body).length() < 1.999, "{name}");
            assert_eq!(trial.yard.history([0, 1]).first(), Some(&true), "{name}");
            true
        });
    }
}
