//! A navmesh as state: shared by copies, hashed once, and saved as its polygons.

use std::sync::Arc;

use glam::Vec3;
use linefill_ai::NavMesh;
use linefill_ecs::Reflect;
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};

#[derive(Clone, Debug)]
pub(super) struct Ground {
    pub mesh: Arc<NavMesh>,
    /// The hash of the mesh.
    pub fingerprint: u64,
    /// The bits of the sizes of the latest bake, whether or not it worked.
    pub baked_for: Option<[u32; 4]>,
}

#[derive(Reflect, Default)]
struct Saved {
    vertices: Vec<Vec3>,
    polygons: Vec<Vec<u32>>,
    baked_for: Option<[u32; 4]>,
}

impl Saved {
    fn of(mesh: &NavMesh, baked_for: Option<[u32; 4]>) -> Self {
        let polygons = mesh.polygons().map(Iterator::collect).collect();
        Self { vertices: mesh.vertices().into(), polygons, baked_for }
    }
}

impl Ground {
    pub fn new(mesh: NavMesh, baked_for: Option<[u32; 4]>) -> Self {
        let mut hasher = StateHasher::new();
        Saved::of(&mesh, None).hash_state(&mut hasher);
        Self { mesh: Arc::new(mesh), fingerprint: hasher.finish(), baked_for }
    }
}

impl Default for Ground {
    fn default() -> Self {
        Self::new(NavMesh::default(), None)
    }
}

impl Reflect for Ground {
    const NAME: &'static str = "Ground";

    fn shape() -> Shape {
        Saved::shape()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        (self.fingerprint, self.baked_for).hash_state(hasher);
    }

    fn to_value(&self) -> Value {
        Saved::of(&self.mesh, self.baked_for).to_value()
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        let Saved { vertices, polygons, baked_for } = Saved::from_value(value, references)?;
        let mesh = NavMesh::from_polygons(&vertices, polygons);
        Ok(Self::new(mesh.map_err(|error| ReflectError::new(error.to_string()))?, baked_for))
    }

    fn duplicate(&self) -> Self {
        self.clone()
    }
}
