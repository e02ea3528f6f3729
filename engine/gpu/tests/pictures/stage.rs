//! A validated renderer, and the shapes and formulas that the tests share.

use std::path::Path;

use glam::camera::rh::{proj::directx, view::look_at_mat4};
use glam::{Mat4, Vec2, Vec3};
use linefill_base::Tier;
use linefill_draw::{
    DrawError, DrawList, Effects, Frame, FrameStats, Image, ImageId, Limits, Material, Mesh,
    MeshPart, Sprite, VertexBlock,
};
use linefill_gpu::{Renderer, Settings, ValidationLog};

pub type Color = [u8; 4];

pub const BLACK: Color = [0, 0, 0, 255];
pub const WHITE: Color = [255; 4];
pub const RED: Color = [255, 0, 0, 255];
pub const GREEN: Color = [0, 255, 0, 255];
pub const BLUE: Color = [0, 0, 255, 255];

pub struct Stage {
    pub renderer: Renderer,
    pub list: DrawList,
    /// After the renderer, so that it also sees what that leaks.
    _silence: Silence,
}

struct Silence(ValidationLog);

impl Drop for Silence {
    fn drop(&mut self) {
        assert!(std::thread::panicking() || self.0.count() == 0, "{:?}", self.0.first());
    }
}

impl Stage {
    pub fn new(size: [u32; 2]) -> Self {
        Self::limited(size, |_| {})
    }

    pub fn limited(size: [u32; 2], lower: impl FnOnce(&mut Limits)) -> Self {
        let mut settings = Settings::default();
        (settings.validate, settings.cache_folder) = (true, None);
        let renderer =
            Renderer::offscreen(size, &settings).unwrap_or_else(|error| panic!("{error}"));
        let mut limits = renderer.limits();
        lower(&mut limits);
        let _silence = Silence(renderer.validation().unwrap());
        Self { renderer, list: DrawList::new(limits, Tier::best()), _silence }
    }

    pub fn image(&mut self, size: [u32; 2], pixel: impl Fn(u32, u32) -> Color) -> ImageId {
        self.list.add_image(&image(size, pixel)).unwrap()
    }

    /// Both cameras start in pixels, from the bottom left corner, and there are no effects.
    pub fn draw(&mut self, write: impl FnOnce(&mut Frame) -> Result<(), DrawError>) -> Picture {
        let pipelines = self.renderer.pipelines_built();
        let stats = self.renderer.draw(&mut self.list, |frame| {
            let [width, height] = frame.size().map(|side| side as f32);
            let pixels = directx::orthographic(0.0, width, 0.0, height, -100.0, 100.0);
            (frame.view().sprites_to_clip, frame.view().world_to_clip) = (pixels, pixels);
            frame.view().effects = Effects::plain();
            write(frame)
        });
        assert!(pipelines > 0 && self.renderer.pipelines_built() == pipelines, "built in a frame");
        let picture =
            Picture { stats: stats.unwrap().unwrap(), image: self.renderer.read_back().unwrap() };
        picture.save();
        picture
    }
}

pub struct Picture {
    pub image: Image,
    pub stats: FrameStats,
}

impl Picture {
    /// Counting from the bottom left corner, as the cameras do.
    pub fn at(&self, x: u32, y: u32) -> Color {
        self.image.pixels()[((self.image.height() - 1 - y) * self.image.width() + x) as usize]
    }

    /// The pixel that a camera puts a point in.
    pub fn seen(&self, camera: Mat4, point: Vec3) -> Color {
        let size = Vec2::new(self.image.width() as f32, self.image.height() as f32);
        let pixel = (camera.project_point3(point).truncate() + 1.0) / 2.0 * size;
        self.at(pixel.x as u32, pixel.y as u32)
    }

    pub fn count(&self, color: Color) -> usize {
        self.image.pixels().iter().filter(|&&pixel| pixel == color).count()
    }

    /// How many pixels differ from another's by more than some codes.
    pub fn differences(&self, other: &Self, codes: u8) -> usize {
        differences(self.image.pixels(), other.image.pixels(), codes)
    }

