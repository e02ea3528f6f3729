//! Writes glTF files and images, and reads a model's triangles back.

use std::io::Cursor;
use std::sync::Arc;

use bytemuck::Pod;
use glam::{Affine3A, Vec3};
use image::{DynamicImage, ImageFormat, RgbaImage};
use linefill_anim::{Palette, VertexBlock, read_vertex};
use linefill_base::Tier;
use linefill_import::{Cache, ImportError, Model};
use serde_json::{Value, json};

pub const I8: u32 = 5120;
pub const U8: u32 = 5121;
pub const I16: u32 = 5122;
pub const U16: u32 = 5123;
pub const U32: u32 = 5125;
pub const F32: u32 = 5126;

pub const CORNERS: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::Y];

#[derive(Clone)]
pub struct Sample {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Sample {
    /// One node that shows [`CORNERS`], which are accessor 0 in view 0.
    pub fn triangle() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": {} }] }],
            "buffers": [{}],
        });
        let mut sample = Self { json, binary: Vec::new() };
        sample.attribute("POSITION", F32, "VEC3", &CORNERS);
        sample
    }

    /// Adds to one of the document's lists, and returns the index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([]));
        let list = list.as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view<T: Pod>(&mut self, data: &[T]) -> usize {
        let start = self.binary.len();
        self.binary.extend_from_slice(bytemuck::cast_slice(data));
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = self.binary.len().into();
        let view = json!({ "buffer": 0, "byteOffset": start, "byteLength": size_of_val(data) });
        self.push("bufferViews", view)
    }

    /// Each item of `data` is one element.
    pub fn accessor<T: Pod>(&mut self, component: u32, shape: &str, data: &[T]) -> usize {
        let mut accessor =
            json!({ "componentType": component, "type": shape, "count": data.len() });
        accessor["bufferView"] = self.view(data).into();
        self.push("accessors", accessor)
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Gives the first primitive an attribute, and returns its accessor.
    pub fn attribute<T: Pod>(
        &mut self,
        name: &str,
        component: u32,
        shape: &str,
        data: &[T],
    ) -> &mut Value {
        let accessor = self.accessor(component, shape, data);
        self.primitive()["attributes"][name] = accessor.into();
        &mut self.json["accessors"][accessor]
    }

    pub fn indices<T: Pod>(&mut self, component: u32, data: &[T]) {
        self.primitive()["indices"] = self.accessor(component, "SCALAR", data).into();
    }

    /// Adds a clip of one channel, with keys at 1 and 3 seconds.
    pub fn clip(&mut self, node: usize, path: &str, interpolation: &str, output: usize) -> usize {
        let input = self.accessor(F32, "SCALAR", &[1.0f32, 3.0]);
        let clip = json!({
            "name": path,
            "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
            "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
        });
        self.push("animations", clip)
    }

    /// Gives the first primitive a material that shows an image, and coordinates if it has none.
    pub fn texture(&mut self, image: Value) {
        if self.primitive()["attributes"]["TEXCOORD_0"].is_null() {
            self.attribute("TEXCOORD_0", F32, "VEC2", &[[0f32; 2]; 3]);
        }
        let source = self.push("images", image);
        let index = self.push("textures", json!({ "source": source }));
        let material =
            json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": index } } });
        self.primitive()["material"] = self.push("materials", material).into();
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let (json, binary) = (text.len(), self.binary.len());
        let header = [*b"glTF", word(2), word(28 + json + binary), word(json), *b"JSON"];
        [header.as_flattened(), &text, &word(binary), b"BIN\0", &self.binary].concat()
    }

    /// The text of a `.gltf` file whose buffer is at `uri`.
    pub fn gltf(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = uri.into();
        format!("{json:#}")
    }

    pub fn model(&self) -> Arc<Model> {
        load(&self.glb()).unwrap()
    }
}

pub fn load(bytes: &[u8]) -> Result<Arc<Model>, ImportError> {
    Cache::default().model_from_bytes("sample.glb", bytes)
}

pub fn data_uri(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut uri = "data:application/octet-stream;base64,".to_owned();
    for group in bytes.chunks(3) {
        let bits: usize =
            (0..).zip(group).map(|(at, &byte)| usize::from(byte) << (16 - 8 * at)).sum();
        let digit = |at: usize| char::from(DIGITS[bits >> (18 - 6 * at) & 63]);
        uri.extend((0..4).map(|at| if at <= group.len() { digit(at) } else { '=' }));
    }
    uri
}

pub fn encode(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A PNG file of one pixel.
pub fn png(pixel: [u8; 4]) -> Vec<u8> {
    encode(RgbaImage::from_pixel(1, 1, pixel.into()), ImageFormat::Png)
}

/// The position and normal at each corner of each triangle, at rest or at a clip and a time.
pub fn vertices(model: &Model, moment: Option<(usize, f32)>) -> Vec<(Vec3, Vec3)> {
    let (tier, skeleton) = (Tier::best(), model.skeleton());
    let (mut pose, mut palette) = (skeleton.rest_pose().clone(), Palette::default());
    if let Some((clip, time)) = moment {
        model.clips()[clip].sample(tier, skeleton, time, &mut Default::default(), &mut pose);
    }
    palette.compute(tier, skeleton, &pose, Affine3A::IDENTITY);
    let mut blocks = vec![VertexBlock::default(); model.skin().block_count()];
    model.skin().write(tier, &palette, &mut blocks);
    model.mesh().indices.iter().map(|&slot| read_vertex(&blocks, slot as usize)).collect()
}

/// What `per_vertex` holds for each corner of each triangle.
pub fn by_corner<T: Copy>(model: &Model, per_vertex: &[T]) -> Vec<T> {
    model.mesh().indices.iter().map(|&slot| per_vertex[slot as usize]).collect()
}

#[track_caller]
pub fn assert_corners(model: &Model, moment: Option<(usize, f32)>, expected: &[Vec3]) {
    let got: Vec<Vec3> = vertices(model, moment).into_iter().map(|vertex| vertex.0).collect();
    let close = got.iter().zip(expected).all(|(a, b)| a.abs_diff_eq(*b, 1e-4));
    assert!(close && got.len() == expected.len(), "{got:?} is not {expected:?}");
}
