//! What systems read and write, and whether two of them could touch the same data.
//!
//! Two queries cannot meet in a table if one requires a component that the other excludes.

use std::any::type_name;

use crate::{Component, Resource, component, resource};

/// One use of a component or resource.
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

    fn as_param(&self) -> String {
        format!("{}<{}>", if self.writes { "ResMut" } else { "Res" }, self.name)
    }
}

/// The first two items of a list for which `clash` has something to say.
fn first_pair<T, R>(items: &[T], clash: impl Fn(&T, &T) -> Option<R>) -> Option<R> {
    (1..items.len())
        .find_map(|at| items[..at].iter().find_map(|earlier| clash(earlier, &items[at])))
}

/// A type's name without module paths or elided lifetimes.
pub(super) fn short_name(full: &str) -> String {
    let is_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
    let pieces = full.split_inclusive(|c| !is_path(c));
    let short: String = pieces.filter_map(|piece| piece.rsplit("::").next()).collect();
    short.replace("'_, ", "").replace(", ()>", ">")
}

pub struct QueryAccess {
    name: &'static str,
    uses: Vec<Use>,
    required: Vec<usize>,
    excluded: Vec<usize>,
}

impl QueryAccess {
    pub(crate) fn named<Q>() -> Self {
        Self {
            name: type_name::<Q>(),
            uses: Vec::new(),
            required: Vec::new(),
            excluded: Vec::new(),
        }
    }

    pub(crate) fn component<T: Component>(&mut self, writes: bool) {
        self.uses.push(Use { index: component::index_of::<T>(), name: T::NAME, writes });
    }

    /// Notes that a filter reads `T`'s stamps, which any other use of `T` already covers.
    pub(crate) fn observe<T: Component>(&mut self) {
        if self.uses.iter().all(|used| used.index != component::index_of::<T>()) {
            self.component::<T>(false);
        }
    }

    pub(crate) fn require<T: Component>(&mut self) {
        self.required.push(component::index_of::<T>());
    }

    pub(crate) fn exclude<T: Component>(&mut self) {
        self.excluded.push(component::index_of::<T>());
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

    /// A component that both could reach in one table, and one of them writes.
    fn clash_with(&self, other: &Self) -> Option<&'static str> {
        let apart = |a: &Self, b: &Self| a.required.iter().any(|index| b.excluded.contains(index));
        if apart(self, other) || apart(other, self) {
            return None;
        }
        shared(&self.uses, &other.uses)
    }
}

fn shared(ours: &[Use], theirs: &[Use]) -> Option<&'static str> {
    ours.iter().find(|a| theirs.iter().any(|b| a.clashes(b))).map(|clash| clash.name)
}

#[derive(Default)]
pub struct Access {
    queries: Vec<QueryAccess>,
    resources: Vec<Use>,
    /// Whether the system has commands to apply.
    pub(crate) defers: bool,
}

impl Access {
    pub(crate) fn query(&mut self, query: QueryAccess) {
        self.queries.push(query);
    }

    pub(crate) fn resource<T: Resource>(&mut self, writes: bool) {
        self.resources.push(Use { index: resource::index_of::<T>(), name: T::NAME, writes });
    }

    /// Why one system's parameters cannot be held together.
    pub(crate) fn clash_within(&self) -> Option<String> {
        let between_queries = |a: &QueryAccess, b: &QueryAccess| {
            let (component, a, b) = (a.clash_with(b)?, short_name(a.name), short_name(b.name));
            Some(format!(
                "`{a}` and `{b}` can both reach `{component}` of one entity, and one writes it: \
                 keep them apart with `With` and `Without`, or merge them"
            ))
        };
        let between_resources = |a: &Use, b: &Use| {
            a.clashes(b)
                .then(|| format!("it asks for both `{}` and `{}`", a.as_param(), b.as_param()))
        };
        (self.queries.iter().find_map(QueryAccess::clash_within))
            .or_else(|| first_pair(&self.queries, between_queries))
            .or_else(|| first_pair(&self.resources, between_resources))
    }

    /// A component or resource that keeps two systems from running together.
    pub(crate) fn clash_with(&self, other: &Self) -> Option<&'static str> {
        let against =
            |ours: &QueryAccess| other.queries.iter().find_map(|theirs| ours.clash_with(theirs));
        self.queries.iter().find_map(against).or_else(|| shared(&self.resources, &other.resources))
    }
}
