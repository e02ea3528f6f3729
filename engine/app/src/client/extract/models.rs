//! Hands the frame every model and lamp: scenery only when it changes, and the rest as it is now.
//!
//! Instances are grouped by model and look, so that each group is one instanced draw.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Vec3, Vec4Swizzles};
use linefill_draw::{
    Beam, DrawError, Frame, Image, ImageId, MeshId, MeshInstance, Style, premultiplied_linear,
};
use linefill_ecs::With;
use linefill_import::Model;

use super::placing::{Moving, Placed, Placer, Still};
use super::scenery::Watch;
use super::skinning::{Posed, Skinner};
use super::{Worlds, mistakes};
use crate::client::Graphics;
use crate::{Assets, Lamp, ModelInstance};

type DrawnLamp = linefill_draw::Lamp;

/// What a model's instances must share to be drawn together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    texture: Option<u32>,
    material: Option<u32>,
    casts_shadow: bool,
    faded: bool,
    mirrored: bool,
    /// The bits of what multiplies the model's own lamps.
    lamps: u32,
}

#[derive(Default)]
struct Group {
    rigid: Vec<MeshInstance>,
    posed: Posed,
}

/// For each model, its groups in order of their keys.
#[derive(Default)]
struct Groups(Vec<Vec<(Key, Group)>>);

#[derive(Default)]
pub struct Models {
    watch: Watch<(With<ModelInstance>, Still)>,
    still: Placer<Still>,
    still_lamps: Vec<DrawnLamp>,
    moving: Placer<Moving>,
    groups: Groups,
    skinner: Skinner,
}

impl Models {
    pub fn write(
        &mut self,
        worlds: Worlds,
        assets: &Assets,
        meshes: &[Option<MeshId>],
        frame: &mut Frame,
    ) -> Result<(), DrawError> {
        if self.watch.has_changed(worlds) {
            self.write_still(worlds, assets, meshes, frame)?;
        }
        self.still_lamps.iter().for_each(|&lamp| frame.lamp(lamp));
        self.moving
            .visit_lamps(worlds, assets, |lamp, place| frame.lamp(lamp.drawn().placed(place)));

        self.groups.fill(&mut self.moving, worlds, assets);
        let (tier, sight) = (worlds[0].0.tier(), frame.sight());
        for (model, mesh, key, Group { rigid, posed }) in self.groups.each(assets, meshes) {
            let style = key.style(mesh, assets, frame);
            lamps_at_rest(model, key, rigid).for_each(|lamp| frame.lamp(lamp));
            frame.rigid_meshes(style, rigid.iter().copied())?;
            self.skinner.write(
                (tier, &sight),
                (model, style, f32::from_bits(key.lamps)),
                posed,
                frame,
            )?;
        }
        Ok(())
    }

    fn write_still(
        &mut self,
        worlds: Worlds,
        assets: &Assets,
        meshes: &[Option<MeshId>],
        frame: &mut Frame,
    ) -> Result<(), DrawError> {
        let (mut groups, mut all) = (Groups::default(), Vec::new());
        groups.fill(&mut self.still, worlds, assets);
        self.still_lamps.clear();
        for (model, mesh, key, Group { rigid, .. }) in groups.each(assets, meshes) {
            let style = key.style(mesh, assets, frame);
            self.still_lamps.extend(lamps_at_rest(model, key, rigid));
            all.push(rigid.iter().map(move |&instance| (style, instance)));
        }
        frame.set_still_meshes(all.into_iter().flatten())
    }
}

