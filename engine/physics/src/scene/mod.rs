//! Rigid bodies in two or three dimensions, and the step that moves them.
//!
//! All that one step leaves for the next lies in plain arrays. Trees, islands and colours are worked
//! out from those, and never decide an order, so a copy or a save goes on with the same bits.

mod body;
mod bounce;
mod bytes;
mod contact;
mod continuous;
mod crowd;
mod edit;
mod fast;
mod inspect;
mod joint;
mod pair;
mod pairs;
mod pieces;
mod query;
mod search;
mod sleep;
mod touch;

use glam::Vec3;
use linefill_base::{Tier, probe};

use crate::geometry::flattened;
use crate::refusal::{bounded, within};
use crate::solver::Solver;
use crate::{Layer, LayerMatrix, Refusal};
pub(crate) use body::{Bodies, Body, NONE, Spot, TOP_SPEED};
pub use body::{BodyId, BodyKind, BodySettings, Motion};
pub use bounce::Impact;
pub(crate) use contact::Contact;
pub use inspect::{ContactPoint, Counts};
pub(crate) use joint::Tie;
pub use joint::{Joint, JointKind};
pub(crate) use pair::Role;
pub(crate) use pairs::Pairs;
pub use query::{Filter, Hit};
pub use touch::Touch;

/// Pieces this near have a contact, which lets them close the gap and no more.
pub(crate) const MARGIN: f32 = 0.02;

/// What holds for a whole scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// In metres a second squared.
    pub gravity: Vec3,
    /// How many parts a step is solved in, from 1 to 64. More make stacks and chains stiffer.
    pub substeps: u32,
    /// Which layers collide.
    pub layers: LayerMatrix,
    /// Whether bodies that have come to rest stop being worked on.
    pub sleep: bool,
    /// The least closing speed that is reported as an [`Impact`].
    pub impact_speed: f32,
}

impl Default for Rules {
    fn default() -> Self {
        let (gravity, layers) = (Vec3::new(0.0, -9.81, 0.0), LayerMatrix::ALL);
        Self { gravity, substeps: 4, layers, sleep: true, impact_speed: 1.0 }
    }
}

impl Rules {
    /// Whether [`Scene::step`] can follow these rules for `step` seconds.
    pub fn check(&self, step: f32) -> Result<(), Refusal> {
        bounded("gravity", self.gravity, 1e6)?;
        within("the number of substeps", self.substeps as f32, [1.0, 64.0])?;
        within("the impact speed", self.impact_speed, [0.0, f32::INFINITY])?;
        within("a step", step, [1e-5, 1.0]).map(drop)
    }
}

/// The rules as the last step had them, and how many steps there have been.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Past {
    layers: [u32; Layer::COUNT],
    gravity: Vec3,
    steps: u32,
}

/// Buffers and results, which are no part of the state.
struct Scratch<const D: usize> {
    tier: Tier,
    is_jammed: bool,
    awake: Vec<BodyId>,
    search: search::Search<D>,
    solver: Solver,
    race: fast::Race,
    crowd: crowd::Jostle,
    islands: sleep::Islands,
    ledger: touch::Ledger,
    impacts: Vec<Impact>,
}

impl<const D: usize> Default for Scratch<D> {
    fn default() -> Self {
        let (awake, search, solver, race, crowd, islands, ledger, impacts) = Default::default();
        let (tier, is_jammed) = (Tier::best(), false);
        Self { tier, is_jammed, awake, search, solver, race, crowd, islands, ledger, impacts }
    }
}

impl<const D: usize> Clone for Scratch<D> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Bodies and joints in `D` dimensions, 2 or 3. In two, z is 0 and everything turns about z.
///
/// ```
/// use glam::Vec3;
/// use linefill_base::Tier;
/// use linefill_physics::{BodyKind, BodySettings, Collider, Pose, Rules, Scene, Shape};
///
/// let mut scene = Scene::<3>::default();
/// let floor = [Collider::new(Shape::Box { half: Vec3::new(9.0, 1.0, 9.0) })];
/// scene.add(0, BodySettings::new(BodyKind::Static), Pose::at(-Vec3::Y), &floor)?;
/// let ball = [Collider::new(Shape::Ball { radius: 0.5 })];
/// let ball = scene.add(1, BodySettings::new(BodyKind::Dynamic), Pose::at(Vec3::Y * 3.0), &ball)?;
/// for _ in 0..180 {
///     scene.step(Tier::best(), &Rules::default(), 1.0 / 60.0);
/// }
/// assert!((scene.pose(ball).position.y - 0.5).abs() < 0.01 && !scene.is_awake(ball));
/// # Ok::<(), linefill_physics::Refusal>(())
/// ```
#[derive(Clone, Default)]
pub struct Scene<const D: usize> {
    pub(crate) bodies: Bodies,
    pub(crate) pieces: pieces::Pieces<D>,
    pairs: Pairs,
    ties: joint::Ties,
    touching: Vec<touch::Touching>,
    drives: Vec<edit::Drive>,
    past: Past,
    scratch: Scratch<D>,
}

