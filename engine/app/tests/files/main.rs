//! Levels, maps, sheets, saves and recordings, through an app and real files.

mod animations;
mod levels;
mod map_pictures;
mod maps;
mod refusals;
mod reloading;
mod replays;
mod saves;
mod sheets;
mod switching;
mod tutorial;
mod writing;

use std::path::PathBuf;

use linefill::prelude::*;
use linefill_assets::{DISC, HUMANOID, RING};

#[derive(Component, Clone, Debug, PartialEq)]
struct Guard {
    health: u8,
    speed: f32,
    post: Option<Vec2>,
    boss: Option<Entity>,
}

impl Default for Guard {
    fn default() -> Self {
        Self { health: 10, speed: 1.5, post: Some(Vec2::ONE), boss: None }
    }
}

/// It has no default.
#[derive(Component, Debug, PartialEq)]
struct Aim(Entity);

#[derive(Reflect, Debug, Default, PartialEq)]
struct Owes {
    coins: u32,
}

#[derive(Resource, Debug, Default, PartialEq)]
struct Goal {
    flag: Option<Entity>,
    laps: u32,
}

/// An app whose only knowledge of this file's types comes from a system's parameters.
fn app_with(choose: impl FnOnce(&mut Options)) -> App {
    let mut options = Options::default();
    (options.no_render, options.threads) = (true, Some(1));
    choose(&mut options);
    let mut app = App::new("test", options).unwrap();
    let rules = |_: Query<(&Guard, &Aim)>, _: Res<Relations<Owes>>, _: Option<Res<Goal>>| {};
    app.add_system(rules.named("rules"));
    app
}

fn app() -> App {
    app_with(|_| {})
}

fn named(app: &mut App, name: &str) -> Entity {
    app.world().names().find(name).unwrap_or_else(|| panic!("no {name}"))
}

/// A folder of `../shared/data`. Without it a test says that it is skipped.
fn outside(name: &str) -> Option<PathBuf> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    if !folder.is_dir() {
        // The test harness hides what `eprintln!` writes.
        let notice = format!("skipped: there is no ../shared/data/{name}\n");
        std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
    }
    folder.is_dir().then_some(folder)
}

/// It holds `art/disc.png`, `art/ring.png` and `art/hero.glb`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, asset) in
            [("art/disc.png", DISC), ("art/ring.png", RING), ("art/hero.glb", HUMANOID)]
        {
            folder.write(name, asset.bytes);
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// A level of these entities.
    fn level(&self, name: &str, entities: &str) -> PathBuf {
        self.write(name, format!(r#"{{"format": 1, "entities": [{entities}]}}"#))
    }

    /// Writes [`FORT`] and its prefab.
    fn fort(&self) -> PathBuf {
        self.write("parts/tower.json", TOWER);
        self.write("fort.json", FORT)
    }
}

const TOWER: &str = r#"{"format": 1, "entities": [
    {"name": "base", "Position2": [0, 0], "Angle": 0, "DiscBody": {"radius": 2}, "tags": ["tower"]},
    {"name": "gun", "Offset2": {"position": [1, 0]}, "Aim": "base", "Guard": {"health": 3},
     "Sprite": {"image": "../art/ring.png"}},
    {"Offset2": {"position": [0, 1]}}
]}"#;

/// It uses every part of the format, and is laid out as the engine writes it.
const FORT: &str = r#"{
  "format": 1,
  "resources": {
    "CollisionRules": {"restitution": 0.25},
    "Goal": {"flag": "north/gun"}
  },
  "prefabs": {
    "coin": {"tags": ["loot"], "Position2": [0, 0], "Sprite": {"image": "art/disc.png"}}
  },
  "entities": [
    {"name": "hat", "parent": "Türsteher 門", "Offset3": {"position": [0, 2, 0]}},
    {
      "name": "Türsteher 門",
      "Guard": {"speed": 2, "post": null, "boss": "south"},
      "ModelInstance": {"model": "art/hero.glb"},
      "Position2": [3, 4],
      "Velocity2": [1, 0],
      "relations": {"Owes": ["south", {"hat": {"coins": 7}}]}
    },
    {"name": "north", "prefab": "parts/tower.json", "Position2": [0, 10]},
    {
      "name": "south",
      "prefab": "parts/tower.json",
      "Position2": [0, -10],
      "without": ["DiscBody"],
      "overrides": {"gun": {"Aim": "north/gun", "Guard": {"speed": 0}}}
    },
    {"prefab": "coin", "enabled": false, "Sprite": {"layer": 2}}
  ]
}
"#;
