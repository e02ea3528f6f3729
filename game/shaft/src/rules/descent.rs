//! The endless shaft. When the hero leaves the middle section, the upper one is forgotten, everything
//! moves up by a section, and a new layout is dealt at the bottom.

use linefill::glam::IVec2;
use linefill::prelude::*;

use super::*;

/// Chooses layouts.
#[derive(Resource, Clone, Debug)]
struct Dealer {
    random: Random,
    /// The last few that it dealt, which it does not deal again yet.
    recent: [Option<usize>; 4],
}

impl Dealer {
    fn deal(&mut self, depth: u32) -> &'static Layout {
        if depth.is_multiple_of(SECTIONS_PER_ZONE) {
            let name = if depth == 0 { "entrance" } else { "rest" };
            return LAYOUTS
                .iter()
                .find(|layout| layout.name == name)
                .expect("it is in layouts.txt");
        }
        let recent = self.recent;
        let mut choices = (0..LAYOUTS.len()).filter(|&index| {
            LAYOUTS[index].from.is_some_and(|from| from <= depth) && !recent.contains(&Some(index))
        });
        let chosen = choices.nth(self.random.below(choices.clone().count()));
        self.recent.rotate_right(1);
        self.recent[0] = chosen;
        &LAYOUTS[chosen.expect("more than four layouts are dealt from depth 1")]
    }
}

pub(super) fn begin(world: &mut World, random: Random) {
    world.insert_resource(Shaft::default());
    world.insert_resource(Dealer { random, recent: [None; 4] });
    deal_section(world, 1);
    deal_section(world, 2);
}

pub(super) fn descend(world: &mut World) {
    if world.resource::<Hero>().body.position.y > -2.0 * SECTION_HEIGHT {
        return;
    }
    for body in world.query::<&mut Body>() {
        if body.is_live {
            body.lift(SECTION_HEIGHT);
            body.is_live = body.position.y < 0.0;
        }
    }
    world.resource_mut::<Hero>().body.lift(SECTION_HEIGHT);
    let grinder = world.resource_mut::<Grinder>();
    (grinder.y, grinder.previous) = (grinder.y + SECTION_HEIGHT, grinder.previous + SECTION_HEIGHT);
    let shaft = world.resource_mut::<Shaft>();
    shaft.rows.copy_within(ROWS.., 0);
    shaft.depth += 1;
    let descended = What::Descended(shaft.depth);
    deal_section(world, 2);
    world.send_event(Event(descended, world.resource::<Hero>().body.position));
}

fn deal_section(world: &mut World, section: usize) {
    let depth = world.resource::<Shaft>().depth + section as u32 - 1;
    let dealer = world.resource_mut::<Dealer>();
    let (layout, random) = (dealer.deal(depth), Random::new(dealer.random.bits()));
    build_section(world, section, layout, random);
}

/// Lays the tiles of the middle (1) or lower (2) section, either way round, and adds what lives there.
pub fn build_section(world: &mut World, section: usize, layout: &Layout, mut random: Random) {
    let Difficulty { crowding, strays, .. } =
        Difficulty::at(world.resource::<Shaft>().depth + section as u32 - 1);
    let is_mirrored = random.below(2) == 0;
    for (row, marks) in (section * ROWS..).zip(&layout.rows) {
        for (column, &mark) in marks.iter().enumerate() {
            let column = if is_mirrored { COLUMNS - 1 - column } else { column };
            let cell = IVec2::new(column as i32, row as i32);
            let body = Body::at(Shaft::center_of(cell));
            let mark = match mark {
                Mark::Stray if random.unit() < crowding => {
                    Mark::Foe(strays[random.below(strays.len())])
                }
                _ => mark,
            };
            let tile = if let Mark::Tile(tile) = mark { tile } else { Tile::Air };
            world.resource_mut::<Shaft>().set(cell, tile);
            if let Mark::Foe(species) = mark {
                let foe = Foe::new(species, random.below(2) == 0);
                pool::revive(world.query::<(&mut Body, &mut Foe)>(), body, foe);
            } else if let Mark::Loot(loot) = mark {
                pool::revive(world.query::<(&mut Body, &mut Loot)>(), body, loot);
            }
        }
    }
}
