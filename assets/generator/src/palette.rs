//! The one palette of the games and their menus. In typed art, a letter stands for each colour.

/// sRGB with straight alpha.
pub type Color = [u8; 4];

pub const CLEAR: Color = [0; 4];

macro_rules! palette {
    ($($letter:literal $name:ident $rgb:literal,)*) => {
        $(pub const $name: Color = (($rgb as u32) << 8 | 0xff).to_be_bytes();)*

        /// A full stop is clear. Panics on a letter that has no colour.
        pub fn color(letter: char) -> Color {
            match letter {
                '.' => CLEAR,
                $($letter => $name,)*
                _ => panic!("the palette has no {letter:?}"),
            }
        }
    };
}

palette! {
    'k' INK 0x14101f, 'n' NIGHT 0x221c35, 'd' DUSK 0x35304f, 's' SLATE 0x4f4d6e,
    'g' STONE 0x777a99, 'm' MIST 0xaab1c7, 'w' BONE 0xf2f0e5,
    'r' BLOOD 0x7a1f38, 'R' RED 0xd6383f, 'o' ORANGE 0xf2823a, 'y' GOLD 0xffd15c,
    'b' BARK 0x4a2f35, 'B' RUST 0x8a5440, 't' SKIN 0xe3a983,
    'f' PINE 0x1f4a45, 'F' MOSS 0x3d7d4a, 'l' LIME 0x86bf54, 'L' ACID 0xd0ee7a,
    'u' NAVY 0x24397a, 'U' BLUE 0x3b76c9, 'c' CYAN 0x6fd6e8,
    'p' PLUM 0x5a2b6e, 'P' VIOLET 0xa04fb0, 'i' PINK 0xf590b0,
}
