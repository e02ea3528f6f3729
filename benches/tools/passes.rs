//! Prints what each pass costs the GPU in the demos of lights and occlusion, and how the lamps' pass
//! follows the pixels that lamps reach rather than their number.

use linefill::prelude::*;
use linefill::{Error, Quality, Report};
use linefill_demos::{Demo, Settings};

fn options(quality: Quality) -> Options {
    let mut options = Options::default();
    (options.headless, options.ticks, options.quality) = (true, Some(20), Some(quality));
    options
}

/// A floor that fills the picture, 40 units by 22.5, under lamps that lie on it.
fn lamps(count: u32, range: f32) -> Result<Report, Error> {
    let mut app = App::new("lamps", options(Quality::Low))?;
    let mut random = Random::new(1);
    for _ in 0..count {
        let place = Vec3::new(random.range(-17.0..17.0), 0.05, random.range(-8.0..8.0));
        app.world().spawn((Lamp::point([255; 3], 0.1, range), Position3(place)));
    }
    let floor = Colliders3(vec![Collider3::new(Shape3::Box { size: Vec3::new(60.0, 1.0, 60.0) })]);
    app.world().spawn((floor, Painted([200; 3]), Position3(Vec3::NEG_Y / 2.0)));
    app.view_world().insert_resource(Camera::default().showing(22.5));
    app.run()
}

fn main() -> Result<(), Error> {
    for demo in [Demo::Lights, Demo::Room] {
        for &quality in Quality::ALL {
            let report = demo.build(&Settings::default(), options(quality))?.run()?;
            println!(
                "{} {}: frame {:.1} ms",
                demo.name(),
                quality.name(),
                report.frame_median_us / 1000.0
            );
            report
                .gpu_passes
                .iter()
                .for_each(|it| println!("{:10.2}  {}", it.median_us / 1000.0, it.name));
        }
    }
    println!(
        "{:>8}{:>8}{:>18}{:>10}{:>16}",
        "lamps", "range", "pixels reached", "ms", "ns a pixel"
    );
    let mut device = None;
    for (count, range) in
        [(1000, 0.25), (1000, 0.5), (1000, 1.0), (1000, 2.0), (250, 2.0), (4000, 0.5)]
    {
        let report = lamps(count, range)?;
        let micros = report
            .gpu_passes
            .iter()
            .find(|it| it.name == "lamps")
            .map_or(f32::NAN, |it| it.median_us);
        let pixels = count as f32 * std::f32::consts::PI * (range * 32.0).powi(2);
        println!(
            "{count:8}{range:8}{pixels:18.0}{:10.2}{:16.1}",
            micros / 1000.0,
            micros * 1000.0 / pixels
        );
        device = report.device;
    }
    println!("1280x720, by {}", device.unwrap_or_default());
    Ok(())
}
