//! Reads a file of a tree, with each subtree written out where it is used.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use linefill_ai::tree::Branch;
use linefill_ecs::reflect::{ReflectError, Value};

use super::build::{List, MOST_DEPTH};
use super::{BehaviourTree, Entry, Job};
use crate::Vocabulary;
use crate::internal::LevelFiles;
use crate::reading::{
    Beside, Outcome, at_most, check_format, only, optional, plain, required, unknown,
};

const FORMAT: u32 = 1;
const MOST_SUBTREES: usize = 256;
const MOST_FILES: usize = 64;
const MOST_NAME_BYTES: usize = 256;
const SUBTREE: &str = "Subtree";
/// Each with the settings that it has when a file gives only its children.
const BRANCHES: [(&str, Branch); 11] = [
    ("Selector", Branch::Selector),
    ("Choice", Branch::Choice),
    ("Sequence", Branch::Sequence),
    ("Guard", Branch::Guard),
    ("Parallel", Branch::Parallel { need: 0 }),
    ("Succeeder", Branch::Succeeder),
    ("Failer", Branch::Failer),
    ("Inverter", Branch::Inverter),
    ("DoOnce", Branch::DoOnce),
    ("Repeat", Branch::Repeat { times: 0 }),
    ("Cooldown", Branch::Cooldown { seconds: 0.0 }),
];

impl BehaviourTree {
    /// Each branch that a file can name, with the settings that it has if it is given only children.
    #[doc(hidden)]
    pub const BRANCHES: &[(&str, Branch)] = &BRANCHES;

    /// Reads a file, and any whose subtrees it uses. An error gives the place in it.
    #[doc(hidden)]
    pub fn read(path: &Path, vocabulary: &Vocabulary, files: &mut dyn LevelFiles) -> Outcome<Self> {
        let (documents, list, using) = Default::default();
        let mut reader = Reader { vocabulary, files, documents, list, using };
        reader.part(path, None)?;
        let entries = std::mem::take(&mut reader.list).entries;
        // A subtree that is not used yet is checked too.
        let file = reader.document(path)?;
        for (name, _) in subtrees(&file)? {
            reader.part(path, Some(name))?;
            reader.list = List::default();
        }
        Ok(Self::new(entries, &path.to_string_lossy()))
    }

    /// One that only waits, which stands for a file that is not read.
    #[doc(hidden)]
    pub fn idle(path: &Path) -> Self {
        let job = Job::Leaf(Arc::new(crate::leaves::Wait::new(1.0)));
        Self::new(vec![Entry { job, depth: 0, name: String::new() }], &path.to_string_lossy())
    }
}

fn subtrees(file: &Value) -> Outcome<&[(String, Value)]> {
    let all = file.get("subtrees").map_or(Ok(&[][..]), Value::fields);
    let all = all.map_err(|error| error.in_field("subtrees"))?;
    at_most(MOST_SUBTREES, all.len(), "subtrees").map(|()| all)
}

struct Reader<'a> {
    vocabulary: &'a Vocabulary,
    files: &'a mut dyn LevelFiles,
    documents: BTreeMap<PathBuf, Rc<Value>>,
    list: List,
    /// The roots and subtrees that the node in hand is inside.
    using: Vec<(PathBuf, Option<String>)>,
}

