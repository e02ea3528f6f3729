//! A loaded script's screens, and how Rust reads and sets their nodes by id.

use std::collections::HashMap;
use std::fmt::{Display, Write};
use std::ops::Range;

use glam::Vec2;
use linefill_draw::{ImageId, Rect};

use crate::field::Editing;
use crate::input::Event;
use crate::node::{Kind, Node, Picture};
use crate::{UiError, script, wrap};

#[derive(Clone, Debug)]
pub(crate) struct Screen {
    pub name: String,
    /// The first is the root.
    pub nodes: Range<usize>,
    pub focus: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct NamedImage {
    pub name: String,
    /// With its size in texels.
    pub bound: Option<(ImageId, Vec2)>,
}

/// The screens of one script, of which one at a time is shown. The default has none.
///
/// Ids are unique within a script. Setting an id that it lacks does nothing, so a script may leave
/// out what it does not want to show. Setting what is already so costs no allocation or layout.
#[derive(Clone, Debug, Default)]
pub struct Ui {
    pub(crate) nodes: Vec<Node>,
    pub(crate) screens: Vec<Screen>,
    pub(crate) ids: HashMap<String, usize>,
    pub(crate) images: Vec<NamedImage>,
    pub(crate) shown: Option<usize>,

    pub(crate) size: Vec2,
    pub(crate) scale: f32,
    pub(crate) laid_out: bool,

    pub(crate) pointer: Option<Vec2>,
    /// The control on which the pointer went down.
    pub(crate) pressed: Option<usize>,
    pub(crate) editing: Option<Editing>,
    pub(crate) events: Vec<Event>,
    scratch: String,
}

impl Ui {
    /// The longest script.
    #[doc(hidden)]
    pub const MOST_BYTES: usize = script::MOST_BYTES;

    /// Runs a script and keeps the screens that it returns. `name` is for messages.
    #[doc(hidden)]
    pub fn load(name: &str, source: &[u8]) -> Result<Self, UiError> {
        Self::load_with(name, source, &[])
    }

    /// As [`load`](Self::load), after running the named chunks of `library` in the same sandbox.
    /// The entries of the tables that they return become globals.
    #[doc(hidden)]
    pub fn load_with(
        name: &str,
        source: &[u8],
        library: &[(&str, &[u8])],
    ) -> Result<Self, UiError> {
        script::load(name, source, library)
    }

    /// Carries on from the version before a reload: its shown screen, focus and bound images, and
    /// all that the game or the player had set. Everything else comes from the new script.
    #[doc(hidden)]
    pub fn adopt(&mut self, old: &Self) {
        for image in &mut self.images {
            let before = old.images.iter().find(|before| before.name == image.name);
            image.bound = image.bound.or(before.and_then(|before| before.bound));
        }
        for before in &old.nodes {
            let (Some(id), set) = (before.id.as_deref(), before.overridden) else { continue };
            if set.text {
                self.set_text(id, &before.text);
            }
            if set.value {
                self.set_value(id, before.value);
            }
            if set.visible {
                self.set_visible(id, before.visible);
            }
            if set.enabled {
                self.set_enabled(id, before.enabled);
            }
            if let (true, Some(Picture::Given(image))) = (set.picture, before.surface.picture) {
                self.set_image(id, image);
            }
            if let (true, Some(color)) = (set.color, before.surface.color) {
                self.set_color(id, color);
            }
        }
        for screen in &old.screens {
            if let Some(id) = screen.focus.and_then(|node| old.nodes[node].id.as_deref()) {
                self.focus(id);
            }
        }
        (self.size, self.scale, self.pointer) = (old.size, old.scale, old.pointer);
        self.hide();
        if let Some(screen) = old.shown() {
            self.show(screen);
        }
    }

    /// The names of the screens, in alphabetical order.
    pub fn screen_names(&self) -> impl Iterator<Item = &str> {
        self.screens.iter().map(|screen| screen.name.as_str())
    }

    /// Each image that the script names, once.
    #[doc(hidden)]
    pub fn image_names(&self) -> impl Iterator<Item = &str> {
        self.images.iter().map(|image| image.name.as_str())
    }

    /// Says which image a name stands for, and its size in texels. Until then it is not drawn.
    pub fn bind_image(&mut self, name: &str, image: ImageId, size: Vec2) {
        if let Some(named) = self.images.iter_mut().find(|named| named.name == name) {
            let bound = Some((image, size.max(Vec2::ONE)));
            self.laid_out &= named.bound == bound;
            named.bound = bound;
        }
    }

    /// Shows a screen in place of any other. Returns false, and changes nothing, if there is none
    /// of that name.
    pub fn show(&mut self, screen: &str) -> bool {
        let found = self.screens.iter().position(|other| other.name == screen);
        if found.is_some() && found != self.shown {
            self.hide();
            (self.shown, self.laid_out) = (found, false);
            self.lay_out(self.size, self.scale);
        }
        found.is_some()
    }

