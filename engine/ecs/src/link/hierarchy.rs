//! Parents and children.
//!
//! Each entity in a tree has a node that knows its parent, its two neighbours and its first and
//! last child. So a move takes constant time however many siblings there are, and a walk needs no
//! stack. Node 0 stands for no entity, and its children are the roots.

use std::fmt;
use std::iter::successors;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::reflect::{ReflectError, reflect_as_list};
use crate::resource::Role;
use crate::{Bundle, CommandQueue, Entity, Reflect, Resource, World};

#[derive(Clone, Copy, Default)]
struct Node {
    entity: Option<Entity>,
    parent: u32,
    previous: u32,
    next: u32,
    first: u32,
    last: u32,
}

/// Who is whose parent. Systems read it as `Res<Hierarchy>`, and change it through commands.
#[derive(Default)]
pub struct Hierarchy {
    nodes: Vec<Node>,
    unused: Vec<u32>,
    by_entity: FxHashMap<Entity, u32>,
}

/// Why an entity cannot have a parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParentError {
    /// The child or the parent is not alive.
    Dead,
    /// The parent is the child itself, or one of its descendants.
    Cycle,
}

impl fmt::Display for ParentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dead => "the child or the parent is not alive",
            Self::Cycle => "an entity cannot be its own parent or ancestor",
        })
    }
}

impl std::error::Error for ParentError {}

impl Hierarchy {
    /// An entity's parent.
    pub fn parent(&self, child: Entity) -> Option<Entity> {
        self.node(self.find(child)?.parent).entity
    }

    /// An entity's parent, that one's parent, and so on.
    pub fn ancestors(&self, child: Entity) -> impl Iterator<Item = Entity> {
        self.chain(self.find(child).map(|node| node.parent), |node| node.parent)
    }

    /// An entity's children, in the order that they were given to it.
    pub fn children(&self, parent: Entity) -> impl Iterator<Item = Entity> {
        self.chain(self.find(parent).map(|node| node.first), |node| node.next)
    }

    /// Everything below an entity, each before its own children.
    pub fn descendants(&self, parent: Entity) -> impl Iterator<Item = Entity> {
        self.by_entity.get(&parent).into_iter().flat_map(|&top| self.below(top)).map(|(id, _)| id)
    }

    /// Every entity that has a parent or a child, each before its own children, and how many
    /// ancestors it has.
    pub fn walk(&self) -> impl Iterator<Item = (Entity, usize)> {
        self.below(0)
    }

    pub(crate) fn next_sibling(&self, child: Entity) -> Option<Entity> {
        self.node(self.find(child)?.next).entity
    }

    fn find(&self, entity: Entity) -> Option<Node> {
        self.by_entity.get(&entity).map(|&at| self.node(at))
    }

    fn node(&self, at: u32) -> Node {
        self.nodes.get(at as usize).copied().unwrap_or_default()
    }

    fn chain(&self, start: Option<u32>, step: fn(&Node) -> u32) -> impl Iterator<Item = Entity> {
        successors(start.map(|at| self.node(at)), move |node| Some(self.node(step(node))))
            .map_while(|node| node.entity)
    }

    fn below(&self, top: u32) -> impl Iterator<Item = (Entity, usize)> {
        let step = move |&(mut node, mut depth): &(Node, usize)| {
            if node.first != 0 {
                return Some((self.node(node.first), depth + 1));
            }
            while node.next == 0 && depth > 0 {
                (node, depth) = (self.node(node.parent), depth - 1);
            }
            Some((self.node(node.next), depth))
        };
        successors(Some((self.node(self.node(top).first), 0)), step)
            .map_while(|(node, depth)| Some((node.entity?, depth)))
    }

    fn attach(&mut self, child: Entity, parent: Entity) -> Result<(), ParentError> {
        let has_children = self.find(child).is_some_and(|node| node.first != 0);
        if child == parent || has_children && self.ancestors(parent).any(|above| above == child) {
            return Err(ParentError::Cycle);
        }
        if self.parent(child) != Some(parent) {
            let (parent, child) = (self.node_for(parent), self.node_for(child));
            self.move_under(child, parent);
        }
        Ok(())
    }

    fn detach(&mut self, child: Entity) -> Option<Entity> {
        let (parent, at) = (self.parent(child)?, self.by_entity[&child]);
        self.move_under(at, 0);
        self.release_if_alone(at);
        Some(parent)
    }

