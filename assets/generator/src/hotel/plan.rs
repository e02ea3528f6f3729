//! The floor plan. x runs east and z south, and the street is to the south.
//!
//! Rooms meet on whole metres, and each has its own half of a wall.

use glam::{Vec2, vec2};

use super::catalogue::Stuff;
use crate::props::finish::Finish::{self, *};

/// The height of the upper floor.
pub const UPSTAIRS: f32 = 3.6;
pub const HALF_WALL: f32 = 0.15;
pub const LEAF: f32 = 1.4;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    North,
    West,
    South,
    East,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::West, Self::South, Self::East];

    /// The degrees by which a thing is turned to have its back to this wall.
    pub fn facing(self) -> f32 {
        90.0 * f32::from(self as u8)
    }

    /// The axis, of x and z, along which it runs.
    pub fn axis(self) -> usize {
        self as usize % 2
    }
}

pub struct Style {
    pub floor: (Finish, u32),
    pub underfoot: Stuff,
    /// A carpet that leaves a border of floor.
    pub carpet: Option<(Finish, u32)>,
    pub dado: (Finish, u32),
    pub wall: (Finish, u32),
    pub trim: u32,
    pub has_beams: bool,
}

const GRAND: Style = Style {
    floor: (Marble, 0xffffff),
    underfoot: Stuff::Stone,
    carpet: None,
    dado: (Panels, 0x7a4028),
    wall: (Damask, 0xe8cf9c),
    trim: 0x5c2e1c,
    has_beams: true,
};
const DINING: Style = Style {
    floor: (Parquet, 0xc08c58),
    underfoot: Stuff::Wood,
    dado: (Panels, 0xf0e6d0),
    wall: (Damask, 0x6f9f8c),
    trim: 0xf0e6d0,
    ..GRAND
};
const BAR: Style = Style {
    floor: (Parquet, 0x96603c),
    underfoot: Stuff::Wood,
    dado: (Panels, 0x54301e),
    wall: (Damask, 0xa83a38),
    trim: 0x40241a,
    ..GRAND
};
const SERVICE: Style = Style {
    floor: (Quarry, 0xb8735a),
    dado: (Bricks, 0x4f8f80),
    wall: (Bricks, 0xeeeadc),
    trim: 0x2f5048,
    has_beams: false,
    ..GRAND
};
const VAULT: Style = Style {
    floor: (Quarry, 0x8a9298),
    dado: (Panels, 0x56646e),
    wall: (Bricks, 0x9aa6ac),
    trim: 0x39434a,
    ..GRAND
};
const CORRIDOR: Style = Style {
    floor: (Parquet, 0x96603c),
    underfoot: Stuff::Carpet,
    carpet: Some((Carpet, 0xffffff)),
    wall: (Stripes, 0xe6d2a4),
    has_beams: false,
    ..GRAND
};
const OFFICE: Style =
    Style { carpet: Some((Plush, 0x3f6650)), wall: (Stripes, 0xb8bc98), ..CORRIDOR };
const SUITE: Style = Style {
    carpet: Some((Plush, 0x8a3038)),
    wall: (Damask, 0x5878a8),
    underfoot: Stuff::Carpet,
    ..DINING
};

const fn bedroom(wall: u32, carpet: u32) -> Style {
    Style { carpet: Some((Plush, carpet)), wall: (Stripes, wall), has_beams: false, ..SUITE }
}

pub struct Room {
    pub name: &'static str,
    /// The middles of its west, north, east and south walls.
    pub bounds: [f32; 4],
    pub level: f32,
    /// A room as high as a storey is open to the one above.
    pub height: f32,
    pub style: Style,
}

impl Room {
    /// The lowest and highest corners of its floor, less a margin from the walls' middles.
    pub fn corners(&self, margin: f32) -> [Vec2; 2] {
        let [west, north, east, south] = self.bounds;
        [vec2(west, north) + margin, vec2(east, south) - margin]
    }

    /// The point some way out from a wall's face, at an x or a z along it.
    pub fn beside(&self, side: Side, along: f32, out: f32) -> [f32; 2] {
        let [low, high] = self.corners(HALF_WALL + out);
        let mut point = if matches!(side, Side::North | Side::West) { low } else { high };
        point[side.axis()] = along;
        point.into()
    }

    pub fn has_ceiling(&self) -> bool {
        self.height != UPSTAIRS
    }

    pub fn has_floor(&self) -> bool {
        self.level == 0.0 || !ROOMS.iter().any(|it| it.bounds == self.bounds && !it.has_ceiling())
    }

    /// The doorways in one of its walls.
    pub fn doorways(&self, side: Side) -> impl Iterator<Item = &'static Doorway> {
        DOORWAYS.iter().filter(move |it| {
            let (along, [low, high]) = (it.at[side.axis()], self.corners(0.0));
            it.level == self.level
                && (low[side.axis()]..high[side.axis()]).contains(&along)
                && Vec2::from(self.beside(side, along, -HALF_WALL)).distance(it.at.into()) < 0.01
        })
    }
}

const fn down(name: &'static str, bounds: [i8; 4], height: f32, style: Style) -> Room {
    let [west, north, east, south] = bounds;
    let bounds = [west as f32, north as f32, east as f32, south as f32];
    Room { name, bounds, level: 0.0, height, style }
}

