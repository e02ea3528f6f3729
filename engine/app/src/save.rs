//! Going on from exactly where an app was: from memory, or from a file in another process.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use linefill_draw::Image;
use linefill_ecs::Snapshot;
use linefill_ecs::reflect::{References, StateHasher, Value};
use linefill_import::Model;
use serde::{Deserialize, Serialize};

use crate::assets::{Shelf, Stock, shared};
use crate::core::Core;
use crate::files::{FileKind, Header, check_size, in_file, json, paths};
use crate::level::Present;
use crate::{App, Error, Standing};

/// A [`Snapshot`] of an app's world, with the level and the assets that go with it.
pub struct AppSnapshot {
    world: Snapshot,
    level: Present,
    stock: Arc<Stock>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    level: Option<String>,
    /// The path of each number, if it has one.
    images: Vec<Option<String>>,
    models: Vec<Option<String>>,
    /// The numbers of the images that had not loaded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    missing: Vec<u32>,
    /// The kind, the id and the path of each other file that the world uses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    files: Vec<(String, u64, String)>,
    world: Value,
    /// A game's rules trust their own state, so a game opens only a world that it wrote.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seal: Option<String>,
}

impl App {
    /// A copy of the simulation, to [restore](Self::restore).
    pub fn snapshot(&self) -> AppSnapshot {
        self.core.snapshot()
    }

    /// Goes back to a snapshot, of this app or of one that was set up in the same way. It ends any
    /// recording.
    pub fn restore(&mut self, snapshot: &AppSnapshot) -> Result<(), Error> {
        self.core.end_recording()?;
        self.core.restore(snapshot);
        Ok(())
    }

    /// Saves the whole simulation, so that [`resume`](Self::resume) goes on to the same bits.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.core.save(path.as_ref())
    }

    /// Goes on from a save, in an app of the same title that has its systems. It ends any recording.
    /// After an error, nothing has changed.
    pub fn resume(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.core.resume(path.as_ref())
    }
}

impl Core {
    pub fn snapshot(&self) -> AppSnapshot {
        let (level, stock) = (self.level.clone(), self.assets.stock.clone());
        AppSnapshot { world: self.simulation.world.snapshot(), level, stock }
    }

    pub fn restore(&mut self, AppSnapshot { world, level, stock }: &AppSnapshot) {
        self.simulation.world.restore(world);
        (self.level, self.assets.stock) = (level.clone(), stock.clone());
    }

    pub fn save(&mut self, path: &Path) -> Result<(), Error> {
        FileKind::protect(path, Some(FileKind::Save))?;
        let header = Header::new(path, FileKind::Save, self.origin(), self.saved(path)?);
        json::save(path, &(json::compact(&header) + "\n"))
    }

    /// The state, for a file at `path` to hold.
    pub fn saved(&mut self, path: &Path) -> Result<Saved, Error> {
        fn paths_of<T>(shelf: &Shelf<T>, from: &Path) -> Vec<Option<String>> {
            shelf
                .items()
                .iter()
                .map(|item| Some(paths::spell(from, item.as_ref()?.path.as_ref()?)))
                .collect()
        }
        check_size(path, self.simulation.world.len())?;
        self.simulation.schedule.register_types(&mut self.simulation.world);
        let world = self.simulation.world.save().map_err(in_file(path))?;
        let mut files = BTreeMap::new();
        world.references(|kind, id| {
            if let Some((file, _)) = self.assets.shared.get(&(kind, id)) {
                files.entry((kind, id)).or_insert_with(|| paths::spell(path, file));
            }
        });
        let images = (0..).zip(self.assets.stock.images.items());
        let missing = images.filter(|(_, item)| item.as_ref().is_some_and(|item| item.is_awaited));
        Ok(Saved {
            missing: missing.map(|(number, _)| number).collect(),
            files: files.into_iter().map(|((kind, id), file)| (kind.into(), id, file)).collect(),
            seal: (self.is_sealed().then(|| serde_json::from_str(&json::compact(&world))))
                .and_then(|as_read| Some(seal(&as_read.ok()?))),
            level: self.level.path.file_name().map(|_| paths::spell(path, &self.level.path)),
            images: paths_of(&self.assets.stock.images, path),
            models: paths_of(&self.assets.stock.models, path),
            world,
        })
    }

    fn is_sealed(&self) -> bool {
        self.simulation.world.get_resource::<Standing>().is_some()
    }

