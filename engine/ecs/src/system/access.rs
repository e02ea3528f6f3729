//! What systems read and write, and whether two of them could touch the same data.
//!
//! Two queries cannot meet in a table if one requires a component that the other excludes.

use std::any::{TypeId, type_name};

use super::MainThread;
use crate::reflect::name_of;
use crate::{Component, Reflect, Resource, World, component};

/// One use of a component.
#[derive(Clone, Copy)]
struct Use {
    index: usize,
    name: &'static str,
    writes: bool,
}

impl Use {
    fn clashes(&self, other: &Use) -> bool {
        self.index == other.index && (self.writes || other.writes)
    }

    fn as_borrow(&self) -> String {
        format!("&{}{}", if self.writes { "mut " } else { "" }, self.name)
    }
}

/// One use of something that a world has one of, through a parameter written `param<name>`.
struct SingleUse {
    id: TypeId,
    param: &'static str,
    name: String,
    writes: bool,
}

impl SingleUse {
    fn clashes(&self, other: &Self) -> bool {
        self.id == other.id && (self.writes || other.writes)
    }

    fn as_param(&self) -> String {
        format!("{}<{}>", self.param, self.name)
    }
}

/// The first two items of a list for which `clash` has something to say.
fn first_pair<T, R>(items: &[T], clash: impl Fn(&T, &T) -> Option<R>) -> Option<R> {
    (1..items.len())
        .find_map(|at| items[..at].iter().find_map(|earlier| clash(earlier, &items[at])))
}

/// A type's name without module paths or elided lifetimes.
pub(crate) fn short_name(full: &str) -> String {
    let is_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
    let pieces = full.split_inclusive(|c| !is_path(c));
    let short: String = pieces.filter_map(|piece| piece.rsplit("::").next()).collect();
    short.replace("'_, ", "").replace(", ()>", ">")
}

pub struct QueryAccess {
    name: &'static str,
    uses: Vec<Use>,
    /// The components whose stamps it reads.
    observed: Vec<Use>,
    required: Vec<usize>,
    excluded: Vec<usize>,
    types: Vec<Register>,
    untraced: Vec<String>,
}

/// Whether a value may be, or own, more memory than a trace can afford to leave out.
pub(super) fn is_bulky<T>() -> bool {
    std::mem::needs_drop::<T>() || size_of::<T>() > 256
}

/// Makes one type known to a world.
type Register = fn(&mut World);

impl QueryAccess {
    pub(crate) fn named<Q>() -> Self {
        Self {
            name: type_name::<Q>(),
            uses: Vec::new(),
            observed: Vec::new(),
            required: Vec::new(),
            excluded: Vec::new(),
            types: Vec::new(),
            untraced: Vec::new(),
        }
    }

    pub(crate) fn component<T: Component>(&mut self, writes: bool) {
        self.uses.push(Use { index: component::index_of::<T>(), name: name_of::<T>(), writes });
        if std::mem::needs_drop::<T>() {
            self.untraced.push(format!("what `{}` points to", name_of::<T>()));
        }
    }

    pub(crate) fn observe<T: Component>(&mut self) {
        let (index, name) = (component::index_of::<T>(), name_of::<T>());
        self.observed.push(Use { index, name, writes: false });
    }

    pub(crate) fn require<T: Component>(&mut self) {
        self.required.push(component::index_of::<T>());
        self.types.push(|world| _ = world.register::<T>());
    }

    pub(crate) fn exclude<T: Component>(&mut self) {
        self.excluded.push(component::index_of::<T>());
        self.types.push(|world| _ = world.register::<T>());
    }

    /// Keeps the uses that `declare` adds, but not its claims about which tables match.
    pub(crate) fn optionally(&mut self, declare: impl FnOnce(&mut Self)) {
        let (required, excluded) = (self.required.len(), self.excluded.len());
        declare(self);
        self.required.truncate(required);
        self.excluded.truncate(excluded);
    }

    pub(crate) fn clash_within(&self) -> Option<String> {
        first_pair(&self.uses, |a, b| {
            a.clashes(b).then(|| {
                let (query, a, b) = (short_name(self.name), a.as_borrow(), b.as_borrow());
                format!("`{query}` asks for both `{a}` and `{b}`: ask for it once")
            })
        })
    }

    /// Each one's use of a component that both could reach in one table, and one of them writes.
    fn clash_with<'a>(&'a self, other: &'a Self) -> Option<(&'a Use, &'a Use)> {
        pairs(&self.uses, &other.uses).find(|(a, b)| a.clashes(b)).filter(|_| !self.is_apart(other))
    }

    /// A component whose stamps this reads and the other writes, in whatever table.
    fn watches<'a>(&'a self, other: &'a Self) -> Option<(&'a Use, &'a Use)> {
        pairs(&self.observed, &other.uses).find(|(a, b)| a.clashes(b))
    }

    fn is_apart(&self, other: &Self) -> bool {
        let shuts_out =
            |a: &Self, b: &Self| a.required.iter().any(|index| b.excluded.contains(index));
        shuts_out(self, other) || shuts_out(other, self)
    }
}

