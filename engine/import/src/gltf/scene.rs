//! Orders the nodes level by level, which poses fastest, and finds the meshes that the default scene shows.
//!
//! No node may have two parents, so a walk from the roots meets each node once, and one that it
//! never meets hangs from a cycle. The walk keeps its own queue: a tree may have any depth.

use std::ops::Range;

use glam::{Mat3, Mat4, Quat, Vec3};
use linefill_anim::{Joint, Transform};

use super::schema::{Document, Mesh, Node, Whole};
use crate::error::{Fault, Place, ensure, fault};
use crate::limits;

pub(super) struct Scene {
    pub joints: Vec<Joint>,
    /// What became of each node, in the file's order.
    pub nodes: Vec<Placed>,
    /// For each mesh, the nodes of the scene that show it.
    pub instances: Vec<Vec<usize>>,
    /// Each node of the scene that has a light, and the light.
    pub lights: Vec<(usize, Whole)>,
    /// The resting weights of every instance's morph targets.
    pub morph_weights: Vec<f32>,
}

#[derive(Clone, Default)]
pub(super) struct Placed {
    pub joint: u32,
    /// Its share of the morph weights.
    pub morphs: Range<u32>,
}

impl Scene {
    pub fn new(document: &Document) -> Result<Self, Fault> {
        let parents = parents(&document.nodes)?;
        let order = parents_first(&document.nodes, &parents)?;
        let mut shown = roots_of_default_scene(document, &parents)?;
        let mut scene = Self {
            joints: Vec::with_capacity(order.len()),
            nodes: vec![Placed::default(); order.len()],
            instances: vec![Vec::new(); document.meshes.len()],
            lights: Vec::new(),
            morph_weights: Vec::new(),
        };
        let targets = |mesh: &Mesh| mesh.primitives.iter().map(|one| one.targets.len()).max();
        let meshes: Vec<_> =
            document.meshes.iter().map(|mesh| (mesh, targets(mesh).unwrap_or(0))).collect();
        for index in order {
            let (node, parent) = (&document.nodes[index], parents[index]);
            let place = format_args!("nodes[{index}]");
            scene.nodes[index].joint = scene.joints.len() as u32;
            let rest = rest(node).at(place)?;
            scene.joints.push(Joint { parent: parent.map(|at| scene.nodes[at].joint), rest });
            shown[index] |= parent.is_some_and(|parent| shown[parent]);
            let light = node.extensions.punctual.as_ref().filter(|_| shown[index]);
            scene.lights.extend(light.map(|it| (index, it.light)));
            if let (true, Some(mesh)) = (shown[index], node.mesh) {
                let &(found, targets) = mesh.of("meshes", &meshes).at(place)?;
                let weights = node.weights.as_deref().or(found.weights.as_deref());
                scene.nodes[index].morphs = scene.add_morphs(targets, weights).at(place)?;
                scene.instances[mesh.get()].push(index);
            }
        }
        Ok(scene)
    }

    pub fn joint_names(&self, document: &Document) -> Vec<String> {
        let mut names = vec![String::new(); self.joints.len()];
        for (node, placed) in document.nodes.iter().zip(&self.nodes) {
            names[placed.joint as usize] = node.name.clone().unwrap_or_default();
        }
        names
    }

    fn add_morphs(&mut self, count: usize, weights: Option<&[f32]>) -> Result<Range<u32>, Fault> {
        let first = self.morph_weights.len();
        limits::MORPH_WEIGHTS.allows([first + count])?;
        match weights {
            Some(weights) if count > 0 => {
                let found = weights.len();
                ensure!(found == count, "expected {count} morph weights, found {found}");
                self.morph_weights.extend(weights);
            }
            _ => self.morph_weights.resize(first + count, 0.0),
        }
        Ok(first as u32..self.morph_weights.len() as u32)
    }
}