    /// Shows nothing.
    pub fn hide(&mut self) {
        (self.shown, self.pressed, self.editing) = (None, None, None);
    }

    /// The name of the screen that is shown.
    pub fn shown(&self) -> Option<&str> {
        Some(&self.screens[self.shown?].name)
    }

    /// Whether any screen has a node with this id.
    pub fn has(&self, id: &str) -> bool {
        self.ids.contains_key(id)
    }

    /// Sets a text, a button's label or a field's contents, which are cut to its most characters.
    pub fn set_text(&mut self, id: &str, text: impl Display) {
        let Some(&index) = self.ids.get(id) else { return };
        let (node, new) = (&mut self.nodes[index], &mut self.scratch);
        new.clear();
        _ = write!(new, "{text}");
        if node.kind == Kind::Field {
            crate::field::tidy(new, node.most_characters);
        }
        node.overridden.text = true;
        if node.text != *new {
            self.laid_out &= node.kind == Kind::Field || wrap::break_alike(&node.text, new);
            node.text.clone_from(new);
        }
    }

    /// The words of a text, button or field.
    pub fn text(&self, id: &str) -> Option<&str> {
        let node = &self.nodes[*self.ids.get(id)?];
        matches!(node.kind, Kind::Text | Kind::Button | Kind::Field).then_some(&node.text)
    }

    /// Sets a slider or bar, within its range. NaN is ignored.
    pub fn set_value(&mut self, id: &str, value: f32) {
        if let Some(node) = self.node_mut(id).filter(|_| !value.is_nan()) {
            node.set_value(value.into());
            node.overridden.value = true;
        }
    }

    /// The value of a slider or bar.
    pub fn value(&self, id: &str) -> Option<f32> {
        let node = &self.nodes[*self.ids.get(id)?];
        matches!(node.kind, Kind::Slider | Kind::Bar).then_some(node.value)
    }

    /// A hidden node, with all inside it, takes no room and no input.
    pub fn set_visible(&mut self, id: &str, visible: bool) {
        if let Some(node) = self.node_mut(id) {
            node.overridden.visible = true;
            self.laid_out &= std::mem::replace(&mut node.visible, visible) == visible;
        }
    }

    /// A disabled node, with all inside it, is faded and takes no input.
    pub fn set_enabled(&mut self, id: &str, enabled: bool) {
        if let Some(node) = self.node_mut(id) {
            (node.enabled, node.overridden.enabled) = (enabled, true);
        }
    }

    /// Sets an image, or another node's background. Its size is known only if it is also
    /// [bound](Self::bind_image) to a name, so give such a node a width and height.
    pub fn set_image(&mut self, id: &str, image: ImageId) {
        if let Some(node) = self.node_mut(id) {
            let (picture, sized) = (Some(Picture::Given(image)), !node.size.contains(&None));
            node.overridden.picture = true;
            self.laid_out &=
                std::mem::replace(&mut node.surface.picture, picture) == picture || sized;
        }
    }

    /// Sets what the script calls `color`: a text's ink, an image's tint, or else the background.
    pub fn set_color(&mut self, id: &str, color: [u8; 4]) {
        if let Some(node) = self.node_mut(id) {
            (node.surface.color, node.overridden.color) = (Some(color), true);
        }
    }

    /// Where the last layout put a node, in real pixels. `None` if it is not on show.
    pub fn rect(&self, id: &str) -> Option<Rect> {
        let index = *self.ids.get(id)?;
        let on_show = self.shown_nodes().contains(&index);
        (on_show && self.lineage(index).all(|node| node.visible)).then(|| self.nodes[index].rect)
    }

    fn node_mut(&mut self, id: &str) -> Option<&mut Node> {
        Some(&mut self.nodes[*self.ids.get(id)?])
    }

    pub(crate) fn shown_nodes(&self) -> Range<usize> {
        self.shown.map_or(0..0, |screen| self.screens[screen].nodes.clone())
    }

    /// A node and its ancestors.
    pub(crate) fn lineage(&self, index: usize) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(&self.nodes[index]), |node| Some(&self.nodes[node.parent?]))
    }

    /// The image to draw, and its size in texels if that is known.
    pub(crate) fn resolve(&self, picture: Option<Picture>) -> Option<(ImageId, Option<Vec2>)> {
        match picture? {
            Picture::Named(index) => self.images[index].bound.map(|(id, size)| (id, Some(size))),
            Picture::Given(id) => {
                let mut bound = self.images.iter().filter_map(|image| image.bound);
                Some((id, bound.find(|bound| bound.0 == id).map(|bound| bound.1)))
            }
        }
    }
}
