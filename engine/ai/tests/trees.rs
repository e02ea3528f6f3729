//! The walk of 64 agents at once, against a tree of objects that ticks one and resets what it leaves.

use linefill_ai::tree::{Branch, Cell, Crowd, Memory, Node, Outcome, Status, Tree, each};
use linefill_base::Random;

/// What a leaf does: it depends on who asks, when, and for how long it has been running.
fn answer(node: usize, is_instant: bool, agent: usize, tick: u32, age: u32) -> Status {
    let seed = (node as u64) << 40 | (agent as u64) << 32 | u64::from(tick) << 8 | u64::from(age);
    let all = [Status::Success, Status::Success, Status::Failure, Status::Running, Status::Running];
    all[Random::new(seed).below(if is_instant { 3 } else { 5 })]
}

#[derive(Clone)]
struct Twin {
    number: usize,
    node: Node,
    children: Vec<Twin>,
    /// The child that is running, or a leaf's age.
    place: usize,
    count: u32,
    ends: Vec<Option<Status>>,
    succeeded_at: Option<u32>,
    ran_at: Option<u32>,
}

impl Twin {
    fn grow(random: &mut Random, depth: u32, list: &mut Vec<Node>) -> Self {
        use Branch::*;
        let number = list.len();
        list.push(Node::Leaf { is_instant: random.below(2) == 0 });
        let mut children = Vec::new();
        if depth > 0 && (number == 0 || random.below(4) > 0) {
            children.extend((0..=random.below(4)).map(|_| Self::grow(random, depth - 1, list)));
            let (need, times) = (random.below(children.len() + 1) as u16, random.below(4) as u32);
            let with_numbers = [Parallel { need }, Repeat { times }, Cooldown { seconds: 0.05 }];
            let plain = [Selector, Choice, Sequence, Guard, Succeeder, Failer, Inverter, DoOnce];
            let branch = *plain.iter().chain(&with_numbers).nth(random.below(11)).unwrap();
            list[number] = Node::Branch { branch, end: list.len() as u16 };
        }
        let (place, count, ends, succeeded_at, ran_at) = Default::default();
        Self { number, node: list[number], children, place, count, ends, succeeded_at, ran_at }
    }

    fn tick(&mut self, agent: usize, tick: u32, log: &mut Vec<(usize, Status)>) -> Status {
        if self.ran_at.is_none_or(|ran| ran + 1 != tick) {
            (self.place, self.count, self.ends) = (0, 0, vec![None; self.children.len()]);
        }
        let status = self.decide(agent, tick, log);
        self.ran_at = Some(tick);
        if status != Status::Running {
            self.halt();
        }
        self.succeeded_at = (status == Status::Success).then_some(tick).or(self.succeeded_at);
        log.push((self.number, status));
        status
    }

    fn halt(&mut self) {
        self.ran_at = None;
        self.children.iter_mut().for_each(Self::halt);
    }

    fn decide(&mut self, agent: usize, tick: u32, log: &mut Vec<(usize, Status)>) -> Status {
        use {Branch::*, Status::*};
        let branch = match self.node {
            Node::Branch { branch, .. } => branch,
            Node::Leaf { is_instant } => {
                self.place += 1;
                return answer(self.number, is_instant, agent, tick, self.place as u32 - 1);
            }
        };
        match (branch, self.succeeded_at) {
            (DoOnce, Some(_)) => return Failure,
            (Cooldown { .. }, Some(then)) if tick - then < 3 => return Failure,
            (Selector | Guard, _) => self.place = 0,
            (Parallel { need }, _) => {
                for (child, end) in self.children.iter_mut().zip(&mut self.ends) {
                    *end = end
                        .or_else(|| Some(child.tick(agent, tick, log)).filter(|&it| it != Running));
                }
                let count = |status| self.ends.iter().filter(|&&end| end == Some(status)).count();
                let need = if need == 0 { self.ends.len() } else { need.into() };
                return match count(Success) >= need {
                    false if self.ends.len() - count(Failure) >= need => Running,
                    has_enough => has_enough.into(),
                };
            }
            _ => {}
        }
        let onward = Status::from(!matches!(branch, Selector | Choice));
        let mut status = onward;
        while status == onward && self.place < self.children.len() {
            status = self.children[self.place].tick(agent, tick, log);
            self.place += usize::from(status == onward);
        }
        match (branch, status) {
            (Succeeder | Inverter, Failure) => Success,
            (Failer | Inverter, Success) => Failure,
            (Repeat { times }, Success) => {
                (self.place, self.count) = (0, self.count + 1);
                if self.count == times { Success } else { Running }
            }
            _ => status,
        }
    }
}

struct Agents {
    tick: u32,
    /// What their clocks said in the first tick.
    start: u32,
    cells: Vec<Vec<Cell>>,
    logs: Vec<Vec<(usize, Status)>>,
}

impl Crowd for Agents {
    fn memory(&mut self, agent: usize) -> Memory<'_> {
        Memory { clock: self.start.wrapping_add(self.tick), cells: &mut self.cells[agent] }
    }

    fn leaf(&mut self, node: usize, cell: Option<u16>, agents: u64) -> Outcome {
        let (mut outcome, tick) = (Outcome::default(), self.tick);
        for agent in each(agents) {
            let mut memory = self.memory(agent);
            let age = cell.map_or(0, |cell| memory.recall(cell));
            let status = answer(node, cell.is_none(), agent, tick, age);
            if status == Status::Running {
                memory.keep(cell.unwrap(), age + 1);
            }
            outcome.add(agent, status);
        }
        outcome
    }

    fn ended(&mut self, node: usize, agents: u64, outcome: Outcome) {
        each(agents).for_each(|agent| self.logs[agent].push((node, outcome.of(agent))));
    }
}

#[test]
fn every_agent_meets_the_nodes_that_it_would_alone_even_as_its_clock_wraps() {
    for seed in 0..200 {
        let (mut random, mut list) = (Random::new(seed), Vec::new());
        let mut twins = vec![Twin::grow(&mut random, 4, &mut list); 64];
        let (tree, present) = (Tree::new(&list, 60.0), random.bits() | 1 << 63);
        let mut agents = Agents {
            tick: 0,
            start: if seed % 2 == 0 { 0 } else { u32::MAX - 10 },
            cells: vec![vec![[0; 2]; tree.cells()]; 64],
            logs: vec![Vec::new(); 64],
        };
        for tick in 0..30 {
            agents.tick = tick;
            tree.walk(present, &mut agents);
            for (agent, twin) in twins.iter_mut().enumerate() {
                let mut expected = Vec::new();
                if present >> agent & 1 != 0 {
                    twin.tick(agent, tick, &mut expected);
                }
                let found = std::mem::take(&mut agents.logs[agent]);
                assert_eq!(found, expected, "seed {seed}, tick {tick}, agent {agent}: {list:?}");
            }
        }
    }
}

#[test]
fn a_tree_that_only_decides_needs_no_memory() {
    let (leaf, branch) =
        (Node::Leaf { is_instant: true }, |branch, end| Node::Branch { branch, end });
    let list = [branch(Branch::Choice, 5), branch(Branch::Sequence, 4), leaf, leaf, leaf];
    assert_eq!(Tree::new(&list, 60.0).cells(), 0);
}
