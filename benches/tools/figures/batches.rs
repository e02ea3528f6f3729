//! The time of a whole frame against the sprites in each draw call, and in each instance of one.

use std::path::Path;

use linefill_benches::DrawnScene;
use linefill_draw::Limits;

use crate::plot::{self, Panel};
use crate::{Result, interleaved, timed};

const SIZES: [u32; 8] = [1, 4, 16, 64, 256, 1024, 4096, 16_384];

pub fn measure(folder: &Path) -> Result {
    let limits: [(&str, fn(&mut Limits, u32)); 2] = [
        ("a draw call", |limits, size| limits.draw_sprites = size),
        ("an instance", |limits, size| limits.span_sprites = size),
    ];
    let columns: String = SIZES.map(|size| format!(" {size} |")).concat();
    println!("\n| ms a frame, by sprites in |{columns}\n{}|", "|---".repeat(SIZES.len() + 1));
    let (mut lines, mut device) = (Vec::new(), String::new());
    for (name, limit) in limits {
        let mut scenes = SIZES.map(|size| DrawnScene::new(|limits| limit(limits, size)));
        let millis = interleaved(&mut scenes, 31, |scene| timed(|| scene.frame()))
            .into_iter()
            .map(|nanos| nanos / 1e6);
        let points: Vec<_> = SIZES.map(f64::from).into_iter().zip(millis).collect();
        println!(
            "| {name} |{}",
            String::from_iter(points.iter().map(|(_, time)| format!(" {time:.1} |")))
        );
        lines.push((name.into(), points));
        device = scenes[0].renderer.device().to_string();
    }
    println!("\nDrawn by {device}.");
    plot::lines(
        &folder.join("batch.svg"),
        &[Panel { title: "ms a frame, by sprites in each batch".into(), lines }],
    )
}
