//! Packs tagged frames into one picture, and describes it as Aseprite would.

use serde_json::{Value, json};

use crate::pixels::Pixels;

const WIDTH: i32 = 256;

#[derive(Default)]
pub struct Sheet {
    frames: Vec<(String, Pixels, u32)>,
    tags: Vec<Value>,
}

impl Sheet {
    /// Adds an animation. Its frames are named "TAG 0", "TAG 1" and so on.
    pub fn tag(&mut self, tag: &str, millis: u32, frames: impl IntoIterator<Item = Pixels>) {
        let from = self.frames.len();
        let named = (0..).zip(frames).map(|(at, frame)| (format!("{tag} {at}"), frame, millis));
        self.frames.extend(named);
        let to = self.frames.len() - 1;
        self.tags.push(json!({"name": tag, "from": from, "to": to, "direction": "forward"}));
    }

    /// Adds an animation of one frame.
    pub fn still(&mut self, tag: &str, frame: Pixels) {
        self.tag(tag, 100, [frame]);
    }

    /// The picture, and the JSON that names it as `image`, with a line for each frame and tag.
    pub fn pack(&self, image: &str) -> (Pixels, String) {
        let (mut x, mut y, mut bottom) = (0, 0, 0);
        let (mut places, mut frames) = (Vec::new(), Vec::new());
        for (name, frame, millis) in &self.frames {
            let (w, h) = (frame.width(), frame.height());
            if x + w > WIDTH {
                (x, y) = (0, bottom);
            }
            places.push((x, y));
            frames.push(json!({
                "filename": name, "frame": {"x": x, "y": y, "w": w, "h": h}, "duration": millis,
            }));
            (x, bottom) = (x + w, bottom.max(y + h));
        }
        let mut picture = Pixels::new(WIDTH, bottom);
        for ((_, frame, _), (x, y)) in self.frames.iter().zip(places) {
            image::imageops::replace(&mut picture.0, &frame.0, x.into(), y.into());
        }
        let lines = |all: &[Value]| Vec::from_iter(all.iter().map(Value::to_string)).join(",\n");
        let (frames, tags, image) = (lines(&frames), lines(&self.tags), json!(image));
        let meta = format!("{{\"image\": {image}, \"frameTags\": [\n{tags}\n]}}");
        (picture, format!("{{\"frames\": [\n{frames}\n],\n\"meta\": {meta}}}\n"))
    }
}
