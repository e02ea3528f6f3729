//! One tick of a behaviour tree for 10,000 agents, against trait objects and text keys.
//!
//! Ours is a whole tick of a simulation. The peer's nodes are shared by all agents too, with their
//! memory in one array, and it enters a quick hasher beside the standard one.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use linefill::Random;
use linefill::sim::leaves::{Compare, Comparison, Compute, Operation, Set, Wait};
use linefill::sim::{
    BehaviourTree, Blackboard, Brain, Branch, Datum, Operand, Simulation, Status, TreeBuilder,
};
use rustc_hash::FxBuildHasher;

use crate::contest::Contest;

const AGENTS: usize = 10_000;
const NODES: usize = 40;
const KEYS: [&str; 8] =
    ["health", "hunger", "fatigue", "threat", "ammunition", "distance", "speed", "courage"];

#[derive(Clone, Copy)]
enum Argument {
    Number(f32),
    Key(&'static str),
}

/// The tree that both sides build.
enum Plan {
    Selector(Vec<Plan>),
    Sequence(Vec<Plan>),
    Inverter(Box<Plan>),
    Less(Argument, Argument),
    Add(&'static str, Argument),
    Set(&'static str, f32),
    Wait(u32),
}

/// A soldier who flees, fights, reloads, eats, sleeps or patrols.
fn plan() -> Plan {
    use Argument::{Key, Number};
    use Plan::{Inverter, Less, Selector, Sequence, Set, Wait};
    let add = |key, amount| Plan::Add(key, Number(amount));
    let (below, above) =
        (|key, bound| Less(Key(key), Number(bound)), |key, bound| Less(Number(bound), Key(key)));
    let attack = vec![
        above("ammunition", 0.0),
        add("ammunition", -1.0),
        add("threat", -9.0),
        add("health", -4.0),
    ];
    let reload = vec![Wait(3), Set("ammunition", 6.0)];
    Sequence(vec![
        add("hunger", 0.7),
        add("fatigue", 0.4),
        add("threat", 1.1),
        add("courage", 0.01),
        Selector(vec![
            Sequence(vec![
                Less(Key("health"), Key("courage")),
                Plan::Add("distance", Key("speed")),
                add("health", 6.0),
                add("fatigue", 1.0),
            ]),
            Sequence(vec![
                above("threat", 60.0),
                Inverter(Box::new(above("distance", 90.0))),
                Selector(vec![Sequence(attack), Sequence(reload)]),
            ]),
            Sequence(vec![above("hunger", 80.0), Wait(2), Set("hunger", 0.0)]),
            Sequence(vec![
                above("fatigue", 90.0),
                below("threat", 50.0),
                Wait(5),
                Set("fatigue", 0.0),
            ]),
            Sequence(vec![above("distance", 0.0), add("distance", -1.5), Set("speed", 2.0)]),
            Sequence(vec![Set("distance", 100.0), Set("speed", 0.0)]),
        ]),
    ])
}

fn add_ours(tree: TreeBuilder, plan: &Plan) -> TreeBuilder {
    let operand = |argument: &Argument| match *argument {
        Argument::Number(number) => Operand::<Datum>::from(number),
        Argument::Key(key) => Operand::Key(key.into()),
    };
    match plan {
        Plan::Selector(all) => all.iter().fold(tree.branch(Branch::Choice), add_ours).end(),
        Plan::Sequence(all) => all.iter().fold(tree.branch(Branch::Sequence), add_ours).end(),
        Plan::Inverter(child) => add_ours(tree.branch(Branch::Inverter), child).end(),
        Plan::Less(a, b) => tree.leaf(Compare::new(operand(a), Comparison::Less, operand(b))),
        Plan::Add(key, b) => {
            tree.leaf(Compute::new(*key, operand(&Argument::Key(key)), Operation::Add, operand(b)))
        }
        Plan::Set(key, value) => tree.leaf(Set::new(*key, *value)),
        Plan::Wait(ticks) => tree.leaf(Wait::new(*ticks as f32 / 60.0)),
    }
}

struct Mind<H> {
    board: HashMap<String, Datum, H>,
    memory: [u8; 16],
}

impl<H: BuildHasher> Mind<H> {
    fn number(&self, argument: Argument) -> Option<f32> {
        match argument {
            Argument::Number(number) => Some(number),
            Argument::Key(key) => match self.board.get(key)? {
                Datum::Number(number) => Some(*number),
                _ => None,
            },
        }
    }

    fn set(&mut self, key: &str, number: f32) -> bool {
        self.board.get_mut(key).map(|value| *value = Datum::Number(number)).is_some()
    }
}

type Boxed<H> = Box<dyn Fn(&mut Mind<H>) -> Status>;

fn boxed<H: BuildHasher + 'static>(plan: &Plan, cells: &mut usize) -> Boxed<H> {
    let mut new_cell = || std::mem::replace(cells, *cells + 1);
    match *plan {
        Plan::Selector(ref all) | Plan::Sequence(ref all) => {
            let (cell, goes_on) = (new_cell(), Status::from(matches!(plan, Plan::Sequence(_))));
            let children = Vec::from_iter(all.iter().map(|child| boxed::<H>(child, cells)));
            Box::new(move |mind| {
                let first = std::mem::take(&mut mind.memory[cell]);
                for (at, child) in (first..).zip(&children[first.into()..]) {
                    let status = child(mind);
                    if status != goes_on {
                        mind.memory[cell] = if status == Status::Running { at } else { 0 };
                        return status;
                    }
                }
                goes_on
            })
        }
        Plan::Inverter(ref child) => {
            let child = boxed::<H>(child, cells);
            Box::new(move |mind| match child(mind) {
                Status::Running => Status::Running,
                status => (status == Status::Failure).into(),
            })
        }
        Plan::Less(a, b) => Box::new(move |mind| {
            mind.number(a).zip(mind.number(b)).is_some_and(|(a, b)| a < b).into()
        }),
        Plan::Add(key, b) => Box::new(move |mind| {
            let both = mind.number(Argument::Key(key)).zip(mind.number(b));
            both.is_some_and(|(a, b)| mind.set(key, a + b)).into()
        }),
        Plan::Set(key, value) => Box::new(move |mind| mind.set(key, value).into()),
        Plan::Wait(ticks) => {
            let cell = new_cell();
            Box::new(move |mind| {
                let is_over = u32::from(mind.memory[cell]) >= ticks;
                mind.memory[cell] = if is_over { 0 } else { mind.memory[cell] + 1 };
                if is_over { Status::Success } else { Status::Running }
            })
        }
    }
}

struct Peer<H> {
    root: Boxed<H>,
    minds: Vec<Mind<H>>,
}

impl<H: BuildHasher + Default + 'static> Peer<H> {
    fn new(boards: &[Blackboard]) -> Self {
        let mind = |board: &Blackboard| Mind {
            board: board.iter().map(|(key, value)| (key.to_string(), value)).collect(),
            memory: [0; 16],
        };
        Self { root: boxed(&plan(), &mut 0), minds: boards.iter().map(mind).collect() }
    }

