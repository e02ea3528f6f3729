//! What the world is seen against, and how well it is drawn.

use glam::Vec2;
pub use linefill_draw::{Effects, Light, Occlusion, Sky};
use linefill_draw::{Frame, Overlay, Rect};
use linefill_ecs::Resource;
use linefill_gpu::DeviceKind;
use linefill_shaders::{MaterialShader, PostShader};

use super::overlay::{BRIGHT, MARGIN, SHADE, TEXT_SIZE};
use super::{FrameTime, Key, RawInput};
use crate::{Options, Quality, Shown};

/// How long the name of a buffer or a quality stays up after its key.
const CAPTION_SECONDS: f32 = 3.0;

/// The background and the light.
#[derive(Resource, Clone, Copy, Debug)]
#[reflect(opaque)]
#[non_exhaustive]
pub struct Backdrop {
    /// The sRGB colour behind everything.
    pub color: [u8; 4],
    /// A sky in place of that colour.
    pub sky: Option<Sky>,
    /// The light on models. Sprites are unlit. Shadows, if there are any, reach at least twice as far
    /// as the camera's focus.
    pub light: Light,
}

impl Default for Backdrop {
    fn default() -> Self {
        Self { color: [0, 0, 0, 255], sky: None, light: Light::default() }
    }
}

/// A pass over the frame, from `App::add_post_pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PostPassId(usize);

/// How models are drawn.
#[derive(Resource)]
#[reflect(opaque)]
pub struct Graphics {
    /// The preset, unless `--quality` or a key has chosen one. With `None` the device decides: low
    /// for a software driver, medium for an integrated GPU, and otherwise high.
    pub quality: Option<Quality>,
    /// Lamps, occlusion, bloom, exposure, anti-aliasing, and which buffer is shown.
    pub effects: Effects,
    chosen: Option<Quality>,
    pub(super) device: Option<DeviceKind>,
    pub(super) materials: Vec<MaterialShader>,
    pub(super) post_shaders: Vec<PostShader>,
    post_passes: Vec<Option<[f32; 4]>>,
    seconds: f64,
    /// Its two words, and the seconds that it has left.
    caption: ([&'static str; 2], f32),
}

impl Graphics {
    pub(super) fn new(options: &Options) -> Self {
        let mut effects = Effects::default();
        effects.shown = options.show;
        let (materials, post_shaders, post_passes, seconds, caption) = Default::default();
        let (quality, chosen, device) = (None, options.quality, None);
        Self {
            quality,
            effects,
            chosen,
            device,
            materials,
            post_shaders,
            post_passes,
            seconds,
            caption,
        }
    }

    /// The preset that frames are drawn with.
    pub fn quality_in_use(&self) -> Quality {
        self.chosen.or(self.quality).unwrap_or(match self.device {
            Some(DeviceKind::Software) => Quality::Low,
            Some(DeviceKind::Integrated) => Quality::Medium,
            _ => Quality::High,
        })
    }

    /// Whether a software driver does the drawing, for want of a GPU.
    pub fn is_software(&self) -> bool {
        self.device == Some(DeviceKind::Software)
    }

    /// Gives a post pass its `parameters`, or with `None` turns it off.
    pub fn set_post_pass(&mut self, pass: PostPassId, parameters: Option<[f32; 4]>) {
        self.post_passes.get_mut(pass.0).into_iter().for_each(|it| *it = parameters);
    }

    /// Steps through the buffers on F5 and the presets on F6, and names the new one on screen.
    pub fn obey_keys(&mut self, input: &RawInput) {
        if let steps @ 1.. = input.presses(Key::F5) {
            let shown = Shown::ALL[(self.effects.shown as usize + steps) % Shown::ALL.len()];
            (self.effects.shown, self.caption) =
                (shown, (["showing ", shown.name()], CAPTION_SECONDS));
        }
        if let steps @ 1.. = input.presses(Key::F6) {
            let quality =
                Quality::ALL[(self.quality_in_use() as usize + steps) % Quality::ALL.len()];
            (self.chosen, self.caption) =
                (Some(quality), (["quality ", quality.name()], CAPTION_SECONDS));
        }
    }

    pub(super) fn advance(&mut self, time: FrameTime) {
        self.seconds += f64::from(time.played);
        self.caption.1 -= time.delta;
    }

    /// `focus` is the distance to what the camera looks at.
    pub(super) fn apply(&self, backdrop: &Backdrop, focus: f32, frame: &mut Frame) {
        let view = frame.view();
        (view.clear, view.sky, view.light) = (backdrop.color, backdrop.sky, backdrop.light);
        if view.light.shadow_distance > 0.0 {
            view.light.shadow_distance = view.light.shadow_distance.max(2.0 * focus);
        }
        (view.effects, view.quality) = (self.effects, self.quality_in_use());
        view.seconds = self.seconds as f32;
        for (index, parameters) in (0..).zip(&self.post_passes) {
            parameters.iter().for_each(|&parameters| frame.post_pass(index, parameters));
        }
    }

    pub(super) fn draw_caption(&self, overlay: &mut Overlay, frame: Vec2, scale: f32) {
        let ((words, left), size, margin) = (self.caption, TEXT_SIZE * scale, MARGIN * scale);
        if left > 0.0 {
            let [first, second] = words.map(|word| Overlay::measure(size, word));
            let extent = first + Vec2::X * second.x + 2.0 * margin;
            let corner = Vec2::new(frame.x - margin - extent.x, margin);
            overlay.rect(Rect::new(corner, extent), SHADE);
            overlay.text(corner + margin, size, BRIGHT, words[0]);
            overlay.text(corner + margin + Vec2::X * first.x, size, BRIGHT, words[1]);
        }
    }
}

#[cfg(feature = "wgsl")]
impl crate::App {
    /// Compiles WGSL that defines `fn material(surface: Surface) -> Surface`, for a
    /// [`Look`](crate::Look). Errors call it `name`. It needs the `wgsl` feature.
    pub fn add_material(
        &mut self,
        name: &str,
        wgsl: &str,
    ) -> Result<crate::MaterialId, crate::Error> {
        let shader = MaterialShader::compile(name, wgsl).map_err(crate::Error::Shader)?;
        let materials = &mut self.view_world().resource_mut::<Graphics>().materials;
        materials.push(shader);
        Ok(crate::MaterialId(materials.len() as u32 - 1))
    }

    /// Likewise for `fn post(pixel: Pixel) -> vec4f`, which then runs on every frame, after sprites and
    /// earlier such passes and under text and menus. See [`Graphics::set_post_pass`].
    pub fn add_post_pass(&mut self, name: &str, wgsl: &str) -> Result<PostPassId, crate::Error> {
        let shader = PostShader::compile(name, wgsl).map_err(crate::Error::Shader)?;
        let graphics = self.view_world().resource_mut::<Graphics>();
        graphics.post_shaders.push(shader);
        graphics.post_passes.push(Some([0.0; 4]));
        Ok(PostPassId(graphics.post_passes.len() - 1))
    }
}
