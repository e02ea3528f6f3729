//! What [`Placer`] gives the renderer, against the scalar twins and the humanoid's own measures.

use glam::{Affine3A, Mat4};
use linefill_anim::{Cursor, Pose, twin};
use linefill_assets::{HUMANOID, HUMANOID_ANIMATIONS};
use linefill_import::Model;

use super::placing::Placer;
use super::posing::{Cursors, Poser};
use crate::prelude::*;
use crate::{Assets, Tier};

const STEP: f32 = 1.0 / 60.0;

struct Scene {
    world: World,
    assets: Assets,
    model: ModelId,
    hero: Entity,
    placer: Placer<()>,
}

impl Scene {
    fn new() -> Self {
        let (mut world, mut assets) = (World::new(), Assets::default());
        [HUMANOID, HUMANOID_ANIMATIONS].iter().for_each(|it| assets.embed(it.name, it.bytes));
        let (model, animations) = assets.character("builtin:/models/humanoid.json").unwrap();
        let place = (Position3(Vec3::X * 4.0), PreviousPosition3(Vec3::ZERO));
        let hero = world.spawn((ModelInstance::new(model), StateAnimator::new(&animations), place));
        Self { world, assets, model, hero, placer: Placer::default() }
    }

    fn play(&mut self, state: &str, ticks: usize) {
        let animator = self.world.get_mut::<StateAnimator>(self.hero).unwrap();
        assert!(animator.play(state));
        (0..ticks).for_each(|_| animator.advance(STEP, |_, _| {}));
    }

    fn hang(&mut self, parent: Entity, attached: Attached) -> Entity {
        let thing = (ModelInstance::new(self.model), Lamp::point([255; 3], 1.0, 1.0), attached);
        self.world.spawn_child(parent, thing).unwrap()
    }

    /// Each instance's root, and its joints if it plays anything; and each lamp's place.
    fn visit(&mut self, blend: f32) -> (Vec<(Affine3A, Vec<Mat4>)>, Vec<Affine3A>) {
        let (view, mut models, mut lamps) = (World::new(), Vec::new(), Vec::new());
        let worlds = [(&self.world, blend, (1.0 - blend) * STEP), (&view, 1.0, 0.0)];
        let (data, mut poser) = (self.assets.model_data(self.model), Poser::default());
        self.placer.visit(worlds, &self.assets, |it| models.push((it.root, it.playing)));
        self.placer.visit_lamps(worlds, &self.assets, |_, place| lamps.push(place));
        let posed = models.into_iter().map(|(root, playing)| {
            let joints = playing.map(|playing| {
                let palette =
                    poser.pose(Tier::best(), data, &playing, &mut Cursors::default(), root);
                (0..data.joint_names().len()).map(|joint| palette.joint(joint)).collect()
            });
            (root, joints.unwrap_or_default())
        });
        (posed.collect(), lamps)
    }
}

fn sampled(model: &Model, clip: &str, time: f32) -> Pose {
    let (clip, mut pose) = (&model.clips()[model.find_clip(clip).unwrap()], Pose::default());
    clip.sample(Tier::SCALAR, model.skeleton(), time, &mut Cursor::default(), &mut pose);
    pose
}

