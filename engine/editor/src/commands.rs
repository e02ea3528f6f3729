//! What menus, keys and dialogs ask for, carried out once a frame is laid out.

use std::path::{Path, PathBuf};

use linefill::Error;
use linefill::client::workbench::files;
use linefill::import::ImportError;
use linefill::prelude::{App, Options, Vec3};

use crate::document::{Document, Types};
use crate::panels::{Browser, Dialog, Panels, Tab};
use crate::play::Play;
use crate::viewport::Viewport;
use crate::work::Work;
use crate::{Editor, Project};

const EMPTY_LEVEL: &str = "{\n  \"format\": 1,\n  \"entities\": []\n}\n";

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// For a game, or else the present one.
    New(Option<usize>),
    Browse,
    Open(PathBuf),
    Save,
    SaveAs,
    SaveTo(PathBuf),
    /// Saves at a path, apart from some scripts or trees.
    SaveAround(PathBuf, Vec<PathBuf>),
    SaveThen(Box<Command>),
    /// The user has been asked, and accepts what it loses or replaces.
    Anyway(Box<Command>),
    Recover(bool),
    Cancel,
    Close,
    Game(usize),
    Undo,
    Redo,
    Cut,
    Copy,
    /// The clipboard's text, or else what was last copied here.
    Paste(Option<String>),
    Duplicate,
    Delete,
    SelectAll,
    Frame,
    Check,
    Thumbnail,
    PlayOrStop,
    Pause(bool),
    Step,
    WindTo(usize),
}

/// A level that belongs to no file yet: a copy of the game's starter, or an empty one.
pub fn new_work(project: &Project, options: &Options) -> Result<Work, Error> {
    let mut app = project.for_editing(options)?;
    let home = files::absolute(project.starter.as_deref().unwrap_or(Path::new("untitled.json")));
    let bytes = project
        .starter
        .as_ref()
        .map_or(Ok(EMPTY_LEVEL.into()), |path| files::read(app.assets(), path));
    let document = bytes
        .and_then(|bytes| Document::new(&home, bytes))
        .map_err(|cause| ImportError::new(&home, cause))?;
    Ok(Work::new(project.clone(), document, app))
}

/// Opens a level for the first of some games that knows the most of what it names.
pub fn open_work(path: &Path, projects: &[Project], options: &Options) -> Result<Work, Error> {
    let (mut document, mut best) = (None::<Document>, None::<(usize, &Project, App)>);
    for project in projects {
        let mut app = project.for_editing(options)?;
        let Document { contents, .. } = match &document {
            Some(document) => document,
            None => document.insert(
                Document::open(path, app.assets())
                    .map_err(|cause| ImportError::new(path, cause))?,
            ),
        };
        let (types, mut unknown) = (Types::of(&mut app), 0);
        types.unknown_in_top(contents.top(), &mut |_| unknown += 1);
        contents
            .entries()
            .for_each(|(_, entry)| types.unknown_in_entry(entry, &mut |_| unknown += 1));
        if best.as_ref().is_none_or(|&(least, ..)| unknown < least) {
            best = Some((unknown, project, app));
        }
        if unknown == 0 {
            break;
        }
    }
    let (document, (_, project, app)) = document.zip(best).expect("an editor has a game");
    Ok(Work::new(project.clone(), document, app))
}

impl Editor {
    /// A failure is shown in a dialog, and changes nothing.
    pub(crate) fn obey(&mut self, command: Command) {
        let asked = self.dialog.take_if(|_| !matches!(command, Command::Close | Command::Pause(_)));
        let outcome = match command {
            Command::Recover(is_wanted) if let Some(Dialog::Recover(leftover)) = asked => {
                self.recover(*leftover, is_wanted)
            }
            Command::Anyway(command) => self.carry_out(*command, true),
            command => self.carry_out(command, false),
        };
        if let Err(error) = outcome {
            (self.dialog, self.after_saving) = (Some(Dialog::Failure(error)), None);
        }
        self.work.sync();
    }

