//! Agents that walk real characters over the mesh of a world's colliders.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use linefill_ecs::Entity;
use linefill_ecs::reflect::References;
use linefill_sim::*;

struct Yard(Simulation);

fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

impl Yard {
    /// A floor of 24 by 24 about the origin.
    fn new() -> Self {
        let mut yard = Self(Simulation::new());
        yard.block([-12.0, -1.0, -12.0], [12.0, 0.0, 12.0]);
        yard
    }

    /// With a wall along x = 0, which has a doorway at z = 0.
    fn with_doorway(width: f32) -> Self {
        let mut yard = Self::new();
        yard.block([-0.1, 0.0, -12.0], [0.1, 2.5, -width / 2.0]);
        yard.block([-0.1, 0.0, width / 2.0], [0.1, 2.5, 12.0]);
        yard
    }

    fn block(&mut self, low: [f32; 3], high: [f32; 3]) -> Entity {
        let [low, high] = [low, high].map(Vec3::from);
        let shape = Colliders3::from(Shape3::Box { size: high - low });
        self.0.world.spawn((shape, Position3(low.midpoint(high))))
    }

    fn send(&mut self, from: Vec3, to: Vec3) -> Entity {
        let mut agent = NavAgent::default();
        agent.goal = Some(to);
        self.0.world.spawn((agent, Character3::default(), Position3(from + Vec3::Y * 0.92)))
    }

    fn agent(&mut self, entity: Entity) -> &mut NavAgent {
        self.0.world.get_mut::<NavAgent>(entity).unwrap()
    }

    fn feet(&self, entity: Entity) -> Vec3 {
        self.0.world.get::<Position3>(entity).unwrap().0 - Vec3::Y * 0.9
    }

    fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.0.tick(&[]));
    }

    fn route(&self, from: Vec3, to: Vec3) -> Route {
        self.0.world.resource::<Navigation>().route(from, to, &mut Vec::new())
    }

    /// Sends everyone at once. Returns the seconds until all arrived, and the nearest that two came.
    fn race(&mut self, errands: &[[Vec3; 2]]) -> (f32, f32) {
        let all = Vec::from_iter(errands.iter().map(|&[from, to]| self.send(from, to)));
        let mut nearest = f32::INFINITY;
        for tick in 1..60 * 60 {
            self.run(1);
            let feet = Vec::from_iter(all.iter().map(|&one| self.feet(one)));
            for (at, one) in feet.iter().enumerate() {
                nearest = feet[..at].iter().map(|it| it.distance(*one)).fold(nearest, f32::min);
            }
            if feet.iter().zip(errands).all(|(feet, [_, to])| feet.distance(*to) < 0.1) {
                return (tick as f32 / 60.0, nearest);
            }
        }
        panic!("stuck at {:?}", Vec::from_iter(all.iter().map(|&one| self.feet(one))));
    }
}

#[test]
fn an_agent_takes_the_doorway_at_its_speed_and_stops_at_its_goal() {
    let mut yard = Yard::with_doorway(1.3);
    let walker = yard.send(at(-6.0, 8.5), at(6.0, 8.5));
    assert_eq!(yard.agent(walker).remaining(), f32::INFINITY);
    yard.run(1);
    let length = yard.agent(walker).remaining();
    assert!((20.0..21.0).contains(&length), "{length}");
    yard.run(120);
    assert!((yard.agent(walker).remaining() - (length - 6.0)).abs() < 0.2);
    assert!((yard.agent(walker).velocity().length() - 3.0).abs() < 1e-3);
    yard.run(320);
    assert!(yard.feet(walker).distance(at(6.0, 8.5)) < 0.05, "{}", yard.feet(walker));
    assert_eq!(
        (yard.agent(walker).velocity(), yard.agent(walker).is_blocked()),
        (Vec3::ZERO, false)
    );

    yard.agent(walker).goal = Some(at(9.0, 0.0));
    assert!(yard.agent(walker).remaining() > 9.0, "a new goal has not been reached");
    yard.run(30);
    yard.agent(walker).goal = None;
    yard.run(10);
    let stopped = yard.feet(walker);
    yard.run(10);
    assert_eq!((yard.feet(walker), yard.agent(walker).remaining()), (stopped, 0.0));
}

