//! A frame, as a list of passes.

mod billboards;
mod bloom;
mod context;
mod edges;
mod lamps;
mod meshes;
mod occlusion;
mod overlay;
mod post;
pub(crate) mod present;
pub(crate) mod read_back;
mod scene;
mod show;
mod sky;
mod sprites;
mod tone;

use linefill_draw::Shown;
use linefill_draw::backend::Contents;
use linefill_shaders::{MaterialShader, PostShader};

pub(crate) use self::context::Context;
pub(crate) use self::scene::SceneBuffer;
use crate::error::Result;
use crate::resident::Uploader;
use crate::targets::{SceneTargets, Targets};
use crate::vulkan::PipelineBuilder;

/// Every pipeline that a frame can need, so that none is built in mid-play.
pub(crate) struct Passes {
    meshes: meshes::MeshPass,
    occlusion: occlusion::OcclusionPass,
    lamps: lamps::LampPass,
    sky: sky::SkyPass,
    billboards: billboards::BillboardPass,
    bloom: bloom::BloomPass,
    tone: tone::TonePass,
    edges: edges::EdgePass,
    show: show::ShowPass,
    sprites: sprites::SpritePass,
    post: post::PostPasses,
    overlay: overlay::OverlayPass,
}

/// Which passes have anything to do.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    /// Whether there is more to draw than sprites and the overlay.
    pub scene: bool,
    /// A frame with no scene has no buffers to show.
    shown: Shown,
    shadows: bool,
    occlusion: bool,
    lamps: bool,
    translucent: bool,
    particles: bool,
    bloom: bool,
}

impl Plan {
    pub fn new(contents: &Contents) -> Self {
        let (draws, effects) = (contents.mesh_draws, &contents.view.effects);
        let (translucent, particles) =
            (!draws.translucent.is_empty(), !contents.billboard_draws.is_empty());
        let has_light = draws.any_lit || particles || contents.view.sky.is_some();
        let scene = has_light || translucent || !draws.solid.is_empty();
        let shown = if scene { effects.shown } else { Shown::Picture };
        Self {
            scene,
            shown,
            shadows: draws.shadows.iter().any(|draws| !draws.is_empty()),
            occlusion: draws.any_lit
                && effects.occlusion.strength > 0.0
                && effects.occlusion.radius > 0.0,
            lamps: draws.any_lit && contents.lamps > 0 || shown == Shown::Lamps,
            translucent,
            particles,
            bloom: has_light && effects.bloom > 0.0,
        }
    }

    fn is_veiled(&self) -> bool {
        self.translucent || self.particles
    }
}

impl Passes {
    pub fn new(builder: &PipelineBuilder, uploader: &mut Uploader) -> Result<Self> {
        Ok(Self {
            meshes: meshes::MeshPass::new(builder)?,
            occlusion: occlusion::OcclusionPass::new(builder)?,
            lamps: lamps::LampPass::new(builder, uploader)?,
            sky: sky::SkyPass::new(builder)?,
            billboards: billboards::BillboardPass::new(builder)?,
            bloom: bloom::BloomPass::new(builder)?,
            tone: tone::TonePass::new(builder)?,
            edges: edges::EdgePass::new(builder)?,
            show: show::ShowPass::new(builder)?,
            sprites: sprites::SpritePass::new(builder, uploader)?,
            post: post::PostPasses::default(),
            overlay: overlay::OverlayPass::new(builder)?,
        })
    }

    /// Replaces those that a program added. The GPU must be idle.
    pub fn set_added(
        &mut self,
        builder: &PipelineBuilder,
        materials: &[MaterialShader],
        posts: &[PostShader],
    ) -> Result<()> {
        self.meshes.set_added(builder, materials)?;
        self.post = post::PostPasses::new(builder, posts)?;
        Ok(())
    }

    /// There is a `scene` if the plan has one.
    pub fn record(
        &self,
        frame: &mut Context,
        targets: &mut Targets,
        mut scene: Option<&mut SceneTargets>,
    ) -> Result<()> {
        let (plan, view) = (frame.plan, frame.contents.view);
        let is_picture = plan.shown == Shown::Picture;
        frame.pass("copy instances", true, |frame| {
            scene::begin(frame, targets, scene.as_deref_mut())
        })?;

        if let Some(scene) = scene.as_deref_mut() {
            let Self { meshes, occlusion, .. } = self;
            // While lamps are counted, the scene's light holds that count.
            let [sky, translucent, particles] =
                [view.sky.is_some(), plan.translucent, plan.particles]
                    .map(|is_there| is_there && plan.shown != Shown::Lamps);
            let edges = is_picture && view.effects.anti_aliasing;
            frame.pass("shadows", plan.shadows, |frame| meshes.shadows(frame, scene))?;
            frame.pass("geometry", true, |frame| meshes.solid(frame, scene))?;
            frame.pass("occlusion", plan.occlusion, |frame| occlusion.sample(frame, scene))?;
            frame.pass("occlusion blur", plan.occlusion, |frame| occlusion.blur(frame, scene))?;
            frame.pass("ambient", plan.occlusion, |frame| occlusion.add_ambient(frame, scene))?;
            frame.pass("lamps", plan.lamps, |frame| self.lamps.record(frame, scene))?;
            frame.pass("sky", sky, |frame| self.sky.record(frame, scene))?;
            frame.pass("translucent", translucent, |frame| meshes.translucent(frame, scene))?;
            frame.pass("particles", particles, |frame| self.billboards.record(frame, scene))?;
            frame.pass("bloom", plan.bloom, |frame| self.bloom.record(frame, scene))?;
            frame.pass("tone mapping", is_picture, |frame| {
                self.tone.record(frame, scene, targets)
            })?;
            frame.pass("anti-aliasing", edges, |frame| self.edges.record(frame, targets))?;
            frame.pass("show buffer", !is_picture, |frame| {
                self.show.record(frame, scene, targets)
            })?;
        }

        let sprites = is_picture && !frame.contents.sprite_draws.is_empty();
        let post = is_picture && !frame.contents.post_passes.is_empty();
        frame.pass("sprites", sprites, |frame| {
            self.sprites.record(frame, scene.as_deref_mut(), targets)
        })?;
        frame.pass("added passes", post, |frame| self.post.record(frame, scene, targets))?;
        frame.pass("overlay", true, |frame| self.overlay.record(frame, targets))
    }
}
