//! Reads the sections that are typed in `layouts.txt`.

use std::sync::LazyLock;

use super::{COLUMNS, Loot, ROWS, Species, Tile};

/// The built-in layouts.
pub static LAYOUTS: LazyLock<Vec<Layout>> = LazyLock::new(|| {
    Layout::read_all(include_str!("layouts.txt")).unwrap_or_else(|why| panic!("layouts.txt:{why}"))
});

/// What one letter stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Tile(Tile),
    Foe(Species),
    /// A foe or nothing, by the [difficulty](super::Difficulty).
    Stray,
    Loot(Loot),
}

const KEY: [(char, Mark); 13] = [
    ('.', Mark::Tile(Tile::Air)),
    ('#', Mark::Tile(Tile::Rock)),
    ('=', Mark::Tile(Tile::Block)),
    ('$', Mark::Tile(Tile::Ore)),
    ('^', Mark::Tile(Tile::Spikes)),
    ('o', Mark::Foe(Species::Jelly)),
    ('v', Mark::Foe(Species::Bat)),
    ('b', Mark::Foe(Species::Beetle)),
    ('x', Mark::Foe(Species::Urchin)),
    ('f', Mark::Foe(Species::Frog)),
    ('?', Mark::Stray),
    ('*', Mark::Loot(Loot::Gem)),
    ('+', Mark::Loot(Loot::Heart)),
];

#[derive(Clone, Debug)]
pub struct Layout {
    pub name: String,
    /// The least depth at which it is dealt. Without one, it appears only where it is asked for.
    pub from: Option<u32>,
    pub rows: Vec<[Mark; COLUMNS]>,
}

impl Layout {
    /// Each layout is a heading and then its rows. An error starts with its line's number.
    pub fn read_all(text: &str) -> Result<Vec<Self>, String> {
        let mut lines = (1..).zip(text.lines().map(str::trim)).peekable();
        let mut layouts = Vec::new();
        while let Some((number, heading)) = lines.find(|(_, line)| !line.is_empty()) {
            let mut layout = Self::headed(heading).map_err(|why| format!("{number}: {why}"))?;
            while let Some((number, row)) = lines.next_if(|(_, line)| line.starts_with('|')) {
                layout.rows.push(read_row(row).map_err(|why| format!("{number}: {why}"))?);
            }
            if layout.rows.len() != ROWS {
                return Err(format!("{number}: expected {ROWS} rows, found {}", layout.rows.len()));
            }
            layouts.push(layout);
        }
        Ok(layouts)
    }

    fn headed(heading: &str) -> Result<Self, String> {
        let (name, from) = heading.rsplit_once(" from ").unzip();
        let depth =
            |from: &str| from.parse().map_err(|_| format!("expected a depth, found {from:?}"));
        let from = from.map(depth).transpose()?;
        Ok(Self { name: name.unwrap_or(heading).into(), from, rows: Vec::new() })
    }
}

fn read_row(line: &str) -> Result<[Mark; COLUMNS], String> {
    let mark = |letter| match KEY.iter().find(|(known, _)| *known == letter) {
        Some(&(_, mark)) => Ok(mark),
        None => Err(format!(
            "expected one of {}, found {letter:?}",
            String::from_iter(KEY.map(|it| it.0))
        )),
    };
    let marks = line.trim_matches('|').chars().map(mark).collect::<Result<Vec<_>, _>>()?;
    marks
        .try_into()
        .map_err(|marks: Vec<_>| format!("expected {COLUMNS} columns, found {}", marks.len()))
}