#[test]
fn a_frame_between_ticks_shows_the_fade_and_the_layer_and_what_is_held_follows() {
    let mut scene = Scene::new();
    scene.play("run", 0);
    scene.play("upper_attack", 4);
    scene.hang(scene.hero, Attached::to("right_hand").at(Vec3::Z));
    let (models, lamps) = scene.visit(0.25);

    // A quarter through the fourth tick, of fades that take six.
    let (data, time, share) = (scene.assets.model_data(scene.model), 3.25 * STEP, 3.25 / 6.0);
    let is_low =
        |name: &str| ["hips", "thigh", "shin", "foot", "body"].iter().any(|it| name.ends_with(it));
    let weight = |name: &String| if name == "spine" { 0.6 } else { f32::from(!is_low(name)) };
    let mask: Vec<_> = data.joint_names().iter().map(weight).collect();
    let mut pose = sampled(data, "idle", time);
    twin::blend(&mut pose, &sampled(data, "run", time), share);
    twin::blend_masked(&mut pose, &sampled(data, "attack", time), share, &mask);
    let expected = twin::matrices(data.skeleton(), &pose, Affine3A::from_translation(Vec3::X));
    for (binding, expected) in data.skeleton().bindings().iter().zip(expected) {
        let joint = binding.joint as usize;
        assert!((models[0].1[joint] * binding.inverse_bind).abs_diff_eq(expected, 1e-4));
        if data.joint_names()[joint] == "right_hand" {
            let tip = expected * Vec3::new(-0.29, 0.88, 1.0).extend(1.0);
            assert!(tip.truncate().abs_diff_eq(models[1].0.translation.into(), 1e-4));
        }
    }
    assert_eq!(lamps, [models[1].0]);
}

#[test]
fn interrupting_in_every_tick_never_makes_a_joint_jump() {
    let states =
        ["run", "strafe_left", "die", "upper_attack", "victory", "run_back", "fall", "hit"];
    let (mut scene, mut random) = (Scene::new(), Random::new(3));
    for _ in 0..300 {
        let ended = scene.visit(1.0).0.remove(0).1;
        scene.play(states[random.below(states.len())], 1);
        let begun = scene.visit(1e-4).0.remove(0).1;
        assert_eq!(ended.len(), begun.len());
        for (ended, begun) in ended.into_iter().zip(begun) {
            let back = Mat4::from_translation(Vec3::X * -4.0);
            assert!((back * ended).abs_diff_eq(begun, 2e-3), "{ended} {begun}");
        }
    }
}

#[test]
fn attachments_chain_and_go_with_their_carriers() {
    let mut scene = Scene::new();
    scene.play("none", 20);
    let mut small = Attached::to("head");
    small.scale = 0.5;
    let first = scene.hang(scene.hero, small);
    let second = scene.hang(first, Attached::to("left_foot"));
    scene.hang(second, Attached::to("no such joint").at(Vec3::Z));
    let (models, _) = scene.visit(1.0);
    let places = [[4.0, 0.0, 0.0], [4.0, 1.47, 0.0], [4.05, 1.52, 0.0], [4.05, 1.52, 0.5]];
    assert_eq!(models.len(), places.len());
    for ((root, joints), place) in models.into_iter().zip(places) {
        assert!(root.translation.abs_diff_eq(place.into(), 1e-5) && joints.is_empty(), "{root}");
    }
    assert!(scene.world.set_parent(scene.hero, second).is_err());

    (0..30).fold(scene.hero, |parent, _| scene.hang(parent, Attached::to("hips")));
    assert_eq!(scene.visit(1.0).0.len(), 4 + 16);
    scene.world.remove_parent(first);
    assert_eq!(scene.visit(1.0).0.len(), 1 + 16);
    scene.world.despawn(scene.hero);
    assert_eq!(scene.visit(1.0), (Vec::new(), Vec::new()));
}

#[test]
fn what_is_offset_from_an_attachment_goes_with_the_joint() {
    let mut scene = Scene::new();
    scene.play("run", 9);
    let torch = scene.hang(scene.hero, Attached::to("right_hand"));
    let flame =
        (ModelInstance::new(scene.model), Lamp::point([255; 3], 1.0, 1.0), Offset3::at(Vec3::Z));
    scene.world.spawn_child(torch, flame).unwrap();
    let (models, lamps) = scene.visit(0.5);
    assert!(lamps[1].abs_diff_eq(lamps[0] * Affine3A::from_translation(Vec3::Z), 1e-5));
    assert!(models.iter().any(|(root, _)| *root == lamps[1]));
}
