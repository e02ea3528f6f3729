//! Reads the flat navmeshes of the Polyanya benchmarks.

use std::path::Path;

use glam::Vec3;

use super::{Polygons, number};
use crate::error::{Fault, Place, ensure, fault};
use crate::text::{read_lines, whole_number};
use crate::{ImportError, limits};

impl Polygons {
    /// Reads a `.mesh` file of version 2, whose x and y become x and z. Its lists of neighbours are not used.
    pub fn read_mesh(path: &Path) -> Result<Self, ImportError> {
        read_lines(path, limits::GRID_BYTES, |lines| {
            next(lines, "\"mesh\"", |word| expect(word()?, "mesh"))?;
            next(lines, "a version", |word| expect(word()?, "2"))?;
            let [vertices, faces] = next(lines, "the numbers of vertices and polygons", |word| {
                let counts = [whole_number(word()?)?, whole_number(word()?)?];
                limits::VERTICES.allows([counts[0] as usize])?;
                limits::TRIANGLES.allows([counts[1] as usize]).map(|()| counts)
            })?;
            let mut polygons = Self::default();
            for _ in 0..vertices {
                polygons.vertices.push(next(lines, "a vertex", |word| {
                    Ok(Vec3::new(number(word()?)?, 0.0, number(word()?)?))
                })?);
            }
            for _ in 0..faces {
                polygons.faces.push(next(lines, "a polygon", |word| {
                    let corners = whole_number(word()?)?;
                    limits::FACE_CORNERS.allows([corners as usize])?;
                    let corner = |_| {
                        let place = whole_number(word()?)?;
                        ensure!(place < vertices, "it lists vertex {place}, of only {vertices}");
                        Ok(place)
                    };
                    (0..corners).map(corner).collect()
                })?);
            }
            match lines.next() {
                Some((number, _)) => Err(fault!("line {number}: expected only {faces} polygons")),
                None => Ok(polygons),
            }
        })
    }
}

/// Lends `parse` the words of the next line.
fn next<'a, T>(
    lines: &mut dyn Iterator<Item = (usize, &'a str)>,
    what: &str,
    parse: impl FnOnce(&mut dyn FnMut() -> Result<&'a str, Fault>) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let (number, line) = lines.next().ok_or_else(|| fault!("expected {what}, found the end"))?;
    let mut words = line.split_whitespace();
    parse(&mut || words.next().ok_or_else(|| fault!("it is too short for {what}")))
        .at(format_args!("line {number}"))
}

fn expect(found: &str, wanted: &str) -> Result<(), Fault> {
    let is_right = found.eq_ignore_ascii_case(wanted);
    ensure!(is_right, "expected {wanted:?}, found {:?}", crate::text::start(found));
    Ok(())
}