    fn tick(&mut self) {
        self.minds.iter_mut().for_each(|mind| _ = (self.root)(mind));
    }

    fn agrees(&self, agent: usize, board: &Blackboard) -> bool {
        board.iter().all(|(key, value)| self.minds[agent].board[&*key] == value)
    }
}

pub fn tick(contest: &mut Contest) {
    let tree = add_ours(BehaviourTree::build(), &plan()).finish().expect("a whole tree");
    assert_eq!(tree.nodes().len(), NODES);
    let mut random = Random::new(1);
    let mut board = |_| {
        let board = KEYS
            .iter()
            .fold(Blackboard::default(), |it, &key| it.with(key, random.range(0.0..100.0)));
        board.with("courage", random.range(10.0..40.0)).with("ammunition", 6.0).with("speed", 2.0)
    };
    let (boards, mut simulation) = (Vec::from_iter((0..AGENTS).map(&mut board)), Simulation::new());
    let agents = Vec::from_iter(
        boards.iter().map(|it| simulation.world.spawn((Brain::new(&tree), it.clone()))),
    );
    let (mut plain, mut quick) =
        (Peer::<RandomState>::new(&boards), Peer::<FxBuildHasher>::new(&boards));
    contest.rounds(20, 300, |contest| {
        contest.ours(|| simulation.tick(&[]));
        contest.peer("boxed", "the standard hasher", || plain.tick());
        contest.peer("boxed", "FxHash", || quick.tick());
    });
    for (at, &agent) in agents.iter().enumerate() {
        let board = simulation.world.get::<Blackboard>(agent).expect("it has one");
        assert!(*board != boards[at] && plain.agrees(at, board) && quick.agrees(at, board));
    }
}
