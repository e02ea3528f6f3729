//! Moves one character through one tick, in either dimension, without changing the scene.
//!
//! It is carried by its ground, pushed out of whatever has moved into it, steered, and swept. While it
//! stands on something its velocity is measured against that, so a ride adds no error to a walk.

mod character;
mod feel;
mod hook;
mod obstacles;
mod slide;

use std::cell::RefCell;

use glam::Vec3;
use linefill_base::{maths, probe};

use crate::geometry::{Bounds, flattened};
use crate::refusal::{FURTHEST, bounded};
use crate::scene::{Spot, TOP_SPEED};
use crate::{BodyId, Filter, Refusal, Scene};
pub use character::{Character, Controls, Gait, Hold, Posed, Shove, Surroundings};
use feel::{Brush, Feeler, SKIN};
use obstacles::{Obstacle, Scenery, Stage};
use slide::Slide;

thread_local! {
    static OBSTACLES: RefCell<Vec<Obstacle>> = const { RefCell::new(Vec::new()) };
}

/// A body is weighed down by no more than this many times its own mass, or it would sink into the floor.
const HEAVIEST_LOAD: f32 = 10.0;

struct Mover<'a> {
    scenery: &'a dyn Scenery,
    stage: Stage<'a>,
    filter: Filter<'a>,
    gravity: Vec3,
    gait: &'a Gait,
    controls: Controls,
    character: Character,
    shoves: &'a mut Vec<Shove>,
}

impl<const D: usize> Scene<D> {
    /// Moves a character through the tick that the scene has just been stepped through, or that
    /// `around` poses. It passes through bodies of its own `owner`.
    ///
    /// What it does to dynamic bodies is added to `shoves`, for [`shove`](Self::shove).
    /// If its gait or the rules fail their checks, or its position is no number, it stays as it is.
    pub fn move_character(
        &self,
        owner: u64,
        gait: &Gait,
        character: &mut Character,
        controls: &Controls,
        around: &Surroundings,
        shoves: &mut Vec<Shove>,
    ) {
        let _zone = probe::zone("Scene::move_character");
        let (Surroundings { rules, step, posed }, flat) = (*around, D == 2);
        if gait
            .check()
            .and(rules.check(step))
            .and(bounded("", character.position, FURTHEST))
            .is_err()
        {
            return;
        }
        let sane = |vector: Vec3, most: f32| {
            flattened(bounded("", vector, 1e15).unwrap_or(Vec3::ZERO), flat).clamp_length_max(most)
        };
        let mut mover = Mover {
            scenery: self,
            stage: Stage { bodies: &self.bodies, posed, step, flat },
            filter: Filter {
                layers: rules.layers.row(gait.layer),
                ignore: &[owner],
                triggers: false,
            },
            gravity: flattened(rules.gravity, flat),
            gait,
            controls: Controls {
                walk: sane(controls.walk, 1.0),
                aim: sane(controls.aim, 1.0).normalize_or_zero(),
                ..*controls
            },
            character: Character {
                position: flattened(character.position, flat),
                velocity: sane(character.velocity, TOP_SPEED),
                ground_velocity: sane(character.ground_velocity, TOP_SPEED),
                rope: character.rope.max(0.0),
                ..*character
            },
            shoves,
        };
        OBSTACLES.with_borrow_mut(|obstacles| mover.run(obstacles));
        *character = mover.character;
    }

    /// Puts what a character did to a body into effect.
    pub fn shove(&mut self, &Shove { body, force, at }: &Shove) -> Result<(), Refusal> {
        let centre = self.bodies.spots.get(body.0 as usize).map_or(at, |spot| spot.position);
        self.add_force(body, force, (at - centre).cross(force))
    }
}

impl<'a> Mover<'a> {
    fn run(&mut self, obstacles: &mut Vec<Obstacle>) {
        let (step, up) = (self.stage.step, -self.gravity.normalize_or_zero());
        self.work_hook(obstacles);
        let stood = self.character.ground;
        let ride =
            stood.and_then(|old| self.stage.follow(old).map(|new| (new, new.world - old.world)));
        let feeler = self.look_round(obstacles, up, ride.map_or(Vec3::ZERO, |ride| ride.1));

        let me = &mut self.character;
        if let Some((hold, carry)) = ride {
            let ground = hold.body.0 as usize;
            me.position = feeler.slide(me.position, carry, None, |body| body != ground).at;
            // Ground that was put somewhere else takes it along, but gives it no speed.
            me.ground_velocity = self.stage.velocity_at(ground, hold.world);
        }
        (me.position, me.crushed) = feeler.make_room(me.position);
        // A game may have thrown it upwards.
        let is_thrown = stood.is_some() && me.velocity.dot(up) > 1e-3;
        let mut ground = if is_thrown { None } else { self.find_ground(&feeler, stood.is_some()) };
        let is_relative = stood.is_some() || ground.is_some();

        let has_left =
            self.steer(&feeler, ground.is_some(), is_relative) | (self.pull().dot(up) > 0.0);
        ground = ground.filter(|_| !has_left);
        let me = &mut self.character;
        let slide = match ground {
            Some(ground) => feeler.walk(me.position, feeler.level(me.velocity) * step, ground),
            None => feeler.slide(me.position, me.velocity * step, None, |_| true),
        };
        me.position = slide.at;
        self.meet_walls(&feeler, &slide, is_relative);

        let has_floor = ground.is_some() || slide.has_landed;
        let mut found = self
            .find_ground(&feeler, is_relative && has_floor)
            .filter(|_| !has_left || slide.has_landed);
        if found.is_none()
            && has_floor
            && let Some(lower) = feeler.sink(slide.at, self.gait.snap + SKIN)
        {
            self.character.position = lower;
            found = self.find_ground(&feeler, is_relative);
        }
        self.stand(&feeler, found, is_relative);
    }

