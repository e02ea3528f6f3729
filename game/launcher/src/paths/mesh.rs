//! Paths on a navmesh.

use std::fmt::{Display, Write};

use linefill::Options;
use linefill::ai::{NavMesh, Terrain};
use linefill::prelude::*;
use linefill_import::{ImportError, Polygons, read_path_queries, save_png};

use super::{Paths, length, plan};
use crate::{Outcome, has_extension};

impl Paths {
    pub(super) fn on_mesh(&self) -> Outcome {
        // A mistake in the queries is found before the wait for a bake.
        let queries = self.queries.as_ref().map(|file| read_path_queries(file, self.is_flat()));
        let (queries, navigation) = (queries.transpose()?, self.navigation()?);
        let (mut text, mut corners) = (String::new(), Vec::new());
        for (number, ends) in (1..).zip(queries.unwrap_or_default()) {
            text += &self.answer(&navigation, ends, &mut corners, format_args!("query {number}: "));
        }
        let end = |typed: &[f32]| match *typed {
            [x, z] => Vec3::new(x, 0.0, z),
            _ => Vec3::from_slice(typed),
        };
        let ends = self.ends().map(|ends| ends.map(end));
        if let Some(ends) = ends {
            text += &self.answer(&navigation, ends, &mut corners, "");
            corners.iter().try_for_each(|&corner| writeln!(text, "{}", self.spell(corner)))?;
        }
        if let Some(file) = &self.picture {
            save_png(file, &plan::picture(&navigation, ends, &corners))?;
        }
        Ok(text)
    }

    fn navigation(&self) -> Outcome<Navigation> {
        let (file, mut navigation) = (&*self.file, Navigation::default());
        let in_file = |error| ImportError::new(file, error);
        self.resize(&mut navigation);
        if self.is_flat() {
            let Polygons { vertices, faces, .. } = Polygons::read_mesh(file)?;
            navigation.set_mesh(NavMesh::from_polygons(&vertices, faces).map_err(in_file)?);
        } else if let Some(triangles) = self.triangles()? {
            let mut terrain = Terrain::default();
            terrain.add_surface(triangles);
            navigation.set_mesh(NavMesh::bake(&terrain, &navigation.stature()).map_err(in_file)?);
        } else {
            let mut app = crate::own_files::open(file, Options::default())?;
            app.advance(0)?;
            self.resize(app.world().resource_mut());
            Navigation::bake(app.world()).map_err(in_file)?;
            navigation = std::mem::take(app.world().resource_mut());
        }
        if navigation.mesh().polygons().len() == 0 {
            let Navigation { radius, height, .. } = navigation;
            let cause = format!(
                "it has no ground for a walker of radius {radius} and height {height}; y is up, and \
                 of a level only static Colliders3 count"
            );
            return Err(ImportError::new(file, cause).into());
        }
        Ok(navigation)
    }

    /// Those of a model, if the file is one.
    fn triangles(&self) -> Outcome<Option<Vec<[Vec3; 3]>>> {
        if has_extension(&self.file, &["obj"]) {
            return Ok(Some(Polygons::read_obj(&self.file)?.triangles()));
        }
        let mut assets = crate::built_in();
        if has_extension(&self.file, &["glb", "gltf"]) {
            let model = assets.model(&self.file)?;
            Ok(Some(assets.model_data(model).triangles()))
        } else if assets.kind_of(&self.file).is_some() {
            Ok(None)
        } else {
            linefill_import::open(&self.file)?;
            let expected =
                "expected a level, or a name that ends in .glb, .gltf, .obj, .mesh or .map";
            Err(ImportError::new(&self.file, expected).into())
        }
    }

    fn resize(&self, navigation: &mut Navigation) {
        let slope = self.slope.map(|degrees| f32::from(degrees).to_radians());
        navigation.radius = self.radius.unwrap_or(navigation.radius);
        navigation.height = self.height.unwrap_or(navigation.height);
        navigation.step_height = self.step.unwrap_or(navigation.step_height);
        navigation.slope_limit = slope.unwrap_or(navigation.slope_limit);
        // The mesh of a wide walker is further from the walls that a point may be beside.
        navigation.snap = navigation.snap.max(3.0 * self.radius.unwrap_or(0.0));
    }

    fn answer(
        &self,
        navigation: &Navigation,
        [from, to]: [Vec3; 2],
        corners: &mut Vec<Vec3>,
        place: impl Display,
    ) -> String {
        match navigation.route(from, to, corners) {
            Route::Found(metres) => length(Some(metres.into())),
            Route::Straight(metres) => {
                let off = self.spell(if navigation.nearest(from).is_none() { from } else { to });
                linefill::say!(
                    "warning: {place}{off} is off the mesh, so the path is a straight line"
                );
                length(Some(metres.into()))
            }
            _ => length(None),
        }
    }

    /// As it would be typed, to the millimetre.
    fn spell(&self, point: Vec3) -> String {
        let [x, y, z] = point.to_array().map(|at| (f64::from(at) * 1e3).round() / 1e3 + 0.0);
        if self.is_flat() { format!("{x},{z}") } else { format!("{x},{y},{z}") }
    }
}
