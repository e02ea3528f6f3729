//! Reads grid maps and their lists of queries, in the formats of the Moving AI benchmarks.

use std::path::Path;

use glam::IVec2;

use crate::error::{Fault, Place, ensure, fault};
use crate::text::{read_lines, start, whole_number};
use crate::{ImportError, limits};

/// A `.map` file: which cells can be walked on. Cell (0, 0) is at the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridMap {
    /// In cells.
    pub width: u32,
    /// In cells.
    pub height: u32,
    /// Row by row.
    pub open: Vec<bool>,
}

/// The width and the height.
fn header(lines: &mut dyn Iterator<Item = (usize, &str)>) -> Result<[u32; 2], Fault> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (place, value) = (format_args!("line {number}"), value.trim());
        match key.to_ascii_lowercase().as_str() {
            "type" if value.eq_ignore_ascii_case("octile") => {}
            "width" => width = Some(whole_number(value).at(place)?),
            "height" => height = Some(whole_number(value).at(place)?),
            "map" => {
                let size = width.zip(height).map(<[u32; 2]>::from);
                return size.ok_or_else(|| fault!("{place}: expected a width and a height first"));
            }
            _ => {
                let expected = r#""type octile", "height N", "width N" or "map""#;
                return Err(fault!("{place}: expected {expected}, found {:?}", start(line)));
            }
        }
    }
    Err(fault!(r#"expected a line that says "map", and then the rows"#))
}

impl GridMap {
    /// Reads a map. `.`, `G` and `S` are open, and `@`, `O`, `T`, `W` and `#` are blocked.
    pub fn read(path: &Path) -> Result<Self, ImportError> {
        read_lines(path, limits::GRID_BYTES, |lines| {
            let [width, height] = header(lines)?;
            ensure!(width > 0 && height > 0, "expected a width and a height above 0");
            limits::GRID_CELLS.allows([width as usize, height as usize])?;
            let (mut open, mut rows) = (Vec::new(), 0);
            for (number, row) in lines {
                ensure!(rows < height, "line {number}: a row too many for a height of {height}");
                for (column, cell) in (1..).zip(row.chars()) {
                    open.push(match cell {
                        '.' | 'G' | 'S' => true,
                        '@' | 'O' | 'T' | 'W' | '#' => false,
                        _ => {
                            let expected = "expected one of . G S @ O T W #";
                            return Err(fault!(
                                "line {number}, cell {column}: {expected}, found {cell:?}"
                            ));
                        }
                    });
                }
                let found = row.len();
                ensure!(
                    found == width as usize,
                    "line {number}: expected {width} cells, found {found}"
                );
                rows += 1;
            }
            ensure!(rows == height, "expected {height} rows, found {rows}");
            Ok(Self { width, height, open })
        })
    }

    /// Reads the start and the goal of each query in a `.scen` file for this map.
    pub fn read_queries(&self, path: &Path) -> Result<Vec<[IVec2; 2]>, ImportError> {
        read_lines(path, limits::GRID_BYTES, |lines| {
            let mut lines = lines.peekable();
            ensure!(lines.peek().is_some(), "expected queries, found an empty file");
            lines.next_if(|line| line.1.to_ascii_lowercase().starts_with("version"));
            lines.map(|(number, line)| self.query(line).at(format_args!("line {number}"))).collect()
        })
    }

    fn query(&self, line: &str) -> Result<[IVec2; 2], Fault> {
        // From the end, since the map's name may have spaces.
        let mut fields: Vec<_> = line.split_whitespace().rev().take(9).collect();
        let names = "bucket, map, width, height, start x and y, goal x and y, length";
        ensure!(fields.len() == 9, "expected nine fields ({names}), found {}", fields.len());
        fields.reverse();
        let pair =
            |at: usize| Ok::<_, Fault>([whole_number(fields[at])?, whole_number(fields[at + 1])?]);
        let ([width, height], size) = (pair(2)?, format_args!("{} by {}", self.width, self.height));
        ensure!(
            [width, height] == [self.width, self.height],
            "this query is for a map of {width} by {height}, and the map is {size}"
        );
        let cell = |[x, y]: [u32; 2]| {
            ensure!(x < width && y < height, "{x},{y} is outside the map of {size}");
            Ok(IVec2::new(x as i32, y as i32))
        };
        Ok([cell(pair(4)?)?, cell(pair(6)?)?])
    }
}
