//! Reads the faces of Wavefront OBJ, and nothing else of it.

use std::path::Path;

use glam::Vec3;

use super::{Polygons, number};
use crate::error::{Fault, Place, ensure, fault};
use crate::text::{read_lines, start};
use crate::{ImportError, limits};

impl Polygons {
    /// Reads the `v` and `f` lines of an `.obj` file.
    pub fn read_obj(path: &Path) -> Result<Self, ImportError> {
        read_lines(path, limits::TEXT_BYTES, |lines| {
            let (mut polygons, mut triangles) = (Self::default(), limits::TRIANGLES);
            let mut whole = String::new();
            for (number, line) in lines {
                let line = line.split('#').next().unwrap_or_default();
                whole.extend([line.trim_end_matches('\\'), " "]);
                if !line.ends_with('\\') {
                    let added = polygons.add(&whole).and_then(|more| triangles.charge([more]));
                    added.at(format_args!("line {number}"))?;
                    whole.clear();
                }
            }
            ensure!(
                !polygons.faces.is_empty(),
                "expected faces, as in \"f 1 2 3\", and found none"
            );
            Ok(polygons)
        })
    }

    /// Returns how many triangles a line is worth.
    fn add(&mut self, line: &str) -> Result<usize, Fault> {
        let (mut words, count) = (line.split_whitespace(), self.vertices.len());
        match words.next() {
            Some("v") => {
                limits::VERTICES.allows([count + 1])?;
                let mut next =
                    || number(words.next().ok_or_else(|| fault!("expected x, y and z"))?);
                self.vertices.push(Vec3::new(next()?, next()?, next()?));
                Ok(0)
            }
            Some("f") => {
                let corners = words.clone().count();
                ensure!(corners >= 3, "expected at least 3 corners, found {corners}");
                limits::FACE_CORNERS.allows([corners])?;
                self.faces.push(words.map(|word| corner(word, count)).collect::<Result<_, _>>()?);
                Ok(corners - 2)
            }
            Some(word) if word.starts_with(char::is_alphabetic) && word != "V" && word != "F" => {
                Ok(0)
            }
            Some(word) => Err(fault!("expected a keyword such as v or f, found {:?}", start(word))),
            None => Ok(0),
        }
    }

    /// Cuts its faces into triangles. One that is not convex is cut within its outline.
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let (mut triangles, mut ring) = (Vec::new(), Vec::new());
        for face in &self.faces {
            ring.clear();
            ring.extend(face.iter().map(|&corner| self.vertices[corner as usize]));
            let sectors = ring.array_windows().map(|[a, b]| (*a - ring[0]).cross(*b - ring[0]));
            let (normal, mut at) = (sectors.sum(), 0);
            while ring.len() >= 3 {
                let corners = |at: usize| [0, 1, 2].map(|step| ring[(at + step) % ring.len()]);
                let ear = (at..at + ring.len()).find(|&at| is_ear(corners(at), &ring, normal));
                // An outline that crosses itself may have none, and is not searched again.
                let Some(ear) = ear.filter(|_| ring.len() > 3) else {
                    triangles.extend(ring[1..].array_windows().map(|&[b, c]| [ring[0], b, c]));
                    break;
                };
                triangles.push(corners(ear));
                at = (ear + 1) % ring.len();
                ring.remove(at);
            }
        }
        triangles
    }
}

/// A word such as `7/1/3`, which counts from 1, or backwards from -1.
fn corner(word: &str, count: usize) -> Result<u32, Fault> {
    let typed = word.split('/').next().and_then(|first| first.parse::<i64>().ok());
    let place = typed.map(|typed| if typed < 0 { typed + count as i64 } else { typed - 1 });
    let place = place.filter(|place| (0..count as i64).contains(place)).map(|place| place as u32);
    place.ok_or_else(|| {
        fault!("expected one of the {count} vertices so far, found {:?}", start(word))
    })
}

fn is_ear(corners @ [a, b, c]: [Vec3; 3], ring: &[Vec3], normal: Vec3) -> bool {
    let side = |from: Vec3, to: Vec3, point: Vec3| (to - from).cross(point - from).dot(normal);
    let holds = |&point: &Vec3| {
        !corners.contains(&point)
            && [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| side(from, to, point) >= 0.0)
    };
    side(a, b, c) > 0.0 && !ring.iter().any(holds)
}