const fn up(name: &'static str, bounds: [i8; 4], style: Style) -> Room {
    Room { level: UPSTAIRS, ..down(name, bounds, 3.2, style) }
}

pub static ROOMS: [Room; 23] = [
    down("vestibule", [-4, 8, 4, 15], 3.8, GRAND),
    down("lobby", [-9, -10, 9, 8], UPSTAIRS, GRAND),
    down("dining_room", [-23, -2, -9, 8], 4.2, DINING),
    down("passage", [-23, -5, -9, -2], 3.2, SERVICE),
    down("kitchen", [-23, -15, -13, -5], 3.2, SERVICE),
    down("pantry", [-13, -15, -9, -5], 3.2, SERVICE),
    down("back_stairs", [-26, -13, -23, -2], UPSTAIRS, SERVICE),
    down("bar", [9, -4, 23, 8], 3.25, BAR),
    down("office", [9, -10, 23, -4], 3.2, OFFICE),
    down("strongroom", [10, -20, 23, -10], 3.2, VAULT),
    Room { height: 4.0, ..up("gallery", [-9, -10, 9, 8], GRAND) },
    up("stairhead", [-26, -13, -23, -2], SERVICE),
    up("west_corridor", [-23, -13, -4, -10], CORRIDOR),
    up("room_1", [-23, -19, -16, -13], bedroom(0xd8a8a0, 0x6a4a58)),
    up("room_2", [-16, -19, -10, -13], bedroom(0xa4c0a0, 0x4a5c48)),
    up("room_3", [-10, -19, -4, -13], bedroom(0xe4c880, 0x80583a)),
    up("landing", [-4, -19, 4, -10], Style { wall: GRAND.wall, has_beams: true, ..CORRIDOR }),
    up("east_corridor", [4, -13, 23, -10], CORRIDOR),
    up("room_5", [10, -19, 16, -13], bedroom(0x9cb8d0, 0x3c4c6a)),
    up("room_6", [16, -19, 23, -13], bedroom(0xc0a8cc, 0x54466a)),
    up("south_corridor", [20, -10, 23, -2], CORRIDOR),
    up("salon", [9, -2, 23, 8], SUITE),
    up("study", [9, -10, 20, -2], Style { has_beams: true, ..OFFICE }),
];

pub struct Doorway {
    /// Its middle, on the line between two rooms.
    pub at: [f32; 2],
    pub level: f32,
    pub width: f32,
    /// How many doors hang in it.
    pub leaves: u8,
    pub locked_until: u8,
}

impl Doorway {
    pub fn height(&self) -> f32 {
        if self.leaves == 0 { 2.6 } else { 2.4 }
    }

    const fn locked_until(self, locked_until: u8) -> Self {
        Self { locked_until, ..self }
    }
}

const fn arch(x: f32, level: f32, z: f32, width: f32) -> Doorway {
    Doorway { at: [x, z], level, width, leaves: 0, locked_until: 0 }
}

const fn doors(x: f32, level: f32, z: f32, leaves: u8) -> Doorway {
    Doorway { leaves, ..arch(x, level, z, LEAF * leaves as f32) }
}

/// No way to a step's objective, however roundabout, leads through a door that is still locked.
pub static DOORWAYS: [Doorway; 33] = [
    doors(0.0, 0.0, 8.0, 2).locked_until(1),
    doors(-9.0, 0.0, 5.0, 2),
    doors(-9.0, 0.0, -0.5, 1),
    doors(-21.0, 0.0, -2.0, 1),
    doors(-14.0, 0.0, -2.0, 1),
    arch(-18.0, 0.0, -5.0, 2.0),
    doors(-11.0, 0.0, -5.0, 1),
    arch(-13.0, 0.0, -12.5, 1.8),
    doors(-23.0, 0.0, -3.4, 1).locked_until(2),
    doors(9.0, 0.0, 5.0, 2).locked_until(3),
    doors(9.0, 0.0, -0.5, 1).locked_until(3),
    doors(11.5, 0.0, -4.0, 1),
    doors(21.0, 0.0, -4.0, 1),
    arch(15.5, 0.0, -10.0, 2.2),
    arch(21.0, 0.0, -10.0, 1.6),
    arch(-23.0, UPSTAIRS, -11.5, 1.8),
    doors(-19.5, UPSTAIRS, -13.0, 1),
    arch(-16.0, UPSTAIRS, -14.8, 1.6),
    doors(-12.0, UPSTAIRS, -13.0, 1),
    doors(-8.0, UPSTAIRS, -13.0, 1),
    doors(-4.0, UPSTAIRS, -14.8, 1),
    arch(-4.0, UPSTAIRS, -11.5, 2.2),
    doors(0.0, UPSTAIRS, -10.0, 2).locked_until(2),
    arch(4.0, UPSTAIRS, -11.5, 2.2),
    doors(12.0, UPSTAIRS, -13.0, 1),
    arch(16.0, UPSTAIRS, -14.8, 1.6),
    doors(21.5, UPSTAIRS, -13.0, 1),
    arch(21.5, UPSTAIRS, -10.0, 2.2),
    doors(21.5, UPSTAIRS, -2.0, 1),
    doors(11.0, UPSTAIRS, -2.0, 1),
    arch(17.5, UPSTAIRS, -2.0, 2.0),
    arch(-10.0, UPSTAIRS, -14.8, 1.6),
    arch(-13.0, 0.0, -7.0, 1.8),
];