#[test]
fn an_agent_climbs_a_ramp_to_the_spot_above_its_start() {
    let mut yard = Yard::new();
    yard.block([-12.0, 2.8, -12.0], [12.0, 3.0, 0.0]);
    let slope = Quat::from_rotation_arc(Vec3::Z, Vec3::new(0.0, -3.0, 5.0).normalize());
    let ramp = Colliders3::from(Shape3::Box { size: Vec3::new(2.0, 0.2, 34f32.sqrt()) });
    let centre = Vec3::new(6.0, 1.5, 2.5) - slope * Vec3::Y * 0.1;
    yard.0.world.spawn((ramp, Position3(centre), Rotation(slope)));
    let (below, above) = (at(-3.0, -5.0), at(-3.0, -5.0) + Vec3::Y * 3.0);
    let (seconds, _) = yard.race(&[[below, above], [above + Vec3::X, below + Vec3::X]]);
    assert!((8.0..13.0).contains(&seconds), "{seconds}");
}

#[test]
fn agents_cross_a_circle_without_meeting() {
    let errand = |n: u8| {
        [8.0, -8.0]
            .map(|radius| Vec2::from_angle(f32::from(n) * std::f32::consts::FRAC_PI_8) * radius)
    };
    for count in [2, 16] {
        let errands = (0..count).map(|n| errand(n * (16 / count)).map(|end| at(end.x, end.y)));
        let (seconds, nearest) = Yard::new().race(&Vec::from_iter(errands));
        // Their capsules would stop them at 0.8.
        let (most, least) = if count == 2 { (6.0, 0.85) } else { (14.0, 0.79) };
        assert!(seconds < most && nearest > least, "{count}: {seconds} s, {nearest} m");
    }
}

#[test]
fn two_crowds_get_through_one_narrow_doorway() {
    for count in 2..=8 {
        let errand = |n: u8| {
            let (side, z) = (f32::from(n % 2) * 2.0 - 1.0, f32::from(n / 2) * 1.5 - 1.5);
            [at(side * 4.0, z), at(side * -7.0, z * 1.5)]
        };
        let (seconds, _) = Yard::with_doorway(1.3).race(&Vec::from_iter((0..count).map(errand)));
        assert!(seconds < 4.0 + 2.5 * f32::from(count), "{count}: {seconds} s");
    }
}

#[test]
fn a_chaser_follows_a_moving_goal_and_stops_short_of_whoever_is_there() {
    let mut yard = Yard::with_doorway(1.3);
    let quarry = yard.send(at(-3.0, 3.0), at(8.0, -8.0));
    let chaser = yard.send(at(-9.0, 9.0), Vec3::ZERO);
    for _ in 0..600 {
        yard.agent(chaser).goal = Some(yard.feet(quarry) + Vec3::Y * 0.9);
        yard.run(1);
    }
    assert!(yard.feet(quarry).distance(at(8.0, -8.0)) < 0.05);
    let gap = yard.feet(quarry).distance(yard.feet(chaser));
    assert!((0.8..1.0).contains(&gap) && yard.agent(chaser).velocity() == Vec3::ZERO, "{gap}");
}

#[test]
fn an_agent_is_blocked_by_an_island_at_once_and_by_a_shut_door_until_it_opens() {
    let mut yard = Yard::with_doorway(1.3);
    yard.block([20.0, -1.0, -3.0], [26.0, 0.0, 3.0]);
    let door = yard.block([-0.05, 0.0, -0.65], [0.05, 2.0, 0.65]);
    yard.0.world.insert(door, RigidBody::new(BodyKind::Kinematic));
    let stranded =
        [at(23.0, 0.0), Vec3::NAN].map(|goal| yard.send(at(5.0, goal.x.min(9.0) - 4.0), goal));
    let walker = yard.send(at(-2.0, 0.0), at(3.0, 0.0));
    yard.run(1);
    assert_eq!(
        [stranded[0], stranded[1], walker].map(|it| yard.agent(it).is_blocked()),
        [true, true, false]
    );
    yard.run(120);
    assert!(yard.agent(walker).is_blocked());
    yard.0.world.despawn(door);
    yard.run(120);
    assert!(!yard.agent(walker).is_blocked() && yard.agent(walker).remaining() < 0.05);
}

#[test]
fn ends_snap_to_the_mesh_and_one_that_is_off_it_gives_a_straight_line() {
    let mut yard = Yard::with_doorway(1.3);
    yard.run(1);
    assert_eq!(
        yard.0.world.resource::<Navigation>().mesh().polygons().len(),
        0,
        "no agent, no bake"
    );
    assert_eq!(yard.route(at(-3.0, 9.0), at(3.0, 9.0)), Route::Straight(6.0));
    yard.0.world.resource_mut::<Navigation>().rebake();
    yard.run(1);
    assert!(matches!(yard.route(at(-3.0, 9.0), at(3.0, 9.0)), Route::Found(18.0..20.0)));
    let nearest = |point| yard.0.world.resource::<Navigation>().nearest(point);
    assert_eq!(nearest(Vec3::new(3.0, 1.7, 9.0)), Some(at(3.0, 9.0)));
    assert!((0.45..0.65).contains(&nearest(at(0.15, 9.0)).unwrap().x));
    assert_eq!([at(14.0, 0.0), Vec3::new(5.0, 9.0, 0.0), Vec3::NAN].map(nearest), [None; 3]);
    assert_eq!(yard.route(at(-3.0, 9.0), at(17.0, 9.0)), Route::Straight(20.0));

    let walker = yard.send(at(3.0, 3.0), Vec3::new(7.0, 20.0, 3.0));
    yard.run(120);
    assert!(yard.feet(walker).xz().distance(Vec2::new(7.0, 3.0)) < 0.05);
}

