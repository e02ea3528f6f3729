//! Trees, scripts and the sounds that they and bodies make, through an app and real files.

mod boards;
mod leaves;
mod manual;
mod refusals;
mod scripts;
mod sounds;
mod trees;

use std::path::PathBuf;

use linefill::prelude::*;
use linefill::sim::FromDatum;
use linefill::sim::internal::Remark;

/// An app, and a folder for its files.
struct Stage {
    app: App,
    folder: tempfile::TempDir,
}

impl Stage {
    fn new() -> Self {
        Self::with(|_| {})
    }

    fn with(choose: impl FnOnce(&mut Options)) -> Self {
        let mut options = Options::default();
        (options.no_render, options.threads) = (true, Some(1));
        choose(&mut options);
        let mut app = App::new("test", options).unwrap();
        linefill_assets::all().for_each(|asset| app.assets().embed(asset.name, asset.bytes));
        Self { app, folder: tempfile::tempdir().unwrap() }
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::write(&path, contents).unwrap();
        path
    }

    /// Writes `tree.json`.
    fn tree(self, root: &str) -> Self {
        self.write("tree.json", format!(r#"{{"format": 1, "root": {root}}}"#));
        self
    }

    /// Writes `script.json`.
    fn script(self, nodes: &str) -> Self {
        self.write("script.json", format!(r#"{{"format": 1, "nodes": {{{nodes}}}}}"#));
        self
    }

    /// In the entities, `BRAIN`, `SCRIPT` and `FLOOR` stand for what they say.
    fn level(mut self, entities: &str) -> Self {
        let entities = entities
            .replace("BRAIN", r#""Brain": {"tree": "tree.json"}"#)
            .replace("SCRIPT", r#""Script": {"graph": "script.json"}"#)
            .replace("FLOOR", &block([0.0, -0.5, 0.0], [40.0, 1.0, 40.0], ""));
        let resources = r#"{"PhysicsRules": {"layers": ["glass"]}}"#;
        let text =
            format!(r#"{{"format": 1, "resources": {resources}, "entities": [{entities}]}}"#);
        self.app.switch_level(self.write("level.json", text)).unwrap();
        self
    }

    fn run(&mut self, ticks: u64) -> &mut Self {
        self.app.advance(ticks).unwrap();
        self
    }

    /// Runs, and lists each `T` with the tick, from now, in which it was sent.
    fn watch<T: Reflect + Clone + Send + Sync>(&mut self, ticks: u64) -> Vec<(u64, T)> {
        self.app.world().keep_events::<T>(1 << 20);
        let mut all = Vec::new();
        for tick in 0..ticks {
            let before = self.app.world().events::<T>().count();
            all.extend(
                self.run(1).app.world().events::<T>().skip(before).map(|it| (tick, it.clone())),
            );
        }
        all
    }

    fn said(&mut self, ticks: u64) -> Vec<String> {
        self.watch::<Remark>(ticks)
            .into_iter()
            .map(|(tick, it)| format!("{tick} {}", it.lines.join("|")))
            .collect()
    }

    fn named(&mut self, name: &str) -> Entity {
        self.app.world().names().find(name).unwrap_or_else(|| panic!("no {name}"))
    }

    fn value<T: FromDatum>(&mut self, name: &str, key: &str) -> Option<T> {
        let entity = self.named(name);
        self.app.world().get::<Blackboard>(entity)?.get(key)
    }

    fn place(&mut self, name: &str) -> Vec3 {
        let entity = self.named(name);
        self.app.world().get::<Position3>(entity).unwrap().0
    }

    fn put(&mut self, name: &str, at: [f32; 3]) -> &mut Self {
        let entity = self.named(name);
        self.app.world().insert(entity, Position3(at.into()));
        self
    }

    fn kill(&mut self, name: &str) -> &mut Self {
        let entity = self.named(name);
        self.app.world().despawn(entity);
        self
    }
}

/// A static box, with more fields for its collider.
fn block(at: [f32; 3], size: [f32; 3], more: &str) -> String {
    format!(
        r#"{{"Position3": {at:?}, "Colliders3": [{{"shape": {{"Box": {{"size": {size:?}}}}}{more}}}]}}"#
    )
}
