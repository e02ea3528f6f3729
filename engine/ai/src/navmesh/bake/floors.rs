//! Removes the floors on which a walker's centre cannot be.

use std::collections::VecDeque;

use glam::IVec2;

use super::NONE;

/// The four ways. Corner `n` of a cell is between way `n` and the next.
pub const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// An island of fewer cells is a gap behind the furniture, which would only catch goals.
const LEAST_ISLAND: usize = 24;

/// One cell of ground.
#[derive(Clone, Copy)]
pub struct Floor {
    pub cell: IVec2,
    pub height: f32,
    pub ceiling: f32,
    /// The floor that is a step away in each of the ways, or `NONE`.
    pub links: [u32; 4],
    pub is_kept: bool,
}

/// Removes what is within `radius` cells of a wall or a drop, and always the outermost cells. So each
/// floor that is left had eight neighbours that agree on how they meet.
pub fn keep_clear(floors: &mut [Floor], radius: f32) {
    // In half cells and squared, from a cell's centre to the side of the cell at an offset.
    let distance = |offset: IVec2| (offset.abs() * 2 - 1).max(IVec2::ZERO).length_squared();
    let limit = ((4.0 * radius * radius).ceil() as i32).max(3);
    let follow = |from: u32, way: usize| floors.get(from as usize).map_or(NONE, |it| it.links[way]);
    let (mut least, mut waiting) = (vec![limit; floors.len()], VecDeque::new());
    for (at, floor) in floors.iter().enumerate() {
        for (way, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            let round = follow(floor.links[way], next);
            if floor.links[way] == NONE {
                waiting.push_front((at as u32, STEPS[way]));
            } else if round == NONE || round != follow(floor.links[next], way) {
                waiting.push_back((at as u32, STEPS[way] + STEPS[next]));
            }
        }
    }
    // Each floor passes the offset of its nearest obstacle on to its neighbours.
    while let Some((at, offset)) = waiting.pop_front() {
        if distance(offset) < least[at as usize] {
            least[at as usize] = distance(offset);
            let floor = &mut floors[at as usize];
            floor.is_kept = false;
            let linked = floor.links.into_iter().zip(STEPS).filter(|&(to, _)| to != NONE);
            let onward = linked.map(|(to, step)| (to, offset - step));
            waiting.extend(onward.filter(|&(to, offset)| distance(offset) < least[to as usize]));
        }
    }
    for at in 0..floors.len() {
        let is_kept = |to: u32| to != NONE && floors[to as usize].is_kept;
        floors[at].links = floors[at].links.map(|to| if is_kept(to) { to } else { NONE });
    }
}

pub fn drop_scraps(floors: &mut [Floor]) {
    let (mut is_seen, mut island) = (vec![false; floors.len()], Vec::new());
    for first in 0..floors.len() {
        if !floors[first].is_kept || std::mem::replace(&mut is_seen[first], true) {
            continue;
        }
        island.clear();
        island.push(first as u32);
        let mut done = 0;
        while let Some(&at) = island.get(done) {
            let is_new =
                |&to: &u32| to != NONE && !std::mem::replace(&mut is_seen[to as usize], true);
            island.extend(floors[at as usize].links.into_iter().filter(is_new));
            done += 1;
        }
        if island.len() < LEAST_ISLAND {
            island.iter().for_each(|&at| floors[at as usize].is_kept = false);
        }
    }
}