impl Reader<'_> {
    fn document(&mut self, path: &Path) -> Outcome<Rc<Value>> {
        if !self.documents.contains_key(path) {
            at_most(MOST_FILES, self.documents.len() + 1, "files")?;
            let file = self.files.document(path).map_err(ReflectError::new)?;
            check_format(&file, FORMAT)?;
            only(&file, &["format", "root", "subtrees"])?;
            self.documents.insert(path.into(), file.into());
        }
        Ok(self.documents[path].clone())
    }

    /// A file's root, or one of its subtrees.
    fn part(&mut self, path: &Path, name: Option<&str>) -> Outcome<()> {
        let (file, this) = (self.document(path)?, (path.to_owned(), name.map(String::from)));
        if let Some(first) = self.using.iter().position(|used| *used == this) {
            let names = self.using[first..].iter().chain([&this]);
            let names: Vec<_> =
                names.map(|it| format!("{:?}", it.1.as_deref().unwrap_or("root"))).collect();
            return Err(ReflectError::new(format!(
                "a cycle of subtrees: {}",
                names.join(" uses ")
            )));
        }
        at_most(MOST_DEPTH, self.using.len(), "subtrees inside each other")?;
        self.using.push(this);
        match name {
            None => required(&file, "root", |node| self.node(node, path))?,
            Some(name) => {
                let all = subtrees(&file)?;
                let found = all.iter().find(|it| it.0 == name);
                let found =
                    found.ok_or_else(|| unknown("subtree", name, all.iter().map(|it| &*it.0)))?;
                self.node(&found.1, path).map_err(|it| it.in_field(name).in_field("subtrees"))?;
            }
        }
        self.using.pop();
        Ok(())
    }

    fn node(&mut self, node: &Value, path: &Path) -> Outcome<()> {
        static NO_SETTINGS: Value = Value::Map(Vec::new());
        let mut fields = node.fields().into_iter().flatten().filter(|field| field.0 != "name");
        let (kind, settings) = match (node, fields.next(), fields.next()) {
            (Value::Text(kind), ..) => (kind, &NO_SETTINGS),
            (_, Some((kind, settings)), None) => (kind, settings),
            _ => {
                let wanted = r#"one node such as {"Wait": 2}, and at most a "name" beside it"#;
                return Err(ReflectError::expected(wanted, node));
            }
        };
        let at = self.list.entries.len();
        let read = if let Some(&(_, branch)) = BRANCHES.iter().find(|it| it.0 == kind) {
            self.branch(branch, settings, path)
        } else if kind == SUBTREE {
            self.subtree(settings, path)
        } else if let Some(leaf) = self.vocabulary.leaves.get(kind.as_str()) {
            let leaf = leaf.read(settings, &mut Beside { file: path, files: self.files });
            leaf.and_then(|leaf| self.list.add(Job::Leaf(leaf)))
        } else {
            let known = BRANCHES.iter().map(|it| it.0).chain([SUBTREE]);
            return Err(unknown("node", kind, known.chain(self.vocabulary.leaves.keys().copied())));
        };
        read.map_err(|error| error.in_field(kind))?;
        optional(node, "name", |name| self.name(at, &plain::<String>(name)?)).map(drop)
    }

    fn name(&mut self, at: usize, name: &str) -> Outcome<()> {
        at_most(MOST_NAME_BYTES, name.len(), "bytes of a name").map(|()| self.list.rename(at, name))
    }

    fn branch(&mut self, branch: Branch, settings: &Value, path: &Path) -> Outcome<()> {
        let setting = |name| only(settings, &[name, "do"]).map(|()| name);
        let is_list = matches!(settings, Value::List(_));
        let branch = match branch {
            Branch::Cooldown { .. } => {
                Branch::Cooldown { seconds: required(settings, setting("seconds")?, plain)? }
            }
            _ if is_list => branch,
            Branch::Parallel { .. } => {
                Branch::Parallel { need: optional(settings, setting("need")?, plain)?.unwrap_or(0) }
            }
            Branch::Repeat { .. } => {
                Branch::Repeat { times: optional(settings, setting("times")?, plain)?.unwrap_or(0) }
            }
            _ => return Err(ReflectError::expected("a list of its children", settings)),
        };
        self.list.add(Job::Branch(branch))?;
        let mut children = |list: &Value| {
            let mut items = list.items()?.iter().enumerate();
            items.try_for_each(|(at, it)| self.node(it, path).map_err(|it| it.in_element(at)))
        };
        if is_list { children(settings) } else { required(settings, "do", children) }?;
        self.list.close()
    }

    /// `NAME` in this file, `FILE.json` for another's root, or `FILE.json#NAME`.
    fn subtree(&mut self, target: &Value, path: &Path) -> Outcome<()> {
        let (target, at) = (plain::<String>(target)?, self.list.entries.len());
        let (file, name) = match target.rsplit_once('#') {
            Some((file, name)) => (Some(file), Some(name)),
            None if target.to_lowercase().ends_with(".json") => (Some(&*target), None),
            None => (None, Some(&*target)),
        };
        let other = file.map(|file| self.files.locate(path, file));
        self.part(other.as_deref().unwrap_or(path), name).map_err(|error| {
            ReflectError::new(file.map_or(error.to_string(), |file| format!("{file:?}: {error}")))
        })?;
        name.map_or(Ok(()), |name| self.name(at, name))
    }
}
