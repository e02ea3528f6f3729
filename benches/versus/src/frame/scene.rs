//! The peer's world: copied from the demo's, and held to it after every tick.

use bevy_ecs::prelude::*;
use linefill::glam::camera::rh::proj::directx;
use linefill::glam::{Mat4, Quat, Vec2, Vec3};
use linefill::{App, prelude as ours};

use super::characters::Crowd;
use super::sprites::Upload;

#[derive(Component, Clone, Copy)]
pub struct Position(pub Vec2);
#[derive(Component)]
pub struct Previous(pub Vec2);
#[derive(Component, Clone, Copy)]
pub struct Velocity(pub Vec2);
#[derive(Component, Clone, Copy)]
pub struct Angle(pub f32);
#[derive(Component)]
pub struct Band(pub f32);

#[derive(Component, Clone, Copy)]
pub struct Body {
    pub radius: f32,
    pub inverse_mass: f32,
}

/// The radius that holds a sprite.
#[derive(Component)]
pub struct Reach(pub f32);

/// A sprite's words as the shader reads them.
#[derive(Component, Clone, Copy)]
pub struct Look {
    pub size: u32,
    pub tint: u32,
    pub image: u32,
    pub order: u32,
}

#[derive(Component)]
pub struct Walker {
    pub speed: f32,
    pub turn: f32,
    pub animator: ours::Animator,
    pub instance: ours::ModelInstance,
}

/// The same entity in our world.
#[derive(Component)]
pub struct Twin(pub ours::Entity);

#[derive(Resource)]
pub struct Pond {
    pub radius: f32,
    pub step: f32,
    pub restitution: f32,
    /// Unit planes through the picture's edges, facing inwards.
    pub sight: [linefill::glam::Vec4; 4],
}

impl Look {
    #[inline(always)]
    pub fn new(sprite: ours::Sprite, key: u32) -> Self {
        let [size, tint, look]: [u32; 3] = bytemuck::cast(*sprite);
        Self { size, tint, image: look & 0xffff, order: look & 0xff80_0000 | key }
    }
}

pub fn copy_of(app: &mut App) -> World {
    let (mut world, camera) = (World::new(), *app.view_world().resource::<ours::Camera>());
    let source = &*app.world();
    let mut bodies = linefill::ecs::QueryState::<(ours::Entity, &ours::DiscBody)>::new();
    for (entity, body) in bodies.read(source) {
        // The demo's own components are private, but reflection shows them.
        let private = |name, field: Option<&str>| {
            let (_, value) = source.values(entity).find(|(info, _)| info.name() == name)?;
            let value = field.map_or(Some(&value), |field| value.get(field))?;
            <f32 as ours::Reflect>::from_value(value, &mut ()).ok()
        };
        let (position, velocity, angle) = motion(source, entity);
        let body = Body { radius: body.radius, inverse_mass: body.inverse_mass };
        let shared = (Twin(entity), position, Previous(position.0), velocity, angle, body);
        if let Some(band) = private("Band", None) {
            let sprite = source.get::<ours::Sprite>(entity).expect("a creature");
            let reach = Reach(sprite.size().max_element() * std::f32::consts::FRAC_1_SQRT_2);
            world.spawn((shared, Band(band), reach, Look::new(sprite, entity.index())));
            continue;
        }
        let [speed, turn] =
            ["speed", "turn"].map(|field| private("Walker", Some(field)).expect("a walker"));
        let animator = *source.get::<ours::Animator>(entity).expect("a walker");
        let instance = *source.get::<ours::ModelInstance>(entity).expect("a walker");
        world.spawn((shared, Walker { speed, turn, animator, instance }));
    }

    let turn = Quat::from_rotation_x(camera.pitch) * Quat::from_rotation_y(-camera.yaw);
    let to_clip = directx::perspective(camera.field_of_view, 16.0 / 9.0, 1.0, 1000.0)
        * Mat4::from_rotation_translation(turn, Vec3::NEG_Z * camera.distance)
        * Mat4::from_translation(-camera.focus);
    let [x, y, w] = [0, 1, 3].map(|row| to_clip.row(row));
    let creatures = world.query::<&Band>().iter(&world).len();
    world.insert_resource(Pond {
        radius: (creatures as f32 * 0.13 / std::f32::consts::PI).sqrt(),
        step: source.resource::<ours::Time>().step,
        restitution: source.resource::<ours::CollisionRules>().restitution,
        sight: [w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length()),
    });
    world.insert_resource(Upload::default());
    world.insert_resource(Crowd::load());
    world
}

fn motion(source: &ours::World, entity: ours::Entity) -> (Position, Velocity, Angle) {
    (
        Position(source.get::<ours::Position2>(entity).expect("a body").0),
        Velocity(source.get::<ours::Velocity2>(entity).expect("a body").0),
        Angle(source.get::<ours::Angle>(entity).expect("a body").0),
    )
}

/// Rounding decides whether two bodies that only just touch bounce, so a very few may differ.
pub fn check_and_align(world: &mut World, source: &ours::World) {
    let (mut query, mut differing) =
        (world.query::<(&Twin, &mut Position, &mut Velocity, &mut Angle)>(), 0);
    for (twin, mut position, mut velocity, mut angle) in query.iter_mut(world) {
        let expected = motion(source, twin.0);
        let same = position.0.abs_diff_eq(expected.0.0, 1e-4)
            && velocity.0.abs_diff_eq(expected.1.0, 1e-2)
            && Vec2::from_angle(angle.0).abs_diff_eq(Vec2::from_angle(expected.2.0), 1e-3);
        differing += usize::from(!same);
        (*position, *velocity, *angle) = expected;
    }
    assert!(differing < source.len() / 1000, "{differing} bodies differ");
}