    /// Drivers may differ by a few codes, and at a few edges. `STORE_PICTURES=1` replaces the file.
    #[track_caller]
    pub fn assert_like_stored(&self, name: &str) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/stored/{name}.png"));
        if std::env::var_os("STORE_PICTURES").is_some() {
            self.save_as(&path);
        }
        let (stored, pixels) = (image::open(path).unwrap().into_rgba8(), self.image.pixels());
        assert_eq!(stored.len(), 4 * pixels.len());
        let different = differences(stored.as_chunks().0, pixels, 4);
        assert!(different < pixels.len() / 400, "{different} pixels differ from {name}.png");
    }

    fn save(&self) {
        let name = std::thread::current().name().unwrap_or("test").replace("::", "-");
        self.save_as(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("pictures").join(name + ".png"));
    }

    fn save_as(&self, path: &Path) {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        let (bytes, kind) = (self.image.pixels().as_flattened(), image::ColorType::Rgba8);
        image::save_buffer(path, bytes, self.image.width(), self.image.height(), kind).unwrap();
    }
}

fn differences(these: &[Color], those: &[Color], codes: u8) -> usize {
    let differ = |(a, b): &(&Color, &Color)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > codes);
    these.iter().zip(those).filter(differ).count()
}

/// `pixel` counts rows from the top.
pub fn image([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> Color) -> Image {
    let pixels = (0..width * height).map(|index| pixel(index % width, index / width));
    Image::new(width, height, pixels.collect()).unwrap()
}

pub fn square(side: f32, tint: Color) -> Sprite {
    Sprite::new(ImageId::WHITE, Vec2::splat(side)).with_tint(tint)
}

/// A different opaque colour for each number below 2¹⁸, at least 4 codes from any other.
pub fn numbered(number: u32) -> Color {
    let channel = |shift: u32| (number >> shift & 63) as u8 * 4 + 2;
    [channel(0), channel(6), channel(12), 255]
}

pub fn linear(code: u8) -> f64 {
    match f64::from(code) / 255.0 {
        value if value <= 0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    }
}

/// The opaque colour whose codes are nearest to some linear light.
pub fn srgb(light: [f64; 3]) -> Color {
    let [red, green, blue] = light.map(|light| {
        let error = |code: &u8| (linear(*code) - light).abs();
        (0..=255).min_by(|a, b| error(a).total_cmp(&error(b))).unwrap()
    });
    [red, green, blue, 255]
}

/// Devices may round by a code.
pub fn near(found: Color, expected: Color) -> bool {
    found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 1)
}

#[track_caller]
pub fn assert_near(found: Color, expected: Color) {
    assert!(near(found, expected), "found {found:?}, expected {expected:?}");
}

/// Looks down on the ground at an angle, and lays the sprites' plane on it with their y along -z.
pub fn tilt(frame: &mut Frame) -> Mat4 {
    let [width, height] = frame.size().map(|side| side as f32);
    let camera = directx::perspective(0.9, width / height, 0.1, 500.0)
        * look_at_mat4(Vec3::new(1.0, 5.0, 8.0), Vec3::ZERO, Vec3::Y);
    frame.view().world_to_clip = camera;
    frame.view().sprites_to_clip = camera * Mat4::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    camera
}

pub fn unlit() -> Material {
    let mut material = Material::default();
    material.unlit = true;
    material
}

/// One quad for [`quad_vertices`], whose texture coordinates run from 0 to `repeats`.
pub fn quad_mesh(material: Material, repeats: f32) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.uvs = [[0.0, repeats], [repeats, repeats], [repeats, 0.0], [0.0, 0.0]].repeat(2);
    mesh.colors = vec![WHITE; 8];
    mesh.indices = vec![0, 1, 2, 0, 2, 3];
    mesh.parts = vec![MeshPart { indices: 0..6, material }];
    mesh
}

/// Its front is the side from which `right` turns anticlockwise to `up`.
pub fn quad_vertices(corner: Vec3, right: Vec3, up: Vec3, normal: Vec3) -> VertexBlock {
    let corners = [corner, corner + right, corner + right + up, corner + up];
    std::array::from_fn(|row| {
        std::array::from_fn(|lane| if row < 3 { corners[lane % 4][row] } else { normal[row - 3] })
    })
}

/// A square that faces the pixel camera.
pub fn facing(corner: Vec3, side: f32) -> VertexBlock {
    quad_vertices(corner, Vec3::X * side, Vec3::Y * side, Vec3::Z)
}
