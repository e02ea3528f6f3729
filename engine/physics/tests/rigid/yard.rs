//! A scene with its rules, which keeps every event and gives each body the next owner.

use glam::{Quat, Vec3};
use linefill_base::{StateHasher, Tier};
use linefill_physics::{
    BodyId, BodyKind, BodySettings, Collider, ContactPoint, Impact, Material, Motion, Pose, Rules,
    Scene, Shape,
};

pub const STEP: f32 = 1.0 / 60.0;
pub const GRAVITY: f32 = 9.81;
/// A metre across, like `BALL`. It weighs a kilogram in both dimensions.
pub const CUBE: Shape = Shape::Box { half: Vec3::splat(0.5) };
pub const BALL: Shape = Shape::Ball { radius: 0.5 };
/// A floor whose top is half a metre above its centre.
pub const SLAB: Shape = Shape::Box { half: Vec3::new(100.0, 0.5, 100.0) };

pub fn xy(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 0.0)
}

pub fn turned(position: Vec3, angle: f32) -> Pose {
    Pose { position, rotation: Quat::from_rotation_z(angle) }
}

pub fn surfaced(shape: Shape, friction: f32, restitution: f32) -> Collider {
    let material = Material { friction, restitution, ..Material::default() };
    Collider { material, ..Collider::new(shape) }
}

pub fn dynamic() -> BodySettings {
    BodySettings::new(BodyKind::Dynamic)
}

pub trait Apart {
    fn apart(self, other: Self) -> f32;
}

impl Apart for f32 {
    fn apart(self, other: Self) -> f32 {
        (self - other).abs()
    }
}

impl Apart for Vec3 {
    fn apart(self, other: Self) -> f32 {
        self.distance(other)
    }
}

#[derive(Default)]
pub struct Yard<const D: usize> {
    pub scene: Scene<D>,
    pub rules: Rules,
    /// Owners, whether it is a trigger's, and whether it began.
    pub touches: Vec<([u64; 2], bool, bool)>,
    pub impacts: Vec<Impact>,
    added: u64,
}

impl<const D: usize> Yard<D> {
    pub fn weightless() -> Self {
        Self { rules: Rules { gravity: Vec3::ZERO, ..Rules::default() }, ..Self::default() }
    }

    /// The floor's top is at 0, and its owner is 0.
    pub fn with_floor() -> Self {
        let mut yard = Self::default();
        yard.fix(xy(0.0, -0.5), SLAB);
        yard
    }

    pub fn build(&mut self, settings: BodySettings, pose: Pose, parts: &[Collider]) -> BodyId {
        self.added += 1;
        self.scene.add(self.added - 1, settings, pose, parts).expect("a sound body")
    }

    pub fn place(&mut self, kind: BodyKind, at: Vec3, collider: Collider) -> BodyId {
        self.build(BodySettings::new(kind), Pose::at(at), &[collider])
    }

    pub fn fix(&mut self, at: Vec3, shape: Shape) -> BodyId {
        self.place(BodyKind::Static, at, Collider::new(shape))
    }

    pub fn loose(&mut self, at: Vec3, shape: Shape) -> BodyId {
        self.place(BodyKind::Dynamic, at, Collider::new(shape))
    }

    pub fn throw(&mut self, body: BodyId, linear: Vec3) {
        self.scene.set_motion(body, Motion { linear, spin: Vec3::ZERO }).expect("a finite speed");
    }

    pub fn step(&mut self) {
        self.scene.step(Tier::best(), &self.rules, STEP);
        let touches = self.scene.touches().iter();
        self.touches.extend(touches.map(|touch| (touch.owners, touch.trigger, touch.began)));
        self.impacts.extend_from_slice(self.scene.impacts());
    }

    pub fn run(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.step());
    }

    /// Takes that many steps, and what `look` sees after each.
    pub fn watch<T>(&mut self, steps: usize, look: impl Fn(&Self) -> T) -> Vec<T> {
        let after_a_step = |_| {
            self.step();
            look(self)
        };
        (0..steps).map(after_a_step).collect()
    }

    pub fn position(&self, body: BodyId) -> Vec3 {
        self.scene.pose(body).position
    }

    pub fn velocity(&self, body: BodyId) -> Vec3 {
        self.scene.motion(body).linear
    }

    pub fn spin(&self, body: BodyId) -> Vec3 {
        self.scene.motion(body).spin
    }

    /// For each event between the two so far, whether it was a beginning.
    pub fn history(&self, owners: [u64; 2]) -> Vec<bool> {
        let theirs = |pair: [u64; 2]| pair == owners || pair == [owners[1], owners[0]];
        self.touches.iter().filter(|touch| theirs(touch.0)).map(|touch| touch.2).collect()
    }

    /// The contacts of the bodies as they stand, from a step too short to move them.
    pub fn contacts_now(&mut self) -> Vec<ContactPoint> {
        self.scene.step(Tier::best(), &self.rules, 1e-4);
        self.contacts()
    }

    pub fn contacts(&self) -> Vec<ContactPoint> {
        let mut points = Vec::new();
        self.scene.contacts(|point| points.push(point));
        points
    }
}

pub fn hash_of<const D: usize>(scene: &Scene<D>) -> u64 {
    let mut hasher = StateHasher::new();
    scene.hash_state(&mut hasher);
    hasher.finish()
}
