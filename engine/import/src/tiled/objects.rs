//! Reads objects. What one does not say comes from its template, and then from its tile.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::fields::Fields;
use super::{FirstIds, ObjectForm, PlacedObject, Reader};
use crate::error::{Fault, Place};

const FORMS: [&str; 6] = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];

pub(super) struct Template {
    path: PathBuf,
    tree: Value,
}

impl Reader<'_> {
    /// There are no `ids` for a tile's collision shapes. Those cannot be tiles, so a template and a
    /// tileset never lead to each other for ever.
    pub(super) fn objects(
        &mut self,
        file: &Path,
        group: Fields,
        ids: Option<&FirstIds>,
    ) -> Result<Vec<PlacedObject>, Fault> {
        let listed = group.list("objects")?;
        self.objects.charge([listed.len()])?;
        let one = |(at, object): (usize, &Value)| {
            let id = Fields::of(object).and_then(|it| it.whole_or_zero("id"));
            let id = id.at(format_args!("objects[{at}]"))?;
            self.object(file, object, id, ids).at(format_args!("object {id}"))
        };
        let mut objects = listed.iter().enumerate().map(one).collect::<Result<Vec<_>, _>>()?;
        if group.choice("draworder", &[("topdown", true), ("index", false)])? {
            objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        }
        Ok(objects)
    }

    fn template(&mut self, file: &Path, typed: &str) -> Result<Rc<Template>, Fault> {
        let path = self.files.locate(file, typed);
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let tree = self.open(&path, "template").at(path.display())?;
        Fields::of(&tree["object"]).at("object").at(path.display())?;
        Ok(self.templates.entry(path.clone()).or_insert(Rc::new(Template { path, tree })).clone())
    }

    fn object(
        &mut self,
        file: &Path,
        own: &Value,
        id: u32,
        ids: Option<&FirstIds>,
    ) -> Result<PlacedObject, Fault> {
        let template = match Fields::of(own)?.text("template")? {
            "" => None,
            typed => Some(self.template(file, typed)?),
        };
        let object = Fields {
            own,
            template: template.as_ref().map_or(&Value::Null, |it| &it.tree["object"]),
        };
        let tile = match (ids, object.whole_or_zero("gid")?, &template) {
            (None, ..) | (_, 0, _) => None,
            (_, number, Some(template)) if own["gid"].is_null() => {
                let listed = std::slice::from_ref(&template.tree["tileset"]);
                let ids = self.first_ids(&template.path, listed).at(template.path.display())?;
                ids.tile(number).at(template.path.display())?
            }
            (Some(ids), number, _) => ids.tile(number)?,
        };

        self.copies.charge([tile.map_or(0, |tile| self.weight_of(tile))])?;
        let details = tile.and_then(|tile| self.tilesets[tile.tileset].tiles.get(&tile.id));
        let (class, mut properties) =
            details.map(|it| (it.class.clone(), it.properties.clone())).unwrap_or_default();
        if let Some(template) = &template {
            let merged =
                self.properties(&template.path, &object.template["properties"], &properties);
            properties = merged.at(template.path.display())?;
        }
        let (name, own_class) = (object.text("name")?, object.class()?);
        self.copies.charge([name.len() + own_class.len()])?;
        let opacity = object.number("opacity", 1.0)?.clamp(0.0, 1.0);
        Ok(PlacedObject {
            id,
            name: name.into(),
            class: if own_class.is_empty() { class } else { own_class.into() },
            position: Fields::of(own)?.pair(["x", "y"], 0.0)?,
            size: object.pair(["width", "height"], 0.0)?,
            rotation: object.number("rotation", 0.0)?,
            opacity: if object.flag("visible", true)? { opacity } else { 0.0 },
            form: tile.map_or_else(|| self.form(object), |tile| Ok(ObjectForm::Tile(tile)))?,
            properties: self.properties(file, &own["properties"], &properties)?,
        })
    }

    fn form(&mut self, object: Fields) -> Result<ObjectForm, Fault> {
        let both = [object.own, object.template].into_iter();
        let mut given = both.flat_map(|it| FORMS.map(|key| (key, &it[key])));
        let Some((key, value)) = given.find(|(_, value)| !value.is_null() && *value != false)
        else {
            return Ok(ObjectForm::Rectangle);
        };
        let mut points = || {
            let listed = object.list(key)?;
            self.points.charge([listed.len()])?;
            let point = |point| Fields::of(point)?.pair(["x", "y"], 0.0);
            listed.iter().map(point).collect::<Result<_, _>>().at(key)
        };
        Ok(match key {
            "ellipse" => ObjectForm::Ellipse,
            "capsule" => ObjectForm::Capsule,
            "point" => ObjectForm::Point,
            "polygon" => ObjectForm::Polygon(points()?),
            "polyline" => ObjectForm::Polyline(points()?),
            _ => {
                let text = Fields::of(value).and_then(|it| it.text("text")).at(key)?;
                self.copies.charge([text.len()])?;
                ObjectForm::Text(text.into())
            }
        })
    }
}
