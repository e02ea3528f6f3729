//! Reads glTF 2.0 and flattens its default scene into a [`Model`].
//!
//! Reading has two halves. The first follows every reference and adds up what the file asks for,
//! at a cost in line with its size. Only then does the second read vertices, keys and pixels.

mod accessor;
mod animation;
mod binding;
mod container;
mod flatten;
mod light;
mod material;
mod primitive;
mod scene;
mod schema;
mod source;
mod texture;

use linefill_anim::{Bounds, read_vertex};
use linefill_base::Tier;

use self::accessor::Accessors;
use self::animation::ClipPlan;
use self::flatten::Geometry;
use self::scene::Scene;
pub(crate) use self::source::Origin;
use self::texture::Textures;
use crate::cache::Images;
use crate::error::{Fault, ensure};
use crate::{ImportError, Model};

pub(crate) fn read(
    bytes: &[u8],
    mut origin: Origin,
    images: &mut Images,
    warnings: &mut Vec<ImportError>,
) -> Result<Model, Fault> {
    let (document, binary_chunk) = container::open(bytes)?;
    let scene = Scene::new(&document)?;
    let buffers = origin.buffers(&document, binary_chunk)?;
    let views = source::views(&document, &buffers)?;
    let accessors = Accessors::new(&document, &views)?;
    let clips = ClipPlan::all(&document, &scene, &accessors)?;
    let geometry = Geometry::plan(&document, &scene, &accessors)?;
    let lamps = light::read(&document, &scene)?;

    let (mut textures, mut notes) = (Textures::new(&document, &views, &origin, images), Vec::new());
    let flat = geometry.flatten(&mut textures, &mut notes)?;
    let clips = clips.iter().map(|clip| clip.read(&flat.skeleton)).collect::<Result<_, _>>()?;
    let mut model = Model {
        file: origin.file.to_owned(),
        skeleton: flat.skeleton,
        joint_names: scene.joint_names(&document),
        skin: flat.skin,
        mesh: flat.mesh,
        vertex_count: flat.vertex_count,
        clips,
        lamps,
        bounds: None,
    };
    // The scalar tier gives the same bits on every machine.
    model.mesh.rest = model.skinned(Tier::SCALAR, model.skeleton.rest_pose());
    model.bounds = rest_bounds(&model)?;

    if let count @ 1.. = geometry.points_and_lines {
        notes.push(format!("only triangles are drawn; primitives of points or lines: {count}"));
    }
    notes.extend(
        textures.failures.iter().map(|cause| format!("{cause}; a chequer is drawn instead")),
    );
    warnings.extend(notes.iter().map(|note| ImportError::new(origin.file, note)));
    Ok(model)
}

fn rest_bounds(model: &Model) -> Result<Option<Bounds>, Fault> {
    let positions = (0..model.vertex_count).map(|slot| read_vertex(&model.mesh.rest, slot).0);
    let finite = positions.clone().all(|position| position.is_finite());
    ensure!(finite, "the nodes' transforms carry a vertex to infinity");
    Ok(Bounds::around(positions))
}
