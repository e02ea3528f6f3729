//! The robbers' bodies and ears. What they do is in `assets/trees/hotel`, which shares these keys:
//!
//! | key | holds |
//! |---|---|
//! | `target`, `seen` | the guest, and when he was last seen or felt |
//! | `heard` | a noise that has yet to be looked into |
//! | `home`, `facing` | where a sentry stands, and a point ahead of him |
//! | `evasion` | what the guest's speed adds to the spread of a shot |
//! | `mood` | `calm`, `noticing`, `shooting`, `charging`, `hiding`, `flanking` or `searching` |

use linefill::Error;
use linefill::prelude::*;
use linefill::sim::{Agent, Leaf, Route, Shot, Status, Symbol};

use super::guest::Guest;
use super::heist::Heist;
use super::{Cue, GLASS, What};

/// Heights above a robber's position: where his head begins, and his top as he crouches.
pub const NECK: f32 = 0.58;
pub const CROUCHED_TOP: f32 = 0.35;
pub const LAYER: &str = "people";
/// How many metres of walking a gunshot and a shout carry.
const GUNSHOT: f32 = 11.0;
const SHOUT: f32 = 7.0;

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Fires a few shots, and runs for cover.
    #[default]
    Gunman,
    /// Charges, and strikes.
    Bruiser,
    /// Works round to the side.
    Prowler,
    /// Fires bursts, and does a little of everything.
    Boss,
}

impl Kind {
    pub fn full_health(self) -> f32 {
        [60.0, 140.0, 48.0, 400.0][self as usize]
    }

    fn points(self) -> u64 {
        [100, 150, 150, 1000][self as usize]
    }
}

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Robber {
    pub kind: Kind,
    /// The step in which he enters the building.
    pub arrives: u32,
    pub wounds: f32,
    /// Whether the guest has taken his ammunition.
    pub(super) is_looted: bool,
}

impl Robber {
    pub fn is_dead(&self) -> bool {
        self.wounds >= self.kind.full_health()
    }
}

/// Each kind's tree, and those who have yet to arrive.
#[derive(Resource, Clone)]
pub struct Crew {
    trees: Vec<BehaviourTree>,
    pub(super) seed: u64,
    pub(super) absent: Vec<(Entity, u32)>,
}

impl Crew {
    pub fn load(app: &mut App) -> Result<Self, Error> {
        let load = |name| app.assets().tree(format!("builtin:/trees/hotel/{name}.json"));
        let trees = ["gunman", "bruiser", "prowler", "boss"]
            .map(load)
            .into_iter()
            .collect::<Result<_, _>>()?;
        Ok(Self { trees, seed: app.options().seed, absent: Vec::new() })
    }
}

/// The dead are no longer characters.
type Newcomers = (With<Robber>, With<Character3>, Or<(Without<Brain>, Without<NavAgent>)>);

pub fn any_is_new(robbers: Query<Entity, Newcomers>) -> bool {
    !robbers.is_empty()
}

/// Takes on those of the level, and any whom a script has enabled or spawned.
pub fn enlist_all(world: &mut World) {
    for robber in Vec::from_iter(world.query_filtered::<Entity, Newcomers>().iter()) {
        enlist(world, robber);
    }
}

/// Gives a robber his kind's mind, unless the level gave him one, and sends him away if he is to arrive later.
fn enlist(world: &mut World, entity: Entity) {
    let Some((&robber, Position3(home))) =
        world.get::<Robber>(entity).zip(world.get::<Position3>(entity))
    else {
        return;
    };
    let own = world.get::<Brain>(entity).filter(|it| it.tree().is_some()).cloned();
    let mut sight = world.get::<Sight>(entity).cloned().unwrap_or_default();
    let crew = world.resource_mut::<Crew>();
    let brain = own.unwrap_or_else(|| Brain::new(&crew.trees[robber.kind as usize]));
    sight.ignored.push(GLASS.into());
    crew.absent.extend((robber.arrives > 0).then_some((entity, robber.arrives)));
    let facing = home + world.get::<Rotation>(entity).unwrap_or_default().0 * Vec3::Z * 5.0;
    let board = world.get::<Blackboard>(entity).cloned().unwrap_or_default();
    let board = board.with("home", home).with("facing", facing).with("mood", "calm");
    world.insert(entity, (brain, sight, board.with("evasion", 0.0), NavAgent::default()));
    world.get_mut::<Character3>(entity).into_iter().for_each(|it| it.gait.layer = LAYER.into());
    world.set_enabled(entity, robber.arrives == 0);
}