    /// An entity's node, which is made a root if it is new.
    fn node_for(&mut self, entity: Entity) -> u32 {
        self.by_entity.get(&entity).copied().unwrap_or_else(|| {
            let at = self.unused.pop().unwrap_or(self.nodes.len().max(1) as u32);
            self.nodes.resize(self.nodes.len().max(at as usize + 1), Node::default());
            self.nodes[at as usize] = Node { entity: Some(entity), ..Node::default() };
            self.by_entity.insert(entity, at);
            self.append(at, 0);
            at
        })
    }

    fn move_under(&mut self, at: u32, parent: u32) {
        let left = self.node(at).parent;
        self.splice_out(at);
        self.append(at, parent);
        self.release_if_alone(left);
    }

    fn release_if_alone(&mut self, at: u32) {
        if let Node { entity: Some(entity), parent: 0, first: 0, .. } = self.node(at) {
            self.splice_out(at);
            self.by_entity.remove(&entity);
            self.unused.push(at);
        }
    }

    fn append(&mut self, at: u32, parent: u32) {
        let previous = std::mem::replace(&mut self.nodes[parent as usize].last, at);
        self.nodes[at as usize] = Node { parent, previous, next: 0, ..self.node(at) };
        match previous {
            0 => self.nodes[parent as usize].first = at,
            _ => self.nodes[previous as usize].next = at,
        }
    }

    fn splice_out(&mut self, at: u32) {
        let Node { parent, previous, next, .. } = self.node(at);
        match previous {
            0 => self.nodes[parent as usize].first = next,
            _ => self.nodes[previous as usize].next = next,
        }
        match next {
            0 => self.nodes[parent as usize].last = previous,
            _ => self.nodes[next as usize].previous = previous,
        }
    }

    fn copy(&self) -> Self {
        let Self { nodes, unused, by_entity } = self;
        Self { nodes: nodes.clone(), unused: unused.clone(), by_entity: by_entity.clone() }
    }
}

reflect_as_list!([] Hierarchy, (Entity, Entity),
    |this| this.walk().filter_map(|(child, _)| Some((child, this.parent(child)?))),
    |this, (child, parent)| match this.find(child) {
        // Parents come first, which also spares each child a search for a cycle.
        Some(_) => Err(ParentError::Cycle),
        None => this.attach(child, parent),
    }
    .map_err(|error| ReflectError::new(error.to_string()))?
);

impl Resource for Hierarchy {
    const ABSENT: Option<&Self> = Some(&Self {
        nodes: Vec::new(),
        unused: Vec::new(),
        by_entity: FxHashMap::with_hasher(FxBuildHasher),
    });

    fn role() -> Role {
        Role::Bookkeeping
    }

    /// Descendants die too, so every node of the dead ends alone.
    fn forget(&mut self, dead: &[Entity]) {
        dead.iter().for_each(|&entity| _ = self.detach(entity));
    }
}

impl World {
    /// Who is whose parent.
    pub fn hierarchy(&self) -> &Hierarchy {
        self.resource()
    }

    /// Makes an entity the last child of another, unless it is its child already. It is despawned
    /// when its parent is.
    pub fn set_parent(&mut self, child: Entity, parent: Entity) -> Result<(), ParentError> {
        if child == parent && self.contains(child) {
            return Err(ParentError::Cycle);
        }
        self.links_for::<Hierarchy>(&[child, parent])
            .ok_or(ParentError::Dead)?
            .attach(child, parent)
    }

    /// Frees an entity from its parent, and returns that. It keeps its own children.
    pub fn remove_parent(&mut self, child: Entity) -> Option<Entity> {
        self.get_resource_mut::<Hierarchy>()?.detach(child)
    }

    /// Spawns an entity as the last child of another, if that is alive.
    pub fn spawn_child(&mut self, parent: Entity, bundle: impl Bundle) -> Option<Entity> {
        let child = self.contains(parent).then(|| self.spawn(bundle))?;
        self.set_parent(child, parent).ok().map(|()| child)
    }
}

impl CommandQueue {
    /// Records [`World::set_parent`]. One that is refused does nothing.
    pub fn set_parent(&mut self, child: Entity, parent: Entity) {
        self.push(move |world| _ = world.set_parent(child, parent));
    }

    /// Records [`World::remove_parent`].
    pub fn remove_parent(&mut self, child: Entity) {
        self.push(move |world| _ = world.remove_parent(child));
    }

    /// Records [`World::spawn_child`].
    pub fn spawn_child(&mut self, parent: Entity, bundle: impl Bundle) {
        self.push(move |world| _ = world.spawn_child(parent, bundle));
    }
}