impl<const D: usize> Scene<D> {
    /// Moves everything on by `step` seconds, on the current rayon pool. If the rules fail their
    /// [check](Rules::check), nothing moves, and likewise while it [is jammed](Self::is_jammed).
    pub fn step(&mut self, tier: Tier, rules: &Rules, step: f32) {
        const { assert!(D == 2 || D == 3, "a scene has two or three dimensions") };
        let _zone = probe::zone("Scene::step");
        probe::trace(|trace| trace.untraced("rigid bodies"));
        (self.scratch.tier, self.scratch.is_jammed) = (tier, false);
        self.scratch.awake.clear();
        self.scratch.impacts.clear();
        self.scratch.ledger.touches.clear();
        if rules.check(step).is_err() {
            self.drop_forces();
            return self.drives.clear();
        }
        let rules = &Rules { gravity: flattened(rules.gravity, D == 2), ..*rules };
        self.begin(rules, step);
        if !self.find_pairs(&rules.layers, false) {
            return self.jam();
        }
        self.update_contacts(step);
        self.jostle(rules);

        self.list_awake();
        let Scratch { awake, solver, .. } = &mut self.scratch;
        let work = crate::solver::Job { tier, flat: D == 2, rules, step, awake };
        solver.run(&work, &mut self.bodies, &mut self.pairs, &mut self.ties.list);
        self.bounce(rules);
        self.travel(rules, step);

        self.report_touches();
        self.bodies.free.append(&mut self.bodies.removed);
        self.past.steps = self.past.steps.wrapping_add(1);
        if rules.sleep {
            self.sleep();
        }
    }

    /// Ends a step that has no room for its pairs. Nothing that was meant for it is left for a later one.
    fn jam(&mut self) {
        self.scratch.is_jammed = true;
        self.drop_forces();
        self.finish_drives();
        self.list_awake();
    }

    fn drop_forces(&mut self) {
        let bodies = self.bodies.spots.iter().zip(&mut self.bodies.records);
        for (_, body) in bodies.filter(|(spot, _)| spot.is(Spot::DYNAMIC)) {
            (body.force, body.torque) = (Vec3::ZERO, Vec3::ZERO);
        }
    }

    fn list_awake(&mut self) {
        let ids = (0..).map(BodyId).zip(&self.bodies.spots);
        self.scratch.awake.clear();
        self.scratch.awake.extend(ids.filter(|(_, spot)| spot.is(Spot::AWAKE)).map(|(id, _)| id));
    }

    /// Takes in changed rules, and moves what must move before pairs are sought.
    fn begin(&mut self, rules: &Rules, step: f32) {
        let layers_changed = self.past.layers != rules.layers.rows();
        let wake_all = self.past.gravity != rules.gravity || !rules.sleep;
        (self.past.layers, self.past.gravity) = (rules.layers.rows(), rules.gravity);
        self.ties.begin(&mut self.bodies);
        self.scratch.race.is_needed = false;
        for body in 0..self.bodies.spots.len() {
            let spot = self.bodies.spots[body];
            if layers_changed && spot.is(Spot::KINDS) {
                self.renew(body);
            }
            if wake_all {
                self.bodies.wake(body);
            }
            if spot.is(Spot::CROWD) {
                self.walk(body, rules, step);
            } else if spot.is(Spot::FAST) {
                self.scratch.race.is_needed = true;
            }
        }
    }

    /// Forgets a body's pairs, so that they are found again.
    fn renew(&mut self, body: usize) {
        self.bodies.spots[body].flags |= Spot::RENEWED | Spot::PLACED;
        let mut piece = self.bodies.records[body].first_piece;
        while let Some(&fat) = self.pieces.fat.get(piece as usize) {
            self.pieces.searched[piece as usize] = crate::geometry::Bounds::NOTHING;
            self.pieces.rebox(piece, fat);
            piece = self.pieces.records[piece as usize].next;
        }
    }

    /// Whether the last step found too many colliders near each other: over 1,048,576 pairs, and 64 more
    /// for each convex piece. Only crowd bodies and [driven](Self::drive) ones then move, unhindered,
    /// until some are removed or put elsewhere.
    pub fn is_jammed(&self) -> bool {
        self.scratch.is_jammed
    }

    /// The bodies whose pose or motion the last step may have changed, in rising order.
    pub fn moved(&self) -> &[BodyId] {
        &self.scratch.awake
    }

    /// What began and ceased to touch, as the last step found the bodies.
    pub fn touches(&self) -> &[Touch] {
        &self.scratch.ledger.touches
    }

    /// The collisions of the last step.
    pub fn impacts(&self) -> &[Impact] {
        &self.scratch.impacts
    }

    pub(crate) fn tier(&self) -> Tier {
        self.scratch.tier
    }
}
