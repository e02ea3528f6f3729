//! The state after every system of some ticks: saved by one run, and compared by another.
//!
//! A trace is MessagePack: a [`Head`], then a [`Record`] for each step. The state is cut into parts,
//! which are columns, lists of rows and resources, and a record holds those that the step changed.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::ops::Range;
use std::path::PathBuf;

use linefill_base::{StateHasher, check_format};
use linefill_ecs::reflect::Value;
use linefill_ecs::system::Step;
use linefill_ecs::{Reflect, World};
use linefill_import::PendingFile;
use linefill_sim::{Actions, Simulation, Time};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::difference;
use crate::files::{FileKind, TRACE, TRACE_FORMAT as FORMAT, check_size, in_file};
use crate::{Error, Options};

const LONGEST_RECORD: u64 = 1 << 28;
const DEEPEST_VALUE: usize = 128;

/// The kind, the format, and the first and last tick.
type Head = (String, u32, u64, u64);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Part {
    /// Each id and whether it is enabled, in the table that has these components.
    Rows(Vec<String>),
    Column(Vec<String>, String),
    Resource(String),
}

/// Each part's hash and value.
pub(super) type State = BTreeMap<Part, (u64, Value)>;

#[derive(Serialize, Deserialize)]
struct Record {
    step: String,
    /// Nothing for a part that has gone.
    changed: Vec<(Part, Option<(u64, Value)>)>,
    /// The whole world's, at the end of a tick. It also covers free ids and the order of tables.
    hash: Option<u64>,
}

enum Job {
    Save(BufWriter<PendingFile>, BTreeMap<Part, u64>),
    Compare(BufReader<File>, State),
}

pub(crate) struct Tracer {
    path: PathBuf,
    ticks: Range<u64>,
    job: Job,
}

impl Tracer {
    /// The tracer that the options ask for, if any, of a replay that has these ticks.
    pub fn open(
        options: &Options,
        recorded: Range<u64>,
        entities: usize,
    ) -> Result<Option<Self>, Error> {
        let (path, [first, last], job) = match (&options.against, options.trace) {
            (Some(path), _) => {
                let mut file = BufReader::new(linefill_import::open(path)?);
                let ticks = match read::<Head>(&mut file) {
                    Ok((kind, format, first, last)) if kind == TRACE && first <= last => {
                        check_format(format, FORMAT).map(|()| [first, last])
                    }
                    _ => Err("expected a file that --trace saved".into()),
                };
                (path.clone(), ticks.map_err(in_file(path))?, Job::Compare(file, State::new()))
            }
            (None, Some([first, last])) => {
                let beside =
                    || options.replay.clone().unwrap_or_default().with_added_extension("trace");
                let path = options.trace_file.clone().unwrap_or_else(beside);
                FileKind::protect(&path, Some(FileKind::Trace))?;
                let (mut file, last) = (
                    BufWriter::new(PendingFile::new(&path)?),
                    last.min(recorded.end.saturating_sub(1)),
                );
                write(&mut file, &(TRACE, FORMAT, first, last)).map_err(in_file(&path))?;
                (path, [first, last], Job::Save(file, BTreeMap::new()))
            }
            (None, None) => return Ok(None),
        };
        check_size(&path, entities)?;
        if let Some(&tick) = [first, last].iter().find(|tick| !recorded.contains(tick)) {
            return Err(in_file(&path)(super::lacks(tick, &recorded)));
        }
        Ok(Some(Self { path, ticks: first..last + 1, job }))
    }

    pub fn covers(&self, tick: u64) -> bool {
        self.ticks.contains(&tick)
    }

    /// The tick after its last.
    pub fn end(&self) -> u64 {
        self.ticks.end
    }

    pub fn tick(&mut self, simulation: &mut Simulation, actions: &[Actions]) -> Result<(), Error> {
        let (tick, mut outcome) = (simulation.world.resource::<Time>().tick, Ok(()));
        simulation.tick_watched(actions, |step, world| {
            let step = match step {
                None if tick == self.ticks.start => {
                    "before any system, where the trace starts".into()
                }
                None => "before any system".into(),
                Some(Step::System(name)) => format!("system {name:?}"),
                Some(Step::Commands(name)) => format!("the commands of system {name:?}"),
                Some(_) => "a change of state".into(),
            };
            if outcome.is_ok() {
                outcome = self.step(tick, step, world, None);
            }
        });
        outcome
    }

    pub fn end_tick(&mut self, tick: u64, world: &World) -> Result<(), Error> {
        self.step(tick, "after every system".into(), world, Some(world.hash()))
    }