impl Groups {
    fn fill<F: linefill_ecs::query::QueryFilter>(
        &mut self,
        placer: &mut Placer<F>,
        worlds: Worlds,
        assets: &Assets,
    ) {
        self.0.resize_with(assets.stock.models.items().len(), Vec::new);
        for (_, group) in self.0.iter_mut().flatten() {
            group.rigid.clear();
            group.posed.clear();
        }
        let materials = worlds[1].0.resource::<Graphics>().materials.len();
        placer.visit(worlds, assets, |Placed { instance, look, root, playing }| {
            let Some(groups) = self.0.get_mut(instance.model.0 as usize) else { return };
            let look = look.copied().unwrap_or_default();
            let key = Key {
                texture: look.texture().map(ImageId::number),
                material: look.material.map(|material| material.0),
                casts_shadow: look.casts_shadow,
                faded: instance.tint[3] < 255,
                mirrored: root.matrix3.determinant() < 0.0,
                lamps: look.lamps.to_bits(),
            };
            let at = groups.binary_search_by_key(&key, |(key, _)| *key).unwrap_or_else(|at| {
                mistakes::check_material(key.material, materials);
                groups.insert(at, (key, Group::default()));
                at
            });
            let mut drawn = MeshInstance::new(root);
            (drawn.tint, drawn.parameters) = (instance.tint, look.parameters);
            match playing {
                Some(playing) => groups[at].1.posed.push(drawn, playing),
                None => groups[at].1.rigid.push(drawn),
            }
        });
    }

    /// Each group that has instances, with its model.
    fn each<'a>(
        &'a mut self,
        assets: &'a Assets,
        meshes: &'a [Option<MeshId>],
    ) -> impl Iterator<Item = (&'a Model, MeshId, Key, &'a mut Group)> {
        let models = self.0.iter_mut().zip(assets.stock.models.items()).zip(meshes);
        let loaded = models
            .filter_map(|((groups, model), mesh)| Some((groups, &*model.as_ref()?.data, (*mesh)?)));
        loaded.flat_map(|(groups, model, mesh)| {
            let groups =
                groups.iter_mut().filter(|(_, it)| !it.rigid.is_empty() || !it.posed.is_empty());
            groups.map(move |(key, group)| (model, mesh, *key, group))
        })
    }
}

impl Key {
    fn style(self, mesh: MeshId, assets: &Assets, frame: &mut Frame) -> Style {
        static WHITE: LazyLock<Arc<Image>> =
            LazyLock::new(|| Arc::new(Image::new(1, 1, vec![[255; 4]]).expect("one pixel")));
        let image = |number: u32| {
            let item = number.checked_sub(1).and_then(|number| assets.stock.images.get(number));
            item.map_or(&*WHITE, |item| &item.data)
        };
        let mut style = Style::from(mesh);
        style.texture = self.texture.map(|number| frame.texture(image(number)));
        (style.shader, style.casts_shadow) = (self.material, self.casts_shadow);
        (style.faded, style.mirrored) = (self.faded, self.mirrored);
        style
    }
}

fn lamps_at_rest(
    model: &Model,
    key: Key,
    instances: &[MeshInstance],
) -> impl Iterator<Item = DrawnLamp> {
    model.lamps().iter().flat_map(move |lamp| {
        instances.iter().map(move |it| {
            at_scale(lamp.at_rest.placed(it.place), it.place, f32::from_bits(key.lamps))
        })
    })
}

/// A model's own lamp, made to light an instance of any size as it does the model, times a gain.
pub(super) fn at_scale(mut lamp: DrawnLamp, root: Affine3A, gain: f32) -> DrawnLamp {
    lamp.color *= gain;
    if lamp.beam != Beam::Parallel {
        let scale = root.x_axis.length();
        (lamp.range, lamp.color) = (lamp.range * scale, lamp.color * scale * scale);
    }
    lamp
}

impl Lamp {
    fn drawn(&self) -> DrawnLamp {
        let [red, green, blue] = self.color;
        let color = glam::Vec4::from(premultiplied_linear([red, green, blue, 255])).xyz();
        let mut lamp = DrawnLamp::new(Vec3::ZERO, color * self.intensity, self.range);
        lamp.direction = self.direction;
        lamp.beam = self.cone.map_or(Beam::Point, |[inner, outer]| Beam::Spot { inner, outer });
        lamp
    }
}
