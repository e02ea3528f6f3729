//! Shows the navmesh. A level's is baked on another thread after each edit, as the game would bake it.

use std::thread::JoinHandle;

use linefill::ai::NavMesh;
use linefill::prelude::*;

use super::marks::Marks;
use crate::work::Work;

const MOST_POLYGONS: usize = 3000;
const SHADES: [[u8; 4]; 3] = [[40, 150, 170, 255], [52, 172, 180, 255], [34, 130, 164, 255]];
/// How far it is drawn above the ground, and the gap that shows each polygon's edges.
const LIFT: f32 = 0.06;
const GAP: f32 = 0.03;

#[derive(Default)]
pub struct Baker {
    pub mesh: NavMesh,
    /// Of the document that the latest bake began with.
    revision: Option<u64>,
    baking: Option<JoinHandle<Result<NavMesh, String>>>,
}

impl Baker {
    /// Returns whether the mesh is still to come.
    pub fn update(&mut self, work: &mut Work) -> bool {
        if let Some(Ok(baked)) = self.baking.take_if(|it| it.is_finished()).map(JoinHandle::join) {
            self.mesh = baked
                .map_err(|error| work.complain(format!("The navmesh: {error}")))
                .unwrap_or_default();
        }
        let revision = Some(work.document.revision);
        if self.baking.is_none() && self.revision != revision && !work.document.is_changing() {
            let (snapshot, mut world) = (work.scene.world().snapshot(), World::new());
            let bake = move || {
                world.restore(&snapshot);
                Navigation::bake(&mut world).map_err(|error| error.to_string())?;
                Ok(world.resource::<Navigation>().mesh().clone())
            };
            (self.revision, self.baking) = (revision, std::thread::Builder::new().spawn(bake).ok());
        }
        self.baking.is_some() || self.revision != revision
    }
}

pub fn show(mesh: &NavMesh, focus: Vec3, marks: &mut Marks) {
    let polygons =
        mesh.polygons().map(|it| Vec::from_iter(it.map(|at| mesh.vertices()[at as usize])));
    let mut polygons = Vec::from_iter(polygons.enumerate());
    if polygons.len() > MOST_POLYGONS {
        polygons.select_nth_unstable_by_key(MOST_POLYGONS, |it| {
            it.1[0].distance_squared(focus).to_bits()
        });
    }
    let mut shades = SHADES.map(|color| (Vec::new(), color));
    for (number, mut corners) in polygons.into_iter().take(MOST_POLYGONS) {
        let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
        corners.iter_mut().for_each(|it| *it = it.move_towards(middle, GAP) + Vec3::Y * LIFT);
        shades[number % SHADES.len()]
            .0
            .extend(corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]]));
    }
    marks.solids.extend(shades);
}
