//! Reads a material's factors and maps. One that lacks a map becomes a chequer that cannot be missed.

use std::sync::{Arc, LazyLock};

use glam::{Affine2, Vec2};
use linefill_base::maths;
use linefill_draw::{AlphaMode, Filter, Image, Material, Texture};

use super::schema::{self, TextureUse};
use super::texture::Textures;
use crate::error::{Fault, Place, ensure};

/// The most that a frame's half floats hold.
const BRIGHTEST: f32 = 65_504.0;

static CHEQUER: LazyLock<Arc<Image>> = LazyLock::new(|| Arc::new(Image::chequer(1)));

/// The maps that are drawn, with their names in the file, in the order of [`Material::maps`].
fn maps(material: &schema::Material) -> [(&'static str, Option<&TextureUse>); 5] {
    let surface = &material.pbr_metallic_roughness;
    let lit = |map| Option::as_ref(map).filter(|_| material.extensions.unlit.is_none());
    [
        ("baseColorTexture", surface.base_color_texture.as_ref()),
        ("metallicRoughnessTexture", lit(&surface.metallic_roughness_texture)),
        ("normalTexture", lit(&material.normal_texture)),
        ("occlusionTexture", lit(&material.occlusion_texture)),
        ("emissiveTexture", lit(&material.emissive_texture)),
    ]
}

fn uv_set(map: &TextureUse) -> usize {
    map.extensions.transform.tex_coord.unwrap_or(map.tex_coord).get()
}

/// The sets of coordinates that become the mesh's first and second: the first two that a map names.
pub(super) fn uv_sets(material: &schema::Material) -> [Option<usize>; 2] {
    let mut named = maps(material).into_iter().filter_map(|(_, map)| map.map(uv_set));
    let first = named.next();
    [first, named.find(|&set| Some(set) != first)]
}

pub(super) fn read(
    given: &schema::Material,
    textures: &mut Textures,
    mut warn: impl FnMut(String),
) -> Result<Material, Fault> {
    let (sets, mut is_whole) = (uv_sets(given), true);
    let mut found = [const { None }; 5];
    for ((name, map), found) in maps(given).into_iter().zip(&mut found) {
        let Some(map) = map else { continue };
        let Some(slot) = sets.iter().position(|&set| set == Some(uv_set(map))) else {
            warn(format!("{name} is left out: it needs a third set of coordinates"));
            continue;
        };
        let mut texture = textures.get(map.index).at(name)?.unwrap_or_else(|| {
            is_whole = false;
            chequer()
        });
        (texture.second_uvs, texture.transform) = (slot == 1, transform(map).at(name)?);
        *found = Some(texture);
    }
    if !is_whole {
        return Ok(placeholder(found[0].as_ref().map_or(Affine2::IDENTITY, |map| map.transform)));
    }
    let mut material = factors(given);
    // The factor alone would light up what the map keeps dark.
    if given.emissive_texture.is_some() && found[4].is_none() {
        material.emissive = [0.0; 3];
    }
    [
        material.color_map,
        material.metallic_roughness_map,
        material.normal_map,
        material.occlusion_map,
        material.emissive_map,
    ] = found;
    Ok(material)
}

fn factors(given: &schema::Material) -> Material {
    let (surface, unit) = (&given.pbr_metallic_roughness, |value: f32| value.clamp(0.0, 1.0));
    let strength = given.extensions.emissive.emissive_strength.unwrap_or(1.0).clamp(0.0, BRIGHTEST);
    let mut material = Material::default();
    material.base_color = surface.base_color_factor.unwrap_or([1.0; 4]).map(unit);
    material.metallic = surface.metallic_factor.map_or(1.0, unit);
    material.roughness = surface.roughness_factor.map_or(1.0, unit);
    material.emissive = given.emissive_factor.map(|value| unit(value) * strength);
    let scale = given.normal_texture.as_ref().and_then(|map| map.scale);
    material.normal_scale = scale.unwrap_or(1.0).clamp(-BRIGHTEST, BRIGHTEST);
    let occlusion = given.occlusion_texture.as_ref().and_then(|map| map.strength);
    material.occlusion_strength = occlusion.map_or(1.0, unit);
    material.alpha = match given.alpha_mode {
        schema::AlphaMode::Opaque => AlphaMode::Opaque,
        schema::AlphaMode::Mask => AlphaMode::Mask(given.alpha_cutoff.unwrap_or(0.5).max(0.0)),
        schema::AlphaMode::Blend => AlphaMode::Blend,
    };
    material.double_sided = given.double_sided;
    material.unlit = given.extensions.unlit.is_some();
    material
}

fn transform(map: &TextureUse) -> Result<Affine2, Fault> {
    let transform = &map.extensions.transform;
    let [width, height] = transform.scale.unwrap_or([1.0; 2]);
    // The turn is counter-clockwise on an image whose v points down.
    let (sin, cos) = maths::sin_cos(transform.rotation % std::f32::consts::TAU);
    let (u, v) = (Vec2::new(cos, -sin) * width, Vec2::new(sin, cos) * height);
    let transform = Affine2::from_cols(u, v, transform.offset.into());
    ensure!(transform.is_finite(), "its transform has a number too large for 32 bits");
    Ok(transform)
}

fn chequer() -> Texture {
    let mut texture = Texture::new(Arc::clone(&CHEQUER));
    texture.sampler.magnify = Filter::Nearest;
    texture
}

/// Magenta and black squares on the first set of coordinates, seen from both sides in any light.
pub(super) fn placeholder(transform: Affine2) -> Material {
    let (mut material, mut texture) = (Material::default(), chequer());
    texture.transform = transform;
    (material.color_map, material.unlit, material.double_sided) = (Some(texture), true, true);
    material
}
