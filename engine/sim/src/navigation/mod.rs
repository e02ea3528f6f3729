//! Binds the navmesh and its walkers to a world.
//!
//! The mesh is state like any other: it is hashed, copied and saved. So it changes only when it is
//! baked, and a restored world has the very mesh that it had.

mod agent;
mod ground;
mod terrain;

use std::cell::RefCell;

use glam::Vec3;
use linefill_ai::{MeshPathfinder, NavMesh, NavMeshError, Place, Stature};
use linefill_ecs::{Entity, IntoSystem, Or, Phase, Query, Res, Resource, Schedule, With, World};

use crate::{Brain, Character3, Refused, Time};
pub use agent::NavAgent;
use ground::Ground;

/// After whatever spawns agents early in a tick, and before the rules ask the way.
const BAKING: Phase = Phase(Phase::UPDATE.0 - 100);
const STEERING: Phase = Phase(Phase::PHYSICS.0 - 10);

/// Those who need a mesh. A character with a brain plans before it first walks.
type Walkers = Or<(With<NavAgent>, (With<Brain>, With<Character3>))>;

thread_local! {
    /// Only buffers: an answer does not depend on which thread's is used.
    static FINDER: RefCell<MeshPathfinder> = RefCell::default();
}

/// The way between two points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Route {
    /// The shortest path over the mesh, of this length.
    Found(f32),
    /// An end is off the mesh, so it is the straight line, of this length.
    Straight(f32),
    /// Nothing joins the ends, or one is not finite.
    None,
}

/// The ground on which [`NavAgent`]s walk, baked from the static [`Colliders3`](crate::Colliders3) that
/// are not triggers.
///
/// It is baked when the world first has an agent, and again after a level is switched, one of these
/// sizes changes, or [`rebake`](Self::rebake) is called. Until then every route is straight.
#[derive(Resource, Clone, Debug)]
pub struct Navigation {
    /// How far the mesh keeps from walls and drops.
    pub radius: f32,
    /// The lowest ceiling that it passes under.
    pub height: f32,
    /// The highest ledge that it goes up or down.
    pub step_height: f32,
    /// The steepest ground that it covers, in radians.
    pub slope_limit: f32,
    /// How far from the mesh a point may be and count as on it. It may also be up to `height` above it.
    pub snap: f32,
    is_wanted: bool,
    ground: Ground,
}

impl Default for Navigation {
    fn default() -> Self {
        let Stature { radius, height, step_height, slope_limit, .. } = Stature::default();
        let (is_wanted, ground) = Default::default();
        Self { radius, height, step_height, slope_limit, snap: 1.25, is_wanted, ground }
    }
}

impl Navigation {
    /// Fills `corners` with the start, each turn and the goal. A path over the mesh starts and ends at the
    /// [nearest](Self::nearest) points of it. Many threads may ask at once.
    pub fn route(&self, from: Vec3, to: Vec3, corners: &mut Vec<Vec3>) -> Route {
        corners.clear();
        match (self.place(from), self.place(to), from.distance(to)) {
            (Some(from), Some(to), _) => FINDER
                .with_borrow_mut(|finder| finder.find(self.mesh(), from, to, corners))
                .map_or(Route::None, Route::Found),
            (.., length) if length.is_finite() => {
                corners.extend([from, to]);
                Route::Straight(length)
            }
            _ => Route::None,
        }
    }

    /// The nearest point of the mesh, if one is within [`snap`](Self::snap).
    pub fn nearest(&self, point: Vec3) -> Option<Vec3> {
        self.place(point).map(Place::point)
    }

    /// Has the mesh baked again before the next [`Phase::UPDATE`], with or without agents. Call it after
    /// adding, moving or removing static colliders.
    pub fn rebake(&mut self) {
        self.is_wanted = true;
    }

    /// Bakes a world's mesh now. After an error the mesh is empty.
    pub fn bake(world: &mut World) -> Result<(), NavMeshError> {
        let terrain = terrain::gather(world);
        let navigation = world.resource_mut::<Self>();
        navigation.set_mesh(NavMesh::default());
        NavMesh::bake(&terrain, &navigation.stature()).map(|mesh| navigation.set_mesh(mesh))
    }

    /// The polygons.
    pub fn mesh(&self) -> &NavMesh {
        &self.ground.mesh
    }

    /// Uses a mesh from elsewhere, until the next bake.
    pub fn set_mesh(&mut self, mesh: NavMesh) {
        (self.ground, self.is_wanted) = (Ground::new(mesh, Some(self.sizes())), false);
    }

    /// The sizes for which it bakes.
    pub fn stature(&self) -> Stature {
        let Self { radius, height, step_height, slope_limit, .. } = *self;
        let mut stature = Stature::new(radius, height);
        (stature.step_height, stature.slope_limit) = (step_height, slope_limit);
        stature
    }

    /// What a level says of it.
    pub(crate) fn unbaked(&self) -> Self {
        Self { is_wanted: false, ground: Ground::default(), ..*self }
    }

    /// As bits, so that a NaN is refused once and not in every tick.
    fn sizes(&self) -> [u32; 4] {
        [self.radius, self.height, self.step_height, self.slope_limit].map(f32::to_bits)
    }

    fn place(&self, point: Vec3) -> Option<Place> {
        self.mesh().nearest(point, self.snap.max(0.0), self.height.max(0.0))
    }
}

fn bake_navmesh(world: &mut World) {
    if let Err(error) = Navigation::bake(world) {
        let (tick, reason) = (world.resource::<Time>().tick, format!("the navmesh: {error}"));
        world.send_event(Refused { tick, entity: None, name: None, reason });
    }
}

/// Puts the mesh of a level that has just been switched to in place of the last one's.
pub(crate) fn enter_level(world: &mut World) {
    let Some(navigation) = world.get_resource_mut::<Navigation>() else { return };
    navigation.ground = Ground::default();
    if !world.query_filtered::<Entity, Walkers>().is_empty() {
        bake_navmesh(world);
    }
}

pub(crate) fn set_up(world: &mut World, schedule: &mut Schedule) {
    let is_due = |agents: Query<Entity, Walkers>, it: Res<Navigation>| {
        it.is_wanted || it.ground.baked_for.map_or(!agents.is_empty(), |sizes| sizes != it.sizes())
    };
    schedule.add(bake_navmesh.in_phase(BAKING).run_if(is_due));
    let has_agents = |agents: Query<Entity, With<NavAgent>>| !agents.is_empty();
    schedule.add(agent::steer_agents().in_phase(STEERING).run_if(has_agents));
    world.register::<NavAgent>();
}
