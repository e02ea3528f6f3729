//! The Lua menus and HUDs of an app: loading them, giving them input, and drawing them.

mod steering;

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};

use glam::Vec2;
use linefill_draw::Overlay;
use linefill_ecs::Resource;
use linefill_ui::Ui;

use super::RawInput;
use crate::files::{in_file, paths};
use crate::{App, Assets, Error};
use steering::Steering;
pub(super) use steering::closes_menus;

/// One script's screens, as an index into [`Menus`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MenuId(usize);

/// Every script's [`Ui`], each drawn over those added before it. The topmost that shows a control
/// gets the mouse, keys and gamepad, before the view's systems run.
#[derive(Resource, Default)]
#[reflect(opaque)]
pub struct Menus {
    /// Leaves out all the others, whatever they show.
    pub only: Option<MenuId>,
    /// Keeps input from the menus, as while a player picks a key for an action.
    pub deaf: bool,
    scripts: Vec<Script>,
    steering: Steering,
}

struct Script {
    ui: Ui,
    file: PathBuf,
    library: Vec<PathBuf>,
    least_size: Option<Vec2>,
}

impl App {
    /// Runs a Lua file after those of `library`, and adds its screens to [`Menus`]. None is shown yet.
    ///
    /// An image whose name has a full stop is a path from the file. Others are for the program to
    /// [bind](Ui::bind_image).
    pub fn add_menus(
        &mut self,
        file: impl AsRef<Path>,
        library: &[&Path],
    ) -> Result<MenuId, Error> {
        let (file, library) = (file.as_ref().into(), library.iter().map(Into::into).collect());
        let mut script = Script { ui: Ui::default(), file, library, least_size: None };
        script.reload(self.assets())?;
        let scripts = &mut self.view_world().resource_mut::<Menus>().scripts;
        scripts.push(script);
        Ok(MenuId(scripts.len() - 1))
    }
}

impl Script {
    /// Reads its files. On an error it stays as it was.
    fn reload(&mut self, assets: &mut Assets) -> Result<(), Error> {
        let mut ui = assets.unrecorded(|assets| assets.all_or_none(|it| self.load(it)))?;
        ui.adopt(&self.ui);
        self.ui = ui;
        Ok(())
    }

    fn load(&self, assets: &mut Assets) -> Result<Ui, Error> {
        let mut read = |path: &PathBuf| {
            Ok((path.display().to_string(), assets.read(path).map_err(in_file(path))?))
        };
        let library: Vec<_> = self.library.iter().map(&mut read).collect::<Result<_, Error>>()?;
        let library = Vec::from_iter(library.iter().map(|(name, bytes)| (&**name, &**bytes)));
        let (name, source) = read(&self.file)?;
        let mut ui = Ui::load_with(&name, &source, &library)
            .map_err(|error| Error::Menu(error.to_string()))?;
        let files = ui.image_names().filter(|name| name.contains('.'));
        for name in Vec::from_iter(files.map(String::from)) {
            let image = assets.image(paths::locate(&self.file, &name));
            let image = image.map_err(in_file(&self.file))?;
            ui.bind_image(&name, image, assets.image_size(image));
        }
        Ok(ui)
    }

    fn scale(&self, frame: Vec2, display_scale: f32) -> f32 {
        match self.least_size.map(|least| (frame / least).min_element()) {
            Some(most) if most >= 1.0 => (most * 2.0).floor() / 2.0,
            most => most.unwrap_or(display_scale),
        }
    }
}

impl Menus {
    /// Scales a script with the frame, in steps of a half, so that at least `size` of its units fit.
    /// Until then a unit is a logical pixel.
    pub fn fit(&mut self, id: MenuId, size: Vec2) {
        self.scripts[id.0].least_size = Some(size.max(Vec2::ONE));
    }

    /// The script that gets the input. While there is one, [`Bindings`](super::Bindings) are let go
    /// and the cursor is free.
    pub fn active(&self) -> Option<MenuId> {
        self.drawn().rfind(|&id| self[id].has_controls())
    }

    fn drawn(&self) -> impl DoubleEndedIterator<Item = MenuId> {
        (0..self.scripts.len()).map(MenuId).filter(|&id| self.only.is_none_or(|only| only == id))
    }

    /// Runs again each script that reads one of these files, and returns those that failed.
    pub(super) fn reload(
        &mut self,
        changed: &BTreeSet<PathBuf>,
        assets: &mut Assets,
    ) -> Vec<(PathBuf, Error)> {
        let has_changed = |file: &PathBuf| changed.contains(&paths::absolute(file));
        let stale = self.scripts.iter_mut();
        let stale = stale.filter(|it| has_changed(&it.file) || it.library.iter().any(has_changed));
        stale.filter_map(|it| Some((paths::absolute(&it.file), it.reload(assets).err()?))).collect()
    }

    pub(super) fn take_input(&mut self, input: &RawInput, seconds: f32) {
        self.scripts.iter_mut().for_each(|script| script.ui.begin_frame());
        match self.active().filter(|_| !self.deaf) {
            Some(id) => self.steering.steer(&mut self.scripts[id.0].ui, input, seconds),
            None => self.steering.rest(),
        }
    }

    pub(super) fn lay_out(&mut self, frame: Vec2, display_scale: f32) {
        for script in self.scripts.iter_mut().filter(|_| frame.min_element() > 0.0) {
            script.ui.lay_out(frame, script.scale(frame, display_scale));
        }
    }

    pub(super) fn paint(&self, overlay: &mut Overlay) {
        self.drawn().for_each(|id| self[id].paint(overlay));
    }
}

impl Index<MenuId> for Menus {
    type Output = Ui;

    fn index(&self, id: MenuId) -> &Ui {
        &self.scripts[id.0].ui
    }
}

impl IndexMut<MenuId> for Menus {
    fn index_mut(&mut self, id: MenuId) -> &mut Ui {
        &mut self.scripts[id.0].ui
    }
}