    pub fn resume(&mut self, path: &Path) -> Result<(), Error> {
        let bytes = json::read_bytes(path).map_err(in_file(path))?;
        let text = json::checked_text(&bytes).map_err(in_file(path))?;
        let Header::<Saved> { origin, state: saved, .. } =
            Header::read(path, &text, FileKind::Save)?;
        if origin.name != self.origin.name {
            return Err(in_file(path)(format!(
                "it is a save of {:?}, not of {:?}",
                origin.name, self.origin.name
            )));
        }
        self.take_up(path, saved)
    }

    /// Goes on from the state that the file at `path` held.
    pub fn take_up(&mut self, path: &Path, saved: Saved) -> Result<(), Error> {
        if self.is_sealed() && Some(seal(&saved.world)) != saved.seal {
            return Err(in_file(path)(
                "its world has been edited or damaged since the game saved it",
            ));
        }
        let Self { simulation, assets, .. } = self;
        assets.all_or_none(|assets| {
            let Stock { images, models } = Arc::make_mut(&mut assets.stock);
            images.release(|_| false);
            models.release(|_| false);
            let mut numbers = Numbers {
                images: reload(path, &saved.images, |file, old| {
                    match saved.missing.binary_search(&old) {
                        Ok(_) => Ok(assets.load_or_chequer(file, false, Some(old))),
                        Err(_) => assets.load::<Image>(file, false, Some(old)),
                    }
                })?,
                models: reload(path, &saved.models, |file, old| {
                    assets.load::<Model>(file, false, Some(old))
                })?,
                files: BTreeMap::new(),
            };
            for (kind, old, typed) in &saved.files {
                let new = assets.load_shared(kind, &paths::locate(path, typed));
                numbers.files.insert(*old, new.map_err(in_file(path))?);
            }
            simulation
                .load(&saved.world, &mut numbers)
                .map_err(|error| in_file(path)(error.in_field("world")))
        })?;
        let level = saved.level.map(|level| paths::locate(path, &level));
        self.level = Present { path: level.unwrap_or_default(), ..Present::default() };
        self.end_recording()
    }
}

/// The hash of a world as it reads from a file. Stored saves depend on how it is made.
fn seal(as_read: &Value) -> String {
    let mut hasher = StateHasher::new();
    hash_as_read(as_read, &mut hasher);
    format!("{:016x}", hasher.finish())
}

/// It takes numbers by their bits, as a JSON library may change how it spells them.
fn hash_as_read(value: &Value, hasher: &mut StateHasher) {
    let mut tagged = |tag: u8, bytes: &[u8]| {
        hasher.bytes(&[tag]);
        hasher.bytes(bytes);
    };
    let length = |length: usize| (length as u64).to_le_bytes();
    match value {
        Value::Bool(flag) => tagged(1, &[u8::from(*flag)]),
        Value::Integer(number) => tagged(2, &number.to_le_bytes()),
        Value::Double(number) => tagged(3, &number.to_le_bytes()),
        Value::Text(text) => {
            tagged(4, &[]);
            hasher.text(text);
        }
        Value::List(items) => {
            tagged(5, &length(items.len()));
            items.iter().for_each(|item| hash_as_read(item, hasher));
        }
        Value::Map(fields) => {
            tagged(6, &length(fields.len()));
            for (name, field) in fields {
                hasher.text(name);
                hash_as_read(field, hasher);
            }
        }
        // Of the rest, a file holds only null.
        _ => tagged(0, &[]),
    }
}

/// Loads the assets that a save lists, and returns the number that each has now. That is the one it
/// had unless the program has since come to load other things.
fn reload(
    save: &Path,
    listed: &[Option<String>],
    mut load: impl FnMut(&Path, u32) -> Result<u32, Error>,
) -> Result<Vec<u32>, Error> {
    let number = |(old, typed): (u32, &Option<String>)| match typed {
        Some(typed) => load(&paths::locate(save, typed), old).map_err(in_file(save)),
        None => Ok(old),
    };
    (0..).zip(listed).map(number).collect()
}

struct Numbers {
    images: Vec<u32>,
    models: Vec<u32>,
    files: BTreeMap<u64, u64>,
}

impl References for Numbers {
    fn renumber(&mut self, kind: &'static str, id: u64) -> Option<u64> {
        let now =
            |numbers: &[u32], old: u64| numbers.get(old as usize).map_or(old, |&new| new.into());
        Some(match kind {
            "image" if id > 0 => now(&self.images, id - 1) + 1,
            "model" => now(&self.models, id),
            _ if shared::KINDS.contains(&kind) => self.files.get(&id).copied().unwrap_or(id),
            _ => id,
        })
    }
}
