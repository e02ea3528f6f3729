//! Feeds a recording's inputs to an app, and holds the app to the recording's hashes.

use std::collections::VecDeque;
use std::ops::Range;
use std::path::{Path, PathBuf};

use linefill_ecs::World;
use linefill_net::Notice;
use linefill_sim::{Actions, Simulation};
use serde::de::IgnoredAny;

use super::{Mark, Start, hash_of_file, hexadecimal, this_build};
use crate::files::{FileKind, Header, in_file, json, paths};
use crate::players::Players;
use crate::save::Saved;
use crate::{Error, Origin};

/// Far more than the most players' most actions need.
const LONGEST_TICK: usize = 1 << 20;

pub(crate) struct Replay {
    pub origin: Origin,
    path: PathBuf,
    start: Start,
    /// A line for each tick. They are parsed again as they are used, since text takes less room.
    actions: String,
    cursor: usize,
    ticks: u64,
    played: u64,
    /// Each hash that is still to be checked, after how many ticks.
    hashes: VecDeque<(u64, String)>,
    /// Likewise each notice that is still to be given.
    notices: VecDeque<(u64, Notice)>,
    is_complete: bool,
    /// How this program's rules differ from the recording's, as far as can be seen.
    other_rules: Vec<String>,
    pub hashes_checked: usize,
    agreed_after: u64,
    is_traced: bool,
    mismatch: Option<String>,
}

fn parse_actions(line: &str) -> Result<Vec<Actions>, String> {
    if line.len() > LONGEST_TICK {
        return Err(format!("a tick takes at most {LONGEST_TICK} bytes"));
    }
    let actions: Vec<_> = serde_json::from_str(line).map_err(without_place)?;
    match actions.len() > Actions::MOST_PLAYERS {
        true => Err(format!("a tick has at most {} players", Actions::MOST_PLAYERS)),
        false => Ok(actions),
    }
}

/// Each line is parsed alone, so the parser's own line number would mislead.
fn without_place(error: serde_json::Error) -> String {
    error.to_string().replace(" at line 1 column ", " at column ")
}

