//! One tick of a tree for up to 64 agents. No node is reached twice in a tick.

use super::{Branch, Memory, Placed, Status, Tree};

/// How a node ended for the agents that reached it. The rest of them failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// A bit for each agent that succeeded.
    pub success: u64,
    /// And for each that is running.
    pub running: u64,
}

impl Outcome {
    /// Notes how an agent ended.
    #[inline]
    pub fn add(&mut self, agent: usize, status: Status) {
        self.success |= u64::from(status == Status::Success) << agent;
        self.running |= u64::from(status == Status::Running) << agent;
    }

    /// How an agent ended.
    pub fn of(self, agent: usize) -> Status {
        match self.running >> agent & 1 {
            0 => Status::from(self.success >> agent & 1 != 0),
            _ => Status::Running,
        }
    }

    fn failures(self, agents: u64) -> u64 {
        agents & !(self.success | self.running)
    }
}

/// The agents of one walk.
pub trait Crowd {
    /// An agent's memory.
    fn memory(&mut self, agent: usize) -> Memory<'_>;

    /// Runs the leaf at a place in the tree's list, with its cell if it has one.
    fn leaf(&mut self, node: usize, cell: Option<u16>, agents: u64) -> Outcome;

    /// Hears how each node ended, children first.
    fn ended(&mut self, node: usize, agents: u64, outcome: Outcome);
}

/// The numbers of the bits that are set, from the lowest.
#[inline]
pub fn each(mut agents: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let agent = (agents != 0).then(|| agents.trailing_zeros() as usize);
        agents &= agents.wrapping_sub(1);
        agent
    })
}

/// Those of some agents for which a function is true.
#[inline]
fn those(agents: u64, mut holds: impl FnMut(usize) -> bool) -> u64 {
    each(agents).fold(0, |found, agent| found | u64::from(holds(agent)) << agent)
}

impl Tree {
    /// Ticks the tree for each agent whose bit is set.
    pub fn walk(&self, agents: u64, crowd: &mut impl Crowd) -> Outcome {
        self.visit(0, agents, crowd)
    }

    fn visit(&self, node: usize, agents: u64, crowd: &mut impl Crowd) -> Outcome {
        if agents == 0 {
            return Outcome::default();
        }
        let Placed { branch, own, .. } = self.nodes[node];
        let outcome = match branch {
            None => crowd.leaf(node, own, agents),
            Some(branch) => self.branch(branch, node, agents, crowd),
        };
        crowd.ended(node, agents, outcome);
        outcome
    }

    fn branch(&self, branch: Branch, node: usize, agents: u64, crowd: &mut impl Crowd) -> Outcome {
        let own = self.nodes[node].own.unwrap_or(0);
        let admitted = match branch {
            Branch::Selector | Branch::Choice => return self.in_turn(node, agents, false, crowd),
            Branch::Parallel { need } => return self.together(node, agents, need, crowd),
            Branch::DoOnce => those(agents, |agent| crowd.memory(agent).since_mark(own).is_none()),
            Branch::Cooldown { seconds } => {
                let ticks = (seconds * self.ticks_per_second + 0.5) as u32;
                let is_cool = |since: u32| since >= ticks;
                those(agents, |agent| crowd.memory(agent).since_mark(own).is_none_or(is_cool))
            }
            _ => agents,
        };
        let inner @ Outcome { success, running } = self.in_turn(node, admitted, true, crowd);
        match branch {
            Branch::Succeeder => Outcome { success: agents & !running, running },
            Branch::Failer => Outcome { success: 0, running },
            Branch::Inverter => Outcome { success: inner.failures(agents), running },
            Branch::DoOnce | Branch::Cooldown { .. } => {
                each(success).for_each(|agent| crowd.memory(agent).mark(own));
                inner
            }
            Branch::Repeat { times } => {
                let done = those(success | running, |agent| {
                    let mut memory = crowd.memory(agent);
                    let count = memory.recall(own).saturating_add((success >> agent & 1) as u32);
                    let is_done = times != 0 && count >= times;
                    memory.keep(own, if is_done || times == 0 { 0 } else { count });
                    is_done
                });
                Outcome { success: done, running: (success | running) & !done }
            }
            _ => inner,
        }
    }

    /// Each agent goes on to the next child after a success if it wants `all`, and otherwise after a
    /// failure.
    fn in_turn(&self, node: usize, agents: u64, all: bool, crowd: &mut impl Crowd) -> Outcome {
        let resume = self.nodes[node].resume;
        let mut waiting =
            resume.map_or(0, |cell| those(agents, |agent| crowd.memory(agent).recall(cell) != 0));
        let (mut going, mut whole) = (agents & !waiting, Outcome::default());
        for (number, child) in (0..).zip(self.children(node)) {
            if going | waiting == 0 {
                break;
            }
            if let Some(cell) = resume.filter(|_| number > 0) {
                let joining = those(waiting, |agent| crowd.memory(agent).recall(cell) == number);
                (going, waiting) = (going | joining, waiting & !joining);
            }
            let outcome = self.visit(child, going, crowd);
            if let Some(cell) = resume.filter(|_| number > 0) {
                each(outcome.running).for_each(|agent| crowd.memory(agent).keep(cell, number));
            }
            whole.running |= outcome.running;
            whole.success |= if all { 0 } else { outcome.success };
            going = if all { outcome.success } else { outcome.failures(going) };
        }
        whole.success |= if all { going } else { 0 };
        whole
    }

    /// A cell for each child holds how it ended, or 0 until it has.
    fn together(&self, node: usize, agents: u64, need: u16, crowd: &mut impl Crowd) -> Outcome {
        const SUCCEEDED: u32 = 1;
        const FAILED: u32 = 2;
        let (first, count) =
            (self.nodes[node].own.unwrap_or(0), self.children(node).count() as u16);
        let (need, mut tallies) = (if need == 0 { count } else { need }, [[0u16; 3]; 64]);
        for (cell, child) in (first..).zip(self.children(node)) {
            let unfinished = those(agents, |agent| crowd.memory(agent).recall(cell) == 0);
            let outcome = self.visit(child, unfinished, crowd);
            for agent in each(agents) {
                let mut memory = crowd.memory(agent);
                let end = match (memory.recall(cell), outcome.of(agent)) {
                    (SUCCEEDED, _) | (0, Status::Success) => SUCCEEDED,
                    (0, Status::Running) => 0,
                    _ => FAILED,
                };
                memory.keep(cell, end);
                tallies[agent][end as usize] += 1;
            }
        }
        let mut whole = Outcome::default();
        for agent in each(agents) {
            let [running, succeeded, _] = tallies[agent];
            if succeeded < need && succeeded + running >= need {
                whole.add(agent, Status::Running);
            } else {
                whole.add(agent, (succeeded >= need).into());
                let from = if running > 0 { self.nodes[node].below } else { first };
                crowd.memory(agent).forget(from..first + count);
            }
        }
        whole
    }
}