fn pairs<'a, T>(ours: &'a [T], theirs: &'a [T]) -> impl Iterator<Item = (&'a T, &'a T)> {
    ours.iter().flat_map(move |a| theirs.iter().map(move |b| (a, b)))
}

#[derive(Default)]
pub struct Access {
    queries: Vec<QueryAccess>,
    resources: Vec<SingleUse>,
    /// Every component and resource that it names.
    pub(super) types: Vec<Register>,
    /// What it can reach that no query describes to a trace.
    pub(super) untraced: Vec<String>,
    /// Whether the system has commands to apply.
    pub(crate) defers: bool,
    /// Whether it keeps something in the world, and so must be prepared before each run.
    pub(crate) remembers: bool,
    /// Whether it must run on the thread that runs the schedule.
    pub(crate) pinned: bool,
}

impl Access {
    pub(crate) fn query(&mut self, mut query: QueryAccess) {
        self.untraced.append(&mut query.untraced);
        self.types.extend(&query.types);
        self.queries.push(query);
    }

    /// The resource `T`, which the user asks for as `param<Named>`.
    pub(crate) fn resource<T: Resource, Named: Reflect>(
        &mut self,
        param: &'static str,
        writes: bool,
    ) {
        let (id, name) = (TypeId::of::<T>(), name_of::<Named>().into());
        self.types.push(|world| _ = world.register_resource::<T>());
        self.single(SingleUse { id, param, name, writes }, is_bulky::<T>());
    }

    pub(super) fn main_thread<T: 'static>(&mut self) {
        // A type can be both kinds of resource, so the two need different ids.
        let (id, name) = (TypeId::of::<MainThread<T>>(), short_name(type_name::<T>()));
        self.single(SingleUse { id, param: "MainThread", name, writes: true }, is_bulky::<T>());
        self.pinned = true;
    }

    fn single(&mut self, single: SingleUse, is_bulky: bool) {
        self.untraced.extend(is_bulky.then(|| format!("`{}`", single.as_param())));
        self.resources.push(single);
    }

    /// Adds what a run condition touches.
    pub(super) fn include(&mut self, condition: Self) {
        self.queries.extend(condition.queries);
        self.resources.extend(condition.resources);
        self.types.extend(condition.types);
        self.remembers |= condition.remembers;
    }

    /// Why one system's parameters cannot be held together.
    pub(crate) fn clash_within(&self) -> Option<String> {
        let between_queries = |a: &QueryAccess, b: &QueryAccess| {
            let (component, a, b) = (
                a.clash_with(b)
                    .or_else(|| a.watches(b).or(b.watches(a)).filter(|_| !a.is_apart(b)))?
                    .0
                    .name,
                short_name(a.name),
                short_name(b.name),
            );
            Some(format!(
                "`{a}` and `{b}` can both reach `{component}` of one entity, and one writes it: \
                 keep them apart with `With` and `Without`, or merge them"
            ))
        };
        let between_resources = |a: &SingleUse, b: &SingleUse| {
            a.clashes(b)
                .then(|| format!("it asks for both `{}` and `{}`", a.as_param(), b.as_param()))
        };
        (self.queries.iter().find_map(QueryAccess::clash_within))
            .or_else(|| first_pair(&self.queries, between_queries))
            .or_else(|| first_pair(&self.resources, between_resources))
    }

    /// How each of two systems asks for something that keeps them from running together.
    pub(crate) fn clash_with(&self, other: &Self) -> Option<[String; 2]> {
        let queries = || pairs(&self.queries, &other.queries);
        let component = queries()
            .find_map(|(a, b)| a.clash_with(b))
            .map(|(a, b)| [a.as_borrow(), b.as_borrow()]);
        // Even in different tables: rows carry their stamps between tables, so which of the two
        // took its stamp first must not be left to the threads.
        let watches = |a: &QueryAccess, b: &QueryAccess| {
            let (observed, written) = a.watches(b)?;
            Some([format!("Changed<{}>", observed.name), written.as_borrow()])
        };
        let stamps = || {
            queries()
                .find_map(|(a, b)| watches(a, b).or_else(|| watches(b, a).map(|[b, a]| [a, b])))
        };
        component.or_else(stamps).or_else(|| {
            let (a, b) = pairs(&self.resources, &other.resources).find(|(a, b)| a.clashes(b))?;
            Some([a.as_param(), b.as_param()])
        })
    }
}
