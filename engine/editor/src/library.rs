//! The files and prefabs that a level could use: the program's own, and those near the level.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use linefill::FileKind;
use linefill::client::workbench::files;
use linefill::ecs::reflect::Value;
use linefill::sim::{Animations, BehaviourTree, ScriptGraph, SoundFile};

use crate::Project;
use crate::document::{Contents, is_unsaved};
use crate::scene::Scene;
use crate::values::{self, Parts};

pub const MODEL: &str = "model";
pub const IMAGE: &str = "image";
/// How far the search goes under the level's folder, and how many names it reads.
const MOST_DEPTH: usize = 2;
const MOST_NAMES: usize = 4000;
/// Larger JSON is not read to find out what it is.
const MOST_JSON_BYTES: u64 = 1 << 18;

#[derive(Default)]
pub struct Library {
    /// Each file's kind of reference and full path, the level's neighbours first.
    files: Vec<(&'static str, PathBuf)>,
    /// Those of the game's levels, with paths as the document would have them.
    pub prefabs: BTreeMap<String, Value>,
}

fn neighbours(folder: &Path) -> Vec<PathBuf> {
    let (mut found, mut folders, mut names) = (Vec::new(), vec![folder.to_owned()], 0);
    for _ in 0..=MOST_DEPTH {
        let entries = std::mem::take(&mut folders)
            .into_iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten();
        for entry in entries.take(MOST_NAMES - names) {
            names += 1;
            if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                if entry.path().is_dir() { &mut folders } else { &mut found }.push(entry.path());
            }
        }
    }
    found.sort();
    found
}

impl Library {
    pub fn new(project: &Project, contents: &Contents, scene: &mut Scene) -> Self {
        let assets = scene.app.assets();
        let mut built_in = Vec::from_iter(
            files::embedded(assets).filter(|it| !is_unsaved(it)).map(Path::to_owned),
        );
        built_in.sort();
        let near = contents.file.as_deref().and_then(Path::parent).map(neighbours);
        let kind = |path: &Path| match &*path.extension()?.to_str()?.to_lowercase() {
            "glb" | "gltf" => Some(MODEL),
            "png" | "jpg" | "jpeg" => Some(IMAGE),
            "wav" | "ogg" | "flac" | "mp3" => Some(SoundFile::KIND),
            "json"
                if path.metadata().is_ok_and(|it| !it.is_file() || it.len() > MOST_JSON_BYTES) =>
            {
                None
            }
            "json" => match assets.kind_of(path)? {
                FileKind::Animations => Some(Animations::KIND),
                FileKind::Tree => Some(BehaviourTree::KIND),
                FileKind::Script => Some(ScriptGraph::KIND),
                _ => None,
            },
            _ => None,
        };
        let all = near.into_iter().flatten().chain(built_in);
        let mut library = Self {
            files: all.filter_map(|path| Some((kind(&path)?, path))).collect(),
            ..Self::default()
        };
        for path in project.starter.iter().chain(&project.levels) {
            let Ok(level) = files::read(scene.app.assets(), path).and_then(|it| values::parse(&it))
            else {
                continue;
            };
            let mut level =
                values::map([("prefabs", level.get("prefabs").cloned().unwrap_or(Value::Null))]);
            scene.types.respell(&mut level, path, |_, full| files::spell(&contents.home, &full));
            for (name, prefab) in level.slot("prefabs").pairs() {
                library.prefabs.entry(name.clone()).or_insert_with(|| prefab.clone());
            }
        }
        library
    }

    pub fn files<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Path> {
        self.files.iter().filter(move |it| it.0 == kind).map(|it| &*it.1)
    }
}

/// A file's folder and name, without its extension.
pub fn short_name(path: &Path) -> String {
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    format!("{}/{}", folder.display(), path.file_stem().unwrap_or_default().display())
}
