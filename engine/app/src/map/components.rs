//! What the entities of a map keep of it, for the rules to read.

use glam::Vec2;
use linefill_ecs::{Component, Entity, Reflect};

/// On the first entity of a map, whose top left corner is the world's origin.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapArea {
    /// Its bottom left and top right corners.
    pub corners: [Vec2; 2],
    /// How many of its pixels make a world unit.
    pub pixels_per_unit: f32,
    /// Its sRGB background, if it has one.
    pub background: Option<[u8; 4]>,
}

/// On each entity that was an object of a map. Its position is the object's middle, or for a line or
/// a polygon the point that its own count from.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Its id in the map.
    pub id: u32,
    /// Its name, which others may share.
    pub name: String,
    /// Its class, which is also the entity's tag.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// Its width and height, in world units.
    pub size: Vec2,
    /// The points of a line or a polygon, from its position and before it is turned.
    pub points: Vec<Vec2>,
    /// The words of a text object.
    pub text: String,
}

/// The custom properties of a map, a layer, an object or a tile, but for those that are components.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Properties(pub(super) Vec<(String, Property)>);

/// The value of one of some [`Properties`].
#[derive(Reflect, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number or a fraction.
    Number(f64),
    /// Text, an enum's value, or a file's path from the map's folder.
    Text(String),
    /// sRGB with straight alpha.
    Color([u8; 4]),
    /// The entity of an object, if one was chosen.
    Object(Option<Entity>),
}

impl Properties {
    /// One by name. The member `b` of a class-valued property `a` is named `a.b`.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.iter().find(|property| property.0 == name).map(|property| property.1)
    }

    /// Each name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether one is there and true.
    pub fn is(&self, name: &str) -> bool {
        self.get(name) == Some(&Property::Bool(true))
    }

    /// One that is a number.
    pub fn number(&self, name: &str) -> Option<f64> {
        if let Property::Number(number) = self.get(name)? { Some(*number) } else { None }
    }

    /// One that is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Property::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// One that is an object.
    pub fn entity(&self, name: &str) -> Option<Entity> {
        if let Property::Object(entity) = self.get(name)? { *entity } else { None }
    }
}