#[test]
fn only_solid_colliders_that_stay_put_are_baked() {
    let is_in_the_way = |shape: Shape3, change: &dyn Fn(&mut Yard, Entity)| {
        let mut yard = Yard::new();
        let body = yard.0.world.spawn((Colliders3::from(shape), Position3(Vec3::Y)));
        change(&mut yard, body);
        Navigation::bake(&mut yard.0.world).unwrap();
        yard.route(at(-4.0, 0.0), at(4.0, 0.0)) != Route::Found(8.0)
    };
    let vertices = vec![Vec3::new(0.0, -1.0, -2.0), Vec3::new(0.0, -1.0, 2.0), Vec3::Y];
    let ball = Shape3::Sphere { radius: 0.5 };
    let pole = Shape3::Capsule { radius: 0.05, half_length: 2.0 };
    for shape in
        [ball.clone(), pole, Shape3::Mesh { vertices, triangles: vec![[0, 1, 2], [0, 1, 9]] }]
    {
        assert!(is_in_the_way(shape, &|_, _| {}));
    }
    let changes: [&dyn Fn(&mut Yard, Entity); 4] = [
        &|yard, body| yard.0.world.get_mut::<Colliders3>(body).unwrap().0[0].trigger = true,
        &|yard, body| _ = yard.0.world.insert(body, RigidBody::default()),
        &|yard, body| _ = yard.0.world.set_enabled(body, false),
        &|yard, body| {
            let cart =
                yard.0.world.spawn((RigidBody::new(BodyKind::Kinematic), Position3(Vec3::Y)));
            yard.0.world.insert(body, Offset3::default());
            yard.0.world.set_parent(body, cart).unwrap();
        },
    ];
    assert_eq!(changes.map(|change| is_in_the_way(ball.clone(), change)), [false; 4]);
}

#[test]
fn a_new_size_is_baked_and_a_wrong_one_is_refused_once() {
    let mut yard = Yard::with_doorway(1.3);
    let walker = yard.send(at(-9.0, 0.0), at(3.0, 0.0));
    yard.run(1);
    yard.0.world.resource_mut::<Navigation>().radius = 0.8;
    yard.run(1);
    assert!(yard.agent(walker).is_blocked());
    yard.0.world.resource_mut::<Navigation>().radius = f32::NAN;
    let refusals = [1, 3].map(|ticks| {
        yard.run(ticks);
        String::from_iter(yard.0.world.events::<Refused>().map(Refused::to_string))
    });
    assert_eq!(refusals, ["the navmesh: radius: expected a number from 0 to 100, found NaN", ""]);
}

#[test]
fn a_crowd_repeats_on_any_threads_and_from_a_snapshot_or_a_save() {
    struct SameIds;
    impl References for SameIds {}
    let mut yard = Yard::with_doorway(3.0);
    for n in 0..150u8 {
        let from = at(-11.0 + f32::from(n / 15), -7.0 + f32::from(n % 15));
        yard.send(from, -from);
    }
    yard.run(20);
    // The mesh is now out of date, and must stay so in each copy.
    yard.block([3.0, 0.0, -4.0], [4.0, 2.0, 4.0]);
    let saved = serde_json::to_string(&yard.0.world.save().unwrap()).unwrap();
    let (mut restored, mut loaded) = (Yard::new(), Yard::new());
    restored.0.world.restore(&yard.0.world.snapshot());
    loaded.0.load(&serde_json::from_str(&saved).unwrap(), &mut SameIds).unwrap();
    let ends = [(yard, 1), (restored, 2), (loaded, 3)].map(|(mut yard, threads)| {
        let route = yard.route(at(-5.0, 5.0), at(9.0, 0.0));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| yard.run(60));
        (route, yard.0.world.hash())
    });
    assert!(matches!(ends[0].0, Route::Found(_)));
    assert_eq!(ends, [ends[0]; 3]);
}
