//! The materials. Most are pale, and take their colour from the vertices.

use serde_json::{Value, json};

use super::maps::{self, Pattern};
use super::{decor, paintings};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    #[default]
    Paint,
    Glaze,
    Metal,
    Leaf,
    Glass,
    Shade,
    Glow,
    Wood,
    Cloth,
    Plaster,
    Boards,
    Stone,
    Tiles,
    Hammered,
    Rug,
    Landscape,
    Print,
    Matte,
    Marble,
    Parquet,
    Quarry,
    Carpet,
    Plush,
    Panels,
    Damask,
    Stripes,
    Bricks,
    /// Half metal, which shows its colour where there is little to mirror.
    Satin,
    Night,
    Portrait,
    Ship,
    StillLife,
    Moonrise,
}

impl Finish {
    /// The width of one repeat of its maps.
    pub fn metres(self) -> f32 {
        match self {
            Self::Cloth => 0.12,
            Self::Wood | Self::Plaster => 0.7,
            Self::Boards | Self::Tiles => 2.0,
            Self::Damask | Self::Stripes | Self::Plush => 0.6,
            Self::Marble => 2.4,
            Self::Parquet => 1.4,
            _ => 1.0,
        }
    }

    fn pattern(self) -> Option<Pattern> {
        let of = |side, relief, texel| Some(Pattern { side, relief, texel });
        match self {
            Self::Wood => of(64, 0.0003, maps::wood),
            Self::Cloth => of(32, 0.0012, maps::weave),
            Self::Plaster => of(64, 0.0012, maps::plaster),
            Self::Boards => of(384, 0.002, maps::boards),
            Self::Stone => of(64, 0.012, maps::stone),
            Self::Tiles => of(192, 0.012, maps::tiles),
            Self::Hammered => of(96, 0.004, maps::dents),
            Self::Rug => of(256, 0.0, maps::rug),
            Self::Landscape => of(192, 0.0, maps::landscape),
            Self::Print => of(128, 0.0, maps::print),
            Self::Marble => of(256, 0.0, decor::marble),
            Self::Parquet => of(192, 0.0, decor::parquet),
            Self::Quarry => of(128, 0.0, decor::quarry),
            Self::Carpet => of(192, 0.0, decor::carpet),
            Self::Plush => of(64, 0.0, decor::plush),
            Self::Panels => of(128, 0.014, decor::panels),
            Self::Damask => of(128, 0.0, decor::damask),
            Self::Stripes => of(128, 0.0, decor::stripes),
            Self::Bricks => of(160, 0.004, decor::bricks),
            Self::Night => of(192, 0.0, paintings::night),
            Self::Portrait => of(160, 0.0, paintings::portrait),
            Self::Ship => of(160, 0.0, paintings::ship),
            Self::StillLife => of(160, 0.0, paintings::still_life),
            Self::Moonrise => of(160, 0.0, paintings::moonrise),
            _ => None,
        }
    }

    /// Its glTF material, which may glow in a linear colour. `texture` stores a PNG file, and gives the texture's index.
    pub fn material(self, color: [u8; 4], mut texture: impl FnMut(Vec<u8>) -> usize) -> Value {
        let roughness = match self {
            Self::Glass => 0.08,
            Self::Glaze => 0.2,
            Self::Metal | Self::Hammered => 0.3,
            Self::Wood | Self::Leaf => 0.45,
            Self::Paint | Self::Landscape | Self::Print => 0.6,
            Self::Marble => 0.28,
            Self::Satin | Self::Parquet | Self::Quarry | Self::Bricks => 0.38,
            Self::Panels => 0.45,
            Self::Stone | Self::Damask | Self::Stripes => 0.7,
            _ => 1.0,
        };
        let metallic = u8::from(matches!(self, Self::Metal | Self::Hammered));
        let mut surface = json!({ "metallicFactor": metallic, "roughnessFactor": roughness });
        let mut material = match self {
            Self::Leaf | Self::Cloth => json!({ "doubleSided": true }),
            Self::Shade => json!({ "doubleSided": true, "emissiveFactor": [1, 0.72, 0.4] }),
            Self::Glass => {
                surface["baseColorFactor"] = json!([1, 1, 1, 0.45]);
                json!({ "alphaMode": "BLEND" })
            }
            Self::Satin => {
                surface["metallicFactor"] = json!(0.55);
                json!({})
            }
            Self::Night => json!({ "emissiveFactor": [1, 1, 1] }),
            Self::Glow => json!({
                "emissiveFactor": Value::from_iter(color[..3].iter().map(|&it| f64::from(it) / 255.0)),
                "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 8 } },
            }),
            _ => json!({}),
        };
        if let Some(pattern) = self.pattern() {
            surface["baseColorTexture"] = json!({ "index": texture(pattern.colors()) });
            if self == Self::Night {
                material["emissiveTexture"] = surface["baseColorTexture"].clone();
            }
            if pattern.relief > 0.0 {
                material["normalTexture"] =
                    json!({ "index": texture(pattern.normals(self.metres())) });
            }
            if matches!(self, Self::Boards | Self::Tiles) {
                let map = json!({ "index": texture(pattern.occlusion_and_roughness()) });
                (surface["metallicRoughnessTexture"], material["occlusionTexture"]) =
                    (map.clone(), map);
            }
        }
        material["pbrMetallicRoughness"] = surface;
        material
    }
}