fn parents(nodes: &[Node]) -> Result<Vec<Option<usize>>, Fault> {
    let mut parents = vec![None; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for child in &node.children {
            child.of("nodes", nodes).at(format_args!("nodes[{index}].children"))?;
            let child = child.get();
            if let Some(other) = parents[child].replace(index) {
                return Err(fault!(
                    "nodes[{child}] is a child of both nodes[{other}] and nodes[{index}], but \
                     nodes must form trees, with no cycle or shared child"
                ));
            }
        }
    }
    Ok(parents)
}

fn parents_first(nodes: &[Node], parents: &[Option<usize>]) -> Result<Vec<usize>, Fault> {
    let mut order: Vec<usize> = (0..nodes.len()).filter(|&at| parents[at].is_none()).collect();
    let (mut met, mut visited) = (vec![false; nodes.len()], 0);
    while let Some(&index) = order.get(visited) {
        (met[index], visited) = (true, visited + 1);
        order.extend(nodes[index].children.iter().map(|child| child.get()));
    }
    // Climbing as many steps as there are nodes ends on the cycle itself.
    let mut climb = std::iter::successors(met.iter().position(|met| !met), |&at| parents[at]);
    match climb.nth(nodes.len()) {
        Some(index) => Err(fault!("nodes[{index}] is its own ancestor: a node cycle")),
        None => Ok(order),
    }
}

/// Marks the roots to show. A file without scenes shows them all.
fn roots_of_default_scene(
    document: &Document,
    parents: &[Option<usize>],
) -> Result<Vec<bool>, Fault> {
    if document.scenes.is_empty() && document.scene.is_none() {
        return Ok(vec![true; parents.len()]);
    }
    let index = document.scene.unwrap_or_default();
    let place = format_args!("scenes[{}].nodes", index.get());
    let mut shown = vec![false; parents.len()];
    for root in &index.of("scenes", &document.scenes).at("scene")?.nodes {
        let parent = root.of("nodes", parents).at(place)?;
        ensure!(parent.is_none(), "{place}: expected roots, but nodes[{}] is a child", root.get());
        shown[root.get()] = true;
    }
    Ok(shown)
}

fn rest(node: &Node) -> Result<Transform, Fault> {
    let rest = match &node.matrix {
        Some(matrix) => decompose(Mat4::from_cols_array(matrix)),
        None => Transform {
            translation: node.translation.into(),
            rotation: node.rotation.map_or(Quat::IDENTITY, Quat::from_array),
            scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        },
    };
    let finite =
        rest.translation.is_finite() && rest.rotation.is_finite() && rest.scale.is_finite();
    ensure!(finite, "its transform has a number too large for 32 bits");
    Ok(rest)
}

/// Unlike glam's, this copes with a scale of zero, which exporters use to hide or flatten a node.
fn decompose(matrix: Mat4) -> Transform {
    let columns = [0, 1, 2].map(|axis| matrix.col(axis).truncate());
    let mut axes = columns.map(Vec3::normalize_or_zero);
    if let Some(lost) = axes.iter().position(|&axis| axis == Vec3::ZERO) {
        let (next, last) = ((lost + 1) % 3, (lost + 2) % 3);
        if axes[next] == Vec3::ZERO {
            axes[next] = axes[last].normalize_or(Vec3::Z).any_orthonormal_vector();
        }
        if axes[last] == Vec3::ZERO {
            axes[last] = axes[next].any_orthonormal_vector();
        }
        axes[lost] = axes[next].cross(axes[last]);
    }
    let mut scale = Vec3::from(columns.map(Vec3::length));
    if axes[0].dot(axes[1].cross(axes[2])) < 0.0 {
        (axes[0], scale.x) = (-axes[0], -scale.x);
    }
    let rotation = Quat::from_mat3(&Mat3::from_cols(axes[0], axes[1], axes[2]));
    Transform { translation: matrix.w_axis.truncate(), rotation, scale }
}