impl Replay {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let bytes = json::read_bytes(path).map_err(in_file(path))?;
        let text = json::decode(&bytes);
        let mut lines =
            (1..).zip(text.split_inclusive('\n')).filter(|(_, line)| !line.trim().is_empty());
        let first = lines.next().map_or("", |(_, line)| line);
        json::check_limits(first).map_err(in_file(path))?;
        // A level or a save may take many lines, and deserves to be called what it is.
        let header = Header::read(path, first, FileKind::Recording)
            .or_else(|_| Header::read(path, &text, FileKind::Recording));
        let Header::<Start> { origin, state: start, .. } = header?;
        if serde_json::from_str::<IgnoredAny>(first).is_err() {
            let cause = "line 1: expected only the whole header, and then an LF or a CRLF";
            return Err(in_file(path)(cause));
        }
        let (actions, hashes, notices, other_rules) = Default::default();
        let mut replay = Self {
            origin,
            path: path.into(),
            start,
            actions,
            cursor: 0,
            ticks: 0,
            played: 0,
            hashes,
            notices,
            is_complete: false,
            other_rules,
            hashes_checked: 0,
            agreed_after: 0,
            is_traced: false,
            mismatch: None,
        };
        replay.hashes.push_back((0, replay.start.hash.clone()));
        for (number, line) in lines {
            match replay.take_in(line.trim()) {
                // The process was killed in the middle of its last line.
                Err(_) if !line.ends_with('\n') => {}
                taken => taken.map_err(|cause| in_file(path)(format!("line {number}: {cause}")))?,
            }
        }
        Ok(replay)
    }

    fn take_in(&mut self, line: &str) -> Result<(), String> {
        if self.is_complete {
            return Err("expected nothing after the recording's end".into());
        }
        if line.starts_with('[') {
            parse_actions(line)?;
            self.actions.extend([line, "\n"]);
            self.ticks += 1;
            return Ok(());
        }
        match serde_json::from_str(line).map_err(without_place)? {
            Mark::Hash(hash) => self.hashes.push_back((self.ticks, hash)),
            Mark::Notices(all) => self.notices.extend(all.into_iter().map(|it| (self.ticks, it))),
            Mark::Files(files) => files
                .into_iter()
                .for_each(|(path, hash)| _ = self.start.files.entry(path).or_insert(hash)),
            Mark::End(ticks) if ticks == self.ticks => self.is_complete = true,
            Mark::End(ticks) => {
                return Err(format!("it was made of {ticks} ticks, and now has {}", self.ticks));
            }
        }
        Ok(())
    }

    /// The numbers of its ticks.
    pub fn ticks(&self) -> Range<u64> {
        self.origin.tick..self.origin.tick.saturating_add(self.ticks)
    }

    /// Its own file, if it starts from a save that it holds.
    pub fn resumed(&self) -> Option<PathBuf> {
        self.start.resumed.as_ref().map(|_| self.path.clone())
    }

    pub fn take_save(&mut self) -> Option<Saved> {
        self.start.resumed.take()
    }

    /// Compares the rules and the first state with the recording's.
    pub fn start(
        &mut self,
        origin: &Origin,
        simulation: &mut Simulation,
        is_traced: bool,
    ) -> Result<(), Error> {
        if origin.name != self.origin.name {
            let (theirs, ours) = (&self.origin.name, &origin.name);
            return Err(in_file(&self.path)(format!(
                "it is a recording of {theirs:?}, not of {ours:?}"
            )));
        }
        let systems: Vec<_> = simulation.schedule.names().map(String::from).collect();
        self.other_rules = self.compare(origin, &systems);
        if let Some(rules) = self.other_rules() {
            crate::say!("warning: {}: {rules}", self.path.display());
        }
        self.is_traced = is_traced;
        self.check(&simulation.world)
    }

    fn compare(&self, origin: &Origin, systems: &[String]) -> Vec<String> {
        let (recorded, mut found) = (&self.start.systems, Vec::new());
        for (these, those, change) in
            [(systems, &recorded[..], "is new"), (recorded, systems, "is gone")]
        {
            found.extend(
                these
                    .iter()
                    .filter(|name| !those.contains(name))
                    .map(|name| format!("the system {name:?} {change}")),
            );
        }
        if found.is_empty() && systems != recorded {
            found.push("the systems run in another order".into());
        }
        let (then, now) = (&self.origin.notes, &origin.notes);
        for key in then.keys().chain(now.keys().filter(|key| !then.contains_key(*key))) {
            let [then, now] = [then, now]
                .map(|notes| notes.get(key).map_or("not given".into(), |note| format!("{note:?}")));
            found.extend(
                (then != now).then(|| format!("{} was {then} and is {now}", key.escape_debug())),
            );
        }
        // A file that is missing is either not needed, or has been reported by whatever needed it.
        let has_changed = |(file, hash): &(&String, &String)| {
            hash_of_file(&paths::locate(&self.path, file)).is_some_and(|now| now != **hash)
        };
        found.extend(
            self.start
                .files
                .iter()
                .filter(has_changed)
                .map(|(file, _)| format!("the file {file:?} has changed")),
        );
        found
    }

    fn other_rules(&self) -> Option<String> {
        let (shown, more) = self.other_rules.split_at(self.other_rules.len().min(5));
        let more =
            if more.is_empty() { String::new() } else { format!(", and {} more", more.len()) };
        (!shown.is_empty())
            .then(|| format!("it was made under other rules: {}{more}", shown.join(", ")))
    }

    /// Past the recording's end, nobody does anything.
    pub fn next_tick(&mut self, Players { actions, notices, .. }: &mut Players) {
        let due = self.notices.partition_point(|(ticks, _)| *ticks <= self.played);
        notices.splice(.., self.notices.drain(..due).map(|(_, notice)| notice));
        let line = self.actions[self.cursor..].split_inclusive('\n').next().unwrap_or_default();
        *actions = parse_actions(line).unwrap_or_default();
        self.cursor += line.len();
        self.played += 1;
    }

    /// Checks the world against any hash that was recorded at this point.
    pub fn check(&mut self, world: &World) -> Result<(), Error> {
        while let Some((_, hash)) = self.hashes.pop_front_if(|(ticks, _)| *ticks <= self.played) {
            if !hash.eq_ignore_ascii_case(&hexadecimal(world.hash())) {
                self.mismatch = Some(self.explain());
                self.hashes.clear();
                return if self.persists() { Ok(()) } else { self.verdict(None).map(drop) };
            }
            (self.hashes_checked, self.agreed_after) = (self.hashes_checked + 1, self.played);
        }
        Ok(())
    }

    /// Whether to run on past a wrong hash, as a trace must. So does a recording of other rules, which
    /// may be all that is left of a run.
    fn persists(&self) -> bool {
        self.is_traced || !self.other_rules.is_empty() || this_build() != self.start.build
    }

    fn explain(&self) -> String {
        let cause = self.other_rules().unwrap_or_else(|| match this_build() == self.start.build {
            true if self.played == 0 => "this build made it, so it has been edited, or this run's \
                set-up has read other files or options"
                .into(),
            true => "this build made it, so it has been edited or a system does not repeat".into(),
            false => "it was made by another build, which may have other rules".into(),
        });
        let [from, end] =
            [self.agreed_after, self.played].map(|ticks| self.origin.tick.saturating_add(ticks));
        match end.checked_sub(1).filter(|&to| to >= from) {
            Some(to) => format!(
                "the state leaves the recording in ticks {from}..{to}; {cause}; to find where, replay \
                 one run with --trace {from}..{to} and the other --against that trace"
            ),
            None => format!("the state differs from the recording before tick {from}; {cause}"),
        }
    }

    /// How it went. An error takes along what there is to say of a trace.
    pub fn verdict(&self, traced: Option<&str>) -> Result<String, Error> {
        let Self { ticks, played, agreed_after, .. } = self;
        let agreed = match played.min(ticks) - agreed_after {
            0 => "to the last".into(),
            unchecked => format!("as far as they go, which leaves the last {unchecked} unchecked"),
        };
        let cut = if self.is_complete {
            ""
        } else {
            "; the recording was cut short after its last whole tick"
        };
        match (&self.mismatch, traced) {
            (None, _) => Ok(format!(
                "replayed {} of {ticks} ticks; the hashes agree {agreed}{cut}",
                played.min(ticks)
            )),
            (Some(mismatch), None) => Err(in_file(&self.path)(mismatch.clone())),
            (Some(mismatch), Some(traced)) => {
                Err(in_file(&self.path)(format!("{mismatch} ({traced})")))
            }
        }
    }
}
