//! Packs arrays into one glTF buffer, and wraps it and a document as a `.glb` file.

use serde_json::{Value, json};

/// What a buffer view is for, as glTF numbers it.
#[derive(Clone, Copy)]
pub enum Usage {
    Vertices = 34962,
    Indices = 34963,
}

/// A number that an accessor can hold.
pub trait Component: Copy + PartialOrd + Into<Value> {
    const CODE: u32;
    fn append_to(self, bytes: &mut Vec<u8>);
}

macro_rules! components {
    ($($type:ty = $code:literal),*) => {$(
        impl Component for $type {
            const CODE: u32 = $code;

            fn append_to(self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }
        }
    )*};
}
components!(u8 = 5121, u16 = 5123, f32 = 5126);

#[derive(Default)]
pub struct Glb {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Glb {
    /// Stores at least one element of 1 to 4 or 16 numbers, and returns their accessor.
    pub fn add<T: Component, const N: usize>(
        &mut self,
        usage: Option<Usage>,
        elements: impl IntoIterator<Item = [T; N]>,
    ) -> usize {
        let elements: Vec<_> = elements.into_iter().collect();
        let mut bytes = Vec::new();
        elements.as_flattened().iter().for_each(|number| number.append_to(&mut bytes));
        let view = self.view(&bytes);
        if let Some(usage) = usage {
            self.views[view]["target"] = (usage as u32).into();
        }
        let extreme = |beats: fn(&T, &T) -> bool| -> Vec<Value> {
            let column = |axis: usize| elements.iter().map(move |element| element[axis]);
            let pick = |best, other| if beats(&other, &best) { other } else { best };
            (0..N).filter_map(|axis| column(axis).reduce(pick)).map(T::into).collect()
        };
        let shape = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        self.accessors.push(json!({
            "bufferView": view,
            "componentType": T::CODE,
            "count": elements.len(),
            "type": shape,
            "min": extreme(T::lt),
            "max": extreme(T::gt),
        }));
        self.accessors.len() - 1
    }

    /// Makes an accessor's whole numbers stand for 0 to 1.
    pub fn normalize(&mut self, accessor: usize) {
        self.accessors[accessor]["normalized"] = true.into();
    }

    /// Stores some bytes, and returns their view.
    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let (start, length) = (self.binary.len(), bytes.len());
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.views.push(json!({ "buffer": 0, "byteOffset": start, "byteLength": length }));
        self.views.len() - 1
    }

    /// The file, given every part of the document but its data.
    pub fn finish(self, mut document: Value) -> Vec<u8> {
        document["asset"] = json!({ "version": "2.0", "generator": "Linefill" });
        document["accessors"] = self.accessors.into();
        document["bufferViews"] = self.views.into();
        document["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        // Another crate in the build may turn on serde_json's order of insertion.
        document.sort_all_objects();
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let word = |number: usize| (number as u32).to_le_bytes();
        let chunk = |kind: &[u8], data: &[u8]| [&word(data.len()), kind, data].concat();
        let chunks = [chunk(b"JSON", &text), chunk(b"BIN\0", &self.binary)].concat();
        [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
    }
}