pub fn call_in(heist: Res<Heist>, mut crew: ResMut<Crew>, mut commands: Commands) {
    for (entity, _) in crew.absent.extract_if(.., |&mut (_, step)| step <= heist.step) {
        commands.set_enabled(entity, true);
    }
}

/// Tells each robber who is within so many metres' walk of a noise where to look.
fn make_noise(world: &mut World, at: Vec3, carries: f32, look_at: Vec3) {
    let robbers = world.query_filtered::<(Entity, &Position3), (With<Robber>, With<Brain>)>();
    let near = Vec::from_iter(robbers.iter().filter(|(_, it)| it.0.distance(at) <= carries));
    let mut corners = Vec::new();
    for (robber, Position3(from)) in near {
        let route = world.resource::<Navigation>().route(from, at, &mut corners);
        if matches!(route, Route::Found(length) | Route::Straight(length) if length <= carries) {
            world.get_mut::<Blackboard>(robber).map(|board| board.set("heard", look_at));
        }
    }
}

/// A leaf that tells those nearby where the guest was seen.
#[derive(Reflect)]
pub struct Shout {}

impl Leaf for Shout {
    const IS_INSTANT: bool = true;

    fn tick(&self, agent: &mut Agent<'_>) -> Status {
        let places = agent.position().zip(agent.board().get::<Vec3>("last_seen"));
        let Some((at, seen)) = places else { return Status::Failure };
        agent.commands.push(move |world| make_noise(world, at, SHOUT, seen));
        Status::Success
    }
}

pub fn listen(
    guests: Query<(&Position3, &Character3), With<Guest>>,
    mut boards: Query<&mut Blackboard, With<Robber>>,
    (mut cues, mut commands): (EventReader<Cue>, Commands),
) {
    let Some((Position3(at), character)) = guests.single() else { return };
    let (key, evasion) = (Symbol::new("evasion"), 0.012 * character.velocity.length());
    boards.for_each(|board| _ = board.set(key, evasion));
    if cues.read().filter(|cue| matches!(cue.what, What::Fired(_))).count() > 0 {
        commands.push(move |world| make_noise(world, at, GUNSHOT, at));
    }
}

type Bodies =
    (&'static mut Robber, &'static Position3, &'static mut Blackboard, &'static mut StateAnimator);

pub fn suffer(
    (mut robbers, guests): (Query<Bodies>, Query<&Position3, With<Guest>>),
    (mut shots, time): (EventReader<Shot>, Res<Time>),
    (mut heist, mut standing): (ResMut<Heist>, ResMut<Standing>),
    (mut cues, mut commands): (EventWriter<Cue>, Commands),
) {
    for shot in shots.read() {
        let Some((target, Position3(guest))) = shot.target.zip(guests.get(shot.by)) else {
            continue;
        };
        let Some((robber, Position3(at), board, pose)) = robbers.get_mut(target) else { continue };
        if robber.is_dead() {
            continue;
        }
        let in_head = shot.point.y > at.y + NECK;
        robber.wounds += shot.damage * if in_head { 2.0 } else { 1.0 };
        cues.send(What::Wounded { in_head }.at(shot.point));
        if robber.is_dead() {
            pose.stop("upper");
            pose.set_layer_speed("base", 1.0);
            pose.play("die");
            board.remove("mood");
            (heist.kills, standing.score) =
                (heist.kills + 1, standing.score + robber.kind.points());
            cues.send(What::Killed.at(at));
            commands.remove::<(Brain, NavAgent, Character3)>(target);
        } else {
            pose.restart("upper_hit");
            board.set("target", shot.by);
            board.set("last_seen", guest);
            board.set("seen", time.seconds());
        }
    }
}