    /// Gathers all that it could meet in this tick.
    fn look_round<'b>(&self, obstacles: &'b mut Vec<Obstacle>, up: Vec3, carry: Vec3) -> Feeler<'b>
    where
        'a: 'b,
    {
        let (gait, me, step) = (self.gait, &self.character, self.stage.step);
        let tug = me.hook.map_or(0.0, |hook| (hook.world.distance(me.position) - me.rope).max(0.0));
        let speed = me.velocity.length()
            + me.ground_velocity.length()
            + gait.speed
            + gait.dash_speed
            + gait.jump_speed;
        let travel = (speed + self.gravity.length() * gait.gravity_scale * step) * step + tug;
        let reach =
            2.0 * (travel + gait.radius) + gait.half_length + gait.step_height.max(gait.snap);
        let bounds = Bounds::at(me.position).swept(carry).grown(reach);
        self.scenery.gather(bounds, &self.filter, self.stage.posed, obstacles);
        // A one-way tile is there only if the character was above it.
        obstacles.retain(|Obstacle { convex, body, .. }| {
            let (top, foot) =
                (convex.points[3], me.position - up * (gait.half_length + gait.radius));
            let risen = || self.stage.velocity_at(*body, foot).dot(top) * step;
            !convex.is_one_way()
                || top.dot(foot - convex.points[0]) + risen() >= convex.half().y - 2.0 * SKIN
        });
        Feeler {
            stage: self.stage,
            obstacles,
            radius: gait.radius,
            half_axis: if up == Vec3::ZERO { Vec3::Y } else { up } * gait.half_length,
            up,
            flattest_wall: maths::sin_cos(gait.slope_limit).1 - 1e-4,
            step_height: gait.step_height,
        }
    }

    /// Looks for ground. If it was not standing, only what it is not rising from counts, and it lands.
    fn find_ground(&mut self, feeler: &Feeler, was_standing: bool) -> Option<(Brush, Vec3)> {
        let (me, stage) = (&mut self.character, self.stage);
        let is_relative = me.ground.is_some();
        let velocity = if is_relative { me.velocity + me.ground_velocity } else { me.velocity };
        let against = |brush: &Brush| velocity - stage.velocity_at(brush.body, brush.point);
        let found = feeler
            .ground(me.position, |brush| was_standing || against(brush).dot(feeler.up) <= 1e-3)?;
        if !is_relative {
            me.ground_velocity = stage.velocity_at(found.0.body, found.0.point);
            me.velocity -= me.ground_velocity;
            me.ground = Some(stage.hold(found.0.body, found.0.point));
        }
        me.velocity = feeler.level(me.velocity);
        Some(found)
    }

    /// Turns the controls and gravity into velocity, and returns whether it jumped.
    fn steer(&mut self, feeler: &Feeler, is_grounded: bool, is_relative: bool) -> bool {
        let (gait, controls, me, step) =
            (self.gait, &self.controls, &mut self.character, self.stage.step);
        let (walk, was_dashing) = (feeler.level(controls.walk), me.dash_left > 0.0);
        // Less than half a tick counts as none, so that rounding adds no tick to a time.
        for timer in [&mut me.coyote, &mut me.jump_wish, &mut me.dash_left, &mut me.dash_wait] {
            *timer = if *timer > 1.5 * step { *timer - step } else { 0.0 };
        }
        let drift = if is_relative { Vec3::ZERO } else { feeler.level(me.ground_velocity) };
        let (mut level, mut rise) = (feeler.level(me.velocity) - drift, me.velocity.dot(feeler.up));
        let heading =
            [walk, feeler.level(controls.aim), level].into_iter().find_map(Vec3::try_normalize);
        if let Some(heading) =
            heading.filter(|_| controls.dash && me.dash_wait == 0.0 && gait.dash_time > 0.0)
        {
            (me.dash_left, me.dash_wait) = (gait.dash_time, gait.dash_cooldown);
            (level, rise) = (heading * gait.dash_speed, 0.0);
        } else if me.dash_left > 0.0 {
            // Nothing steers a dash.
        } else if was_dashing {
            level = level.clamp_length_max(gait.speed);
        } else if is_grounded || feeler.up == Vec3::ZERO {
            level = level.move_towards(walk * gait.speed, gait.acceleration * step);
        } else if me.hook.is_some() {
            // A swing is pumped, never braked, and only up to a walk's speed.
            let push = walk * (gait.air_acceleration * step / 2.0);
            level += if walk.dot(level + drift) < gait.speed { push } else { Vec3::ZERO };
        } else {
            level = level.move_towards(walk * gait.speed, gait.air_acceleration * step);
        }

        let fall = self.gravity.length() * gait.gravity_scale * step;
        let wants_jump = controls.jump || me.jump_wish > 0.0;
        let jumps = wants_jump && (is_grounded || me.coyote > 0.0) && feeler.up != Vec3::ZERO;
        if jumps {
            let lift = if is_relative { 0.0 } else { me.ground_velocity.dot(feeler.up).max(0.0) };
            // A velocity is the mean of its tick, so the height is the same at any tick rate.
            (rise, me.coyote, me.jump_wish) = (gait.jump_speed + lift + fall / 2.0, 0.0, 0.0);
        } else {
            me.jump_wish = if controls.jump { gait.jump_buffer + step } else { me.jump_wish };
            me.coyote = if is_grounded { gait.coyote_time + step } else { me.coyote };
        }
        if (jumps || !is_grounded) && me.dash_left == 0.0 {
            rise -= fall;
        }
        me.velocity = level + drift + feeler.up * rise;
        jumps
    }

    /// Pushes the dynamic ones, and loses the velocity that goes into any.
    fn meet_walls(&mut self, feeler: &Feeler, slide: &Slide, is_relative: bool) {
        let (me, stage, first) = (&mut self.character, self.stage, self.shoves.len());
        let (carried, mut follow) =
            (if is_relative { me.ground_velocity } else { Vec3::ZERO }, Vec3::ZERO);
        for wall in slide.walls().iter().filter(|wall| stage.is(wall.body, Spot::DYNAMIC)) {
            let (body, way) = (BodyId(wall.body as u32), -wall.normal);
            // Pushed from above its middle, a crate would roll over, and then up any wall.
            let above = feeler.up.dot(wall.point - stage.bodies.spots[wall.body].position);
            let at = wall.point - feeler.up * above.max(0.0);
            let (own, its) =
                (me.velocity.dot(way), (stage.velocity_at(wall.body, at) - carried).dot(way));
            if own > 0.0 && self.shoves[first..].iter().all(|shove| shove.body != body) {
                let give = stage.give(wall.body, at, way);
                let impulse = ((own - its) / give).clamp(0.0, self.gait.push_force * stage.step);
                self.shoves.push(Shove { body, force: way * (impulse / stage.step), at });
                // It keeps up with what it pushes.
                follow = way * (its + impulse * give).clamp(0.0, own);
            }
        }
        me.velocity = slide.allows(me.velocity) + follow;
        if slide.has_landed && me.velocity.dot(feeler.up) > 0.0 {
            me.velocity = feeler.level(me.velocity);
        }
        if !is_relative {
            me.ground_velocity = slide.allows(me.ground_velocity);
        }
    }

    /// Takes hold of the ground for the next tick, or leaves it with its velocity.
    fn stand(&mut self, feeler: &Feeler, found: Option<(Brush, Vec3)>, is_relative: bool) {
        let (me, stage) = (&mut self.character, self.stage);
        let Some((brush, normal)) = found else {
            me.velocity += if is_relative { me.ground_velocity } else { Vec3::ZERO };
            return (me.ground, me.ground_normal) = (None, Vec3::ZERO);
        };
        if feeler.is_floor(brush.normal) && (SKIN - brush.gap).abs() > 0.1 * SKIN {
            let rise = feeler.up * ((SKIN - brush.gap) / brush.normal.dot(feeler.up));
            me.position +=
                rise * feeler.sweep(me.position, rise, |_| true).map_or(1.0, |hit| hit.0);
        }
        (me.ground, me.ground_normal) =
            (Some(stage.hold(brush.body, feeler.foot(me.position))), normal);
        if stage.is(brush.body, Spot::DYNAMIC) {
            let mass =
                self.gait.mass.min(HEAVIEST_LOAD / stage.give(brush.body, brush.point, feeler.up));
            self.shoves.push(Shove {
                body: BodyId(brush.body as u32),
                force: self.gravity * mass,
                at: brush.point,
            });
        }
    }
}