    /// Says what was done by a run that has reached `tick`.
    pub fn finish(self, tick: u64) -> Result<String, Error> {
        let (Range { start, end }, path) = (self.ticks, self.path.display());
        if tick < end {
            return Err(in_file(&self.path)(format!("the run stopped before tick {}", end - 1)));
        }
        Ok(match self.job {
            Job::Save(file, _) => {
                file.into_inner().map_err(in_file(&self.path))?.keep()?;
                format!("saved ticks {start}..{} as {path}", end - 1)
            }
            Job::Compare(..) => {
                format!("ticks {start}..{} agree with {path} after every system", end - 1)
            }
        })
    }

    fn step(
        &mut self,
        tick: u64,
        step: String,
        world: &World,
        hash: Option<u64>,
    ) -> Result<(), Error> {
        let parts = parts_of(world);
        match &mut self.job {
            Job::Save(file, saved) => {
                let gone = saved
                    .keys()
                    .filter(|part| !parts.contains_key(part))
                    .map(|part| (part.clone(), None));
                let changed =
                    parts.iter().filter(|(part, (hash, _))| saved.get(part) != Some(hash));
                let changed =
                    changed.map(|(part, (hash, value))| (part.clone(), Some((*hash, value()))));
                let record = Record { step, changed: gone.chain(changed).collect(), hash };
                *saved = parts.into_iter().map(|(part, (hash, _))| (part, hash)).collect();
                write(file, &record).map_err(in_file(&self.path))
            }
            Job::Compare(file, theirs) => {
                let damaged = |cause| {
                    in_file(&self.path)(format!(
                        "it is cut short or damaged in tick {tick}: {cause}"
                    ))
                };
                let record: Record = read(file).map_err(damaged)?;
                for (part, now) in record.changed {
                    match now {
                        Some(now) => theirs.insert(part, now),
                        None => theirs.remove(&part),
                    };
                }
                let hashes = parts.iter().map(|(part, (hash, _))| (part, hash));
                let found = if record.step != step {
                    format!(
                        "the trace has another step here: {}",
                        record.step.replace(char::is_control, "")
                    )
                } else if !hashes.eq(theirs.iter().map(|(part, (hash, _))| (part, hash))) {
                    let ours = parts
                        .into_iter()
                        .map(|(part, (hash, value))| (part, (hash, as_saved(&value()))));
                    difference::first(world, &ours.collect(), theirs)
                } else if record.hash != hash {
                    "the free ids or the order of tables differ".into()
                } else {
                    return Ok(());
                };
                Err(Error::Difference(format!(
                    "the runs first differ in tick {tick}, {step}: {found}"
                )))
            }
        }
    }
}

/// The encoder's own errors would not say why a write failed.
fn write(file: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    file.write_all(&rmp_serde::to_vec(value).map_err(io::Error::other)?)
}

fn read<T: DeserializeOwned>(file: &mut BufReader<File>) -> Result<T, rmp_serde::decode::Error> {
    let mut reader = rmp_serde::Deserializer::new(file.take(LONGEST_RECORD));
    reader.set_max_depth(DEEPEST_VALUE);
    T::deserialize(&mut reader)
}

/// A value as it would come back from a trace, with its references as numbers.
fn as_saved(value: &Value) -> Value {
    let bytes = rmp_serde::to_vec(value).unwrap_or_default();
    rmp_serde::from_slice(&bytes).unwrap_or(Value::Null)
}

/// Each part's hash, and a way to get its value, which costs far more.
fn parts_of<'w>(world: &'w World) -> BTreeMap<Part, (u64, Box<dyn Fn() -> Value + 'w>)> {
    let mut parts = BTreeMap::<_, (_, Box<dyn Fn() -> Value>)>::new();
    for table in world.tables().filter(|table| table.entities().len() > 0) {
        let names: Vec<String> = table.components().map(|info| info.name().into()).collect();
        for (column, name) in names.iter().enumerate() {
            let values = Box::new(move || Value::List(table.values(column).collect()));
            parts.insert(Part::Column(names.clone(), name.clone()), (table.hash(column), values));
        }
        let rows: Vec<_> =
            table.entities().map(|entity| (entity, world.is_enabled(entity))).collect();
        let mut hasher = StateHasher::new();
        rows.hash_state(&mut hasher);
        parts.insert(Part::Rows(names), (hasher.finish(), Box::new(move || rows.to_value())));
    }
    for &info in world.registry().resources() {
        if let Some(hash) = info.hash(world) {
            let value = Box::new(move || info.value(world).unwrap_or(Value::Null));
            parts.insert(Part::Resource(info.name().into()), (hash, value));
        }
    }
    parts
}
