//! The first shape that each ray meets, with the distance and the normal.

use std::cell::Cell;

use linefill_base::Random;
use linefill_physics::{Filter, Scene};
use parry3d::math::{Pose, Vector};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::Ray;
use parry3d::shape::SharedShape;

use super::Vec3;
use super::plans::{Plan, any_vector};
use super::rapier::solid::{point, pose, shape, vector};
use crate::contest::Contest;

/// Half the side of the cube that holds the shapes and the rays' origins.
pub const HALF_SIDE: f32 = 30.0;
const RAYS: usize = 100_000;
const REACH: f32 = 100.0;

pub const TREES: [(&str, BvhBuildStrategy); 2] =
    [("binned", BvhBuildStrategy::Binned), ("PLOC", BvhBuildStrategy::Ploc)];

/// A shape's owner, the distance and the normal.
type Found = Option<(u64, f32, Vec3)>;

/// `owners` names the plan's fixed pieces in `scene`.
pub fn race(
    contest: &mut Contest,
    plan: &Plan,
    (scene, owners): (&Scene<3>, &[u64]),
    trees: &[(&str, BvhBuildStrategy)],
) {
    let mut random = Random::new(5);
    let ray = |_| (any_vector(&mut random) * HALF_SIDE, any_vector(&mut random).normalize());
    let rays: Vec<_> = (0..RAYS).map(ray).collect();
    let peers: Vec<_> = trees.iter().map(|&(name, how)| (name, Parry::new(plan, how))).collect();
    let (mut ours, mut theirs) = (vec![None; RAYS], vec![None; RAYS]);
    let mut most_unlike = 0;

    contest.rounds(1, 11, |contest| {
        contest.ours(|| {
            for (found, &(origin, direction)) in ours.iter_mut().zip(&rays) {
                let hit = scene.cast_ray(origin, direction, REACH, &Filter::ALL);
                *found = hit.map(|hit| (hit.owner, hit.distance, hit.normal));
            }
        });
        for (tree, parry) in &peers {
            for (way, normal_last) in [("normals on the way", false), ("normal last", true)] {
                contest.peer("parry3d", &format!("{tree}, {way}"), || {
                    for (found, &(origin, direction)) in theirs.iter_mut().zip(&rays) {
                        let hit =
                            parry.cast(&Ray::new(vector(origin), vector(direction)), normal_last);
                        *found = hit.map(|(at, far, normal)| (owners[at], far, point(normal)));
                    }
                });
                let unlike = ours.iter().zip(&theirs).filter(|(a, b)| !alike(**a, **b)).count();
                most_unlike = most_unlike.max(unlike);
            }
        }
    });

    let hits = ours.iter().flatten().count();
    println!("{hits} of {RAYS} rays hit; the sides differ on {most_unlike}");
    // Rounding decides whether a ray that grazes a shape hits it.
    assert!(most_unlike <= RAYS / 2000, "the sides' rays hit different shapes");
}

fn alike(ours: Found, theirs: Found) -> bool {
    match (ours, theirs) {
        // A ray that starts inside two shapes may name either, and has no normal to speak of.
        (Some((_, 0.0, _)), Some((_, 0.0, _))) | (None, None) => true,
        (Some(a), Some(b)) => a.0 == b.0 && (a.1 - b.1).abs() < 0.005 && a.2.dot(b.2) > 0.98,
        _ => false,
    }
}

struct Parry {
    bvh: Bvh,
    shapes: Vec<(Pose, SharedShape)>,
}

impl Parry {
    fn new(plan: &Plan, strategy: BvhBuildStrategy) -> Self {
        let shapes = Vec::from_iter(plan.fixed.iter().map(|each| (pose(each), shape(each.form))));
        let boxes = Vec::from_iter(shapes.iter().map(|(pose, shape)| shape.compute_aabb(pose)));
        Self { bvh: Bvh::from_leaves(strategy, &boxes), shapes }
    }

    fn cast(&self, ray: &Ray, normal_last: bool) -> Option<(usize, f32, Vector)> {
        let normal = Cell::new(Vector::ZERO);
        let in_full = |index: u32, reach: f32| {
            let (pose, shape) = &self.shapes[index as usize];
            let hit = shape.cast_ray_and_get_normal(pose, ray, reach, true)?;
            (hit.time_of_impact < reach).then(|| normal.set(hit.normal))?;
            Some(hit.time_of_impact)
        };
        let distance_only = |index: u32, reach: f32| {
            let (pose, shape) = &self.shapes[index as usize];
            shape.cast_ray(pose, ray, reach, true)
        };
        let (index, distance) = match normal_last {
            true => self
                .bvh
                .cast_ray(ray, REACH, distance_only)
                .inspect(|hit| _ = in_full(hit.0, REACH)),
            false => self.bvh.cast_ray(ray, REACH, in_full),
        }?;
        Some((index as usize, distance, normal.get()))
    }
}
