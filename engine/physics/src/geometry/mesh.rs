//! Cuts a mesh into triangles that know their neighbours, so that nothing catches on an inner edge.

use glam::Vec3;

use super::{Convex, Kind};
use crate::Refusal;
use crate::refusal::{LARGEST, bounded, require};

const MOST_TRIANGLES: usize = 1 << 21;
/// A triangle is a mere line if its height is less than this share of its longest edge.
const SLIVER: f32 = 1e-6;

pub(super) fn cut(
    vertices: &[Vec3],
    triangles: &[[u32; 3]],
    add: &mut dyn FnMut(Convex),
) -> Result<(), Refusal> {
    require(triangles.len() <= MOST_TRIANGLES, "a mesh has at most 2,097,152 triangles")?;
    let mut pieces = Vec::with_capacity(triangles.len());
    for triangle in triangles {
        let mut corners = [Vec3::ZERO; 3];
        for (corner, &index) in corners.iter_mut().zip(triangle) {
            let missing = Refusal::Other("a triangle names a vertex that the mesh does not have");
            let vertex = *vertices.get(index as usize).ok_or(missing)?;
            // Adding zero makes −0 the same place as 0.
            *corner = bounded("a vertex", vertex, LARGEST)? + 0.0;
        }
        let [a, b, c] = corners;
        let longest =
            [b - a, c - b, a - c].map(Vec3::length_squared).into_iter().fold(1e-6, f32::max);
        if (b - a).cross(c - a).length() > SLIVER * longest {
            // An edge with no neighbour has its own start for one, which rules nothing out.
            pieces.push(Convex::new(Kind::Triangle, 0.0, &[a, b, c, a, b, c]));
        }
    }
    // A face given from both sides is one face.
    let key = |piece: &Convex| {
        let mut corners = [0, 1, 2].map(|corner| place(piece, corner));
        corners.sort_unstable();
        corners
    };
    pieces.sort_by_cached_key(key);
    pieces.dedup_by_key(|piece| key(piece));
    link_edges(&mut pieces);
    measure_corners(&mut pieces);
    pieces.into_iter().for_each(add);
    Ok(())
}

fn place(piece: &Convex, corner: usize) -> [u32; 3] {
    piece.points[corner % 3].to_array().map(f32::to_bits)
}

/// Each corner of each piece, sorted by a key.
fn sorted<K: Ord>(pieces: &[Convex], key: impl Fn(&Convex, usize) -> K) -> Vec<(K, usize, usize)> {
    let corners = (0..pieces.len()).flat_map(|piece| [0, 1, 2].map(|corner| (piece, corner)));
    let mut keyed: Vec<_> =
        corners.map(|(piece, at)| (key(&pieces[piece], at), piece, at)).collect();
    keyed.sort_unstable();
    keyed
}

/// Gives each edge its neighbour, and lets normals lean freely at the ends of open and sharp ones.
fn link_edges(pieces: &mut [Convex]) {
    let edges = sorted(pieces, |piece, edge| {
        let (from, to) = (place(piece, edge), place(piece, edge + 1));
        [from.min(to), from.max(to)]
    });
    for shared in edges.chunk_by(|a, b| a.0 == b.0) {
        let mut is_smooth = false;
        if let [(_, first, edge), (_, second, other)] = *shared {
            let far =
                [pieces[first].points[(edge + 2) % 3], pieces[second].points[(other + 2) % 3]];
            (pieces[first].points[3 + edge], pieces[second].points[3 + other]) = (far[1], far[0]);
            let (from, to) = (pieces[first].points[edge], pieces[first].points[(edge + 1) % 3]);
            let wings = far.map(|far| (far - from).reject_from(to - from).normalize_or_zero());
            is_smooth = wings[0].dot(wings[1]) < -0.5;
        }
        for &(_, piece, edge) in shared.iter().filter(|_| !is_smooth) {
            pieces[piece].marks[edge] = u8::MAX;
            pieces[piece].marks[(edge + 1) % 3] = u8::MAX;
        }
    }
}

/// Bounds how far the faces round each vertex bend from one another.
fn measure_corners(pieces: &mut [Convex]) {
    for shared in sorted(pieces, place).chunk_by(|a, b| a.0 == b.0) {
        let first = pieces[shared[0].1].plane();
        let lean = |&(_, piece, corner): &(_, usize, usize)| {
            // Two faces differ by no more than each does from the first.
            let bend = 2.0 * pieces[piece].plane().cross(first).length();
            pieces[piece].marks[corner].max(((bend - 1e-4) * 255.0).ceil() as u8)
        };
        let most = shared.iter().map(lean).max().unwrap_or(0);
        shared.iter().for_each(|&(_, piece, corner)| pieces[piece].marks[corner] = most);
    }
}