    fn carry_out(&mut self, command: Command, is_sure: bool) -> Result<(), String> {
        let (work, said) = (&mut self.work, |error: Error| error.to_string());
        match command {
            Command::New(_) | Command::Open(_) | Command::Close
                if !is_sure && work.document.has_changes() =>
            {
                self.play.iter_mut().for_each(|play| play.trial.set_paused(true));
                self.dialog = Some(Dialog::Unsaved(Box::new(command)));
            }
            Command::New(project) => {
                let work =
                    new_work(project.map_or(&work.project, |at| &self.projects[at]), &self.options);
                self.turn_to(work.map_err(said)?);
            }
            Command::Open(path) => {
                self.turn_to(open_work(&path, &self.projects, &self.options).map_err(said)?)
            }
            Command::Close => self.is_closed = true,
            Command::Browse => {
                self.dialog =
                    Some(Dialog::Browse(Browser::new(false, &work.document.contents.target())))
            }
            Command::SaveThen(next) => {
                self.after_saving = Some(*next);
                self.carry_out(Command::Save, false)?;
            }
            Command::Save if let Some(file) = work.document.contents.file.clone() => {
                self.save(&file, None)?
            }
            Command::Save | Command::SaveAs => {
                self.dialog =
                    Some(Dialog::Browse(Browser::new(true, &work.document.contents.target())))
            }
            Command::SaveTo(path) => self.save(&files::absolute(&path), is_sure.then_some(&[]))?,
            Command::SaveAround(path, spared) => {
                // What is spared is still unsaved.
                self.after_saving = None;
                self.save(&path, Some(&spared))?;
            }
            Command::Cancel | Command::Recover(_) | Command::Anyway(_) => self.after_saving = None,
            Command::Game(at) => {
                work.change_game(
                    self.projects[at].clone(),
                    self.projects[at].for_editing(&self.options).map_err(said)?,
                );
                self.stop();
                self.panels = Panels::default();
            }
            Command::Frame => self.viewport.frame(work, self.play.as_ref()),
            Command::Check => self.check(),
            Command::Thumbnail => self.wants_thumbnail = true,
            Command::PlayOrStop if self.play.is_some() => self.stop(),
            Command::PlayOrStop | Command::Step if self.play.is_none() => {
                let mut play = Play::start(work, self.bot, &self.options)
                    .map_err(|error| format!("It cannot be played: {error}"))?;
                play.trial.set_paused(command == Command::Step);
                self.bench.turn_to(&mut play.trial.app);
                (self.play, self.viewport.carried, self.viewport.roaming) =
                    (Some(play), None, None);
                self.panels.log.clear();
                work.say("");
            }
            Command::Pause(_) | Command::Step | Command::WindTo(_) | Command::PlayOrStop => {
                let Some(Play { trial, .. }) = &mut self.play else { return Ok(()) };
                trial.set_paused(command != Command::Pause(false));
                match command {
                    Command::Step => trial.step().map_err(said)?,
                    Command::WindTo(tick) => trial.wind_to(tick).map_err(said)?,
                    _ => {}
                }
            }
            Command::Copy | Command::Cut if work.selection.is_empty() => {}
            Command::Copy => {
                self.copied = work.copy();
                self.context.copy_text(self.copied.clone());
            }
            _ if self.play.is_some() => work.complain("Stop playing to edit the level"),
            // A drag would write its own start over these.
            _ if self.context.input(|input| input.pointer.primary_down())
                && work.document.is_changing() => {}
            Command::Cut => {
                return [Command::Copy, Command::Delete]
                    .into_iter()
                    .try_for_each(|it| self.carry_out(it, false));
            }
            Command::Undo | Command::Redo => work.undo(command == Command::Redo),
            Command::Paste(text) => work.paste(text.as_ref().unwrap_or(&self.copied)),
            Command::Duplicate => work.duplicate(Vec3::X * self.viewport.steps.length),
            Command::Delete => work.delete(),
            Command::SelectAll => {
                work.select(Vec::from_iter(work.document.contents.entries().map(|it| it.0)))
            }
        }
        Ok(())
    }

    /// Leaves play for the level as it was, which no tick has touched.
    pub(crate) fn stop(&mut self) {
        self.play = None;
        self.bench.turn_to(&mut self.work.scene.app);
    }

    fn turn_to(&mut self, work: Work) {
        self.work = work;
        (self.viewport, self.panels) = (Viewport::of(&mut self.work), Panels::default());
        self.stop();
    }

    fn recover(
        &mut self,
        leftover: crate::document::Leftover,
        is_wanted: bool,
    ) -> Result<(), String> {
        if is_wanted {
            let project = self
                .projects
                .iter()
                .find(|it| it.name == leftover.game)
                .unwrap_or(&self.work.project)
                .clone();
            let app = project.for_editing(&self.options).map_err(|error| error.to_string())?;
            let document = self.autosave.adopt(leftover);
            self.turn_to(Work::new(project, document, app));
        } else {
            leftover.discard();
        }
        Ok(())
    }

    fn check(&mut self) {
        self.panels.tried = Some((self.work.document.revision, self.work.trial_findings()));
    }

    /// Once the user has been asked about conflicts, there is a list of the files to spare.
    fn save(&mut self, target: &Path, spared: Option<&[PathBuf]>) -> Result<(), String> {
        let Work { document, scene, .. } = &mut self.work;
        let all = document.contents.files(target, &scene.types, false);
        let conflicts =
            if spared.is_some() { Vec::new() } else { document.contents.conflicts(&all) };
        if !conflicts.is_empty() {
            self.dialog = Some(Dialog::Conflict(target.into(), conflicts));
            return Ok(());
        }
        document.save(&all, spared.unwrap_or_default())?;
        self.work.look_around();
        self.check();
        match self.panels.findings(&mut self.work).is_empty() {
            true => self.work.say(format!("Saved {}", target.display())),
            false => {
                self.work.complain(format!("Saved {}, but see the check", target.display()));
                self.panels.tab.get_or_insert(Tab::Check);
            }
        }
        self.after_saving.take().map_or(Ok(()), |next| self.carry_out(next, true))
    }
}
