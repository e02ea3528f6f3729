//! Models, looks and lamps, from an app's entities to its picture, on both skinning paths.
#![cfg(feature = "client")]

use std::path::Path;

use image::RgbaImage;
use linefill::client::Effects;
use linefill::prelude::*;
use linefill::{Image, Report, Shown, Skinning};
use serde_json::{Value, json};

const BLACK: [u8; 4] = [0, 0, 0, 255];

/// A glTF file in the making.
struct File {
    json: Value,
    bytes: Vec<u8>,
}

impl File {
    fn new() -> Self {
        let json = json!({"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []});
        Self { json, bytes: Vec::new() }
    }

    /// Adds an accessor of floats, or of 16-bit integers, and returns its index.
    fn add<T: bytemuck::Pod, const N: usize>(&mut self, items: &[[T; N]]) -> usize {
        let (views, bytes) =
            (self.json["bufferViews"].as_array_mut().unwrap(), bytemuck::cast_slice(items));
        let view = views.len();
        views.push(json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()}));
        self.bytes.extend(bytes);
        let (kind, number) = (
            ["SCALAR", "VEC2", "VEC3", "VEC4"].get(N - 1).unwrap_or(&"MAT4"),
            [5123, 5126][size_of::<T>() / 4],
        );
        let accessor = json!({"bufferView": view, "componentType": number, "count": items.len(), "type": kind});
        self.json["accessors"].as_array_mut().unwrap().push(accessor);
        view
    }

    /// A clip that holds one value of one property, on each of some nodes.
    fn hold<const N: usize>(
        &mut self,
        nodes: impl Iterator<Item = usize>,
        path: &str,
        value: [f32; N],
    ) {
        let (input, output) = (self.add(&[[0.0f32], [1.0]]), self.add(&[value; 2]));
        let clip = &mut self.json["animations"];
        if clip.is_null() {
            *clip = json!([{"samplers": [], "channels": []}]);
        }
        let sampler = clip[0]["samplers"].as_array().unwrap().len();
        clip[0]["samplers"].as_array_mut().unwrap().push(json!({"input": input, "output": output}));
        let channels =
            nodes.map(|node| json!({"sampler": sampler, "target": {"node": node, "path": path}}));
        clip[0]["channels"].as_array_mut().unwrap().extend(channels);
    }

    /// One node, with a white square of side 2 that faces +z, though its normals may say otherwise.
    fn square(normal: [f32; 3]) -> Self {
        let mut file = Self::new();
        let corners = [[-1.0f32, -1.0, 0.0], [1.0, -1.0, 0.0], [-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
        let attributes = json!({"POSITION": file.add(&corners), "NORMAL": file.add(&[normal; 4])});
        file.json["meshes"] =
            json!([{"primitives": [{"attributes": attributes, "mode": 5, "material": 0}]}]);
        file.json["materials"] = json!([{"pbrMetallicRoughness": {"metallicFactor": 0}}]);
        file.json["nodes"] = json!([{"mesh": 0}]);
        file
    }

    fn load(&self, app: &mut App, folder: &Path) -> ModelInstance {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"uri": "model.bin", "byteLength": self.bytes.len()}]);
        std::fs::write(folder.join("model.bin"), &self.bytes).unwrap();
        std::fs::write(folder.join("model.gltf"), json.to_string()).unwrap();
        ModelInstance::new(app.assets().model(folder.join("model.gltf")).unwrap())
    }
}

/// The validated picture of a model from +z, 200 pixels square, with 20 to a unit at z = 0.
fn picture(
    file: &File,
    skinning: Skinning,
    set_up: impl FnOnce(&mut App, ModelInstance),
) -> (RgbaImage, Report) {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut options) = (folder.path().join("frame.png"), Options::default());
    (options.headless, options.validate, options.ticks, options.skinning) =
        (true, true, Some(3), skinning);
    (options.size, options.screenshot) = (Some([200, 200]), Some(path.clone()));
    let mut app = App::new("test", options).unwrap();
    let camera = app.view_world().resource_mut::<Camera>();
    (*camera, camera.pitch) = (camera.showing(10.0), 0.0);
    app.view_world().resource_mut::<Graphics>().effects = Effects::plain();
    let model = file.load(&mut app, folder.path());
    set_up(&mut app, model);
    let report = app.run().unwrap();
    (image::open(path).unwrap().into_rgba8(), report)
}

fn at(picture: &RgbaImage, point: Vec2) -> [u8; 4] {
    picture[((100.0 + point.x * 20.0) as u32, (100.0 - point.y * 20.0) as u32)].0
}

fn playing(model: ModelInstance, x: f32) -> (ModelInstance, Position3, Animator) {
    (model, Position3(Vec3::X * x), Animator::new(0, 1.0))
}

#[test]
fn both_paths_skin_and_morph_a_ribbon_of_300_joints_whose_weights_sum_to_a_half() {
    const JOINTS: usize = 300;
    const LINK: f32 = 0.02;
    let mut file = File::new();
    let rungs = || (0..2 * JOINTS).map(|vertex| (vertex / 2, [-1.0f32, 1.0][vertex % 2]));
    let positions: Vec<_> =
        rungs().map(|(joint, side)| [side * 0.1, joint as f32 * LINK, 0.0]).collect();
    let wider: Vec<_> = rungs().map(|(_, side)| [side * 0.8, 0.0, 0.0]).collect();
    let joints: Vec<_> =
        rungs().map(|(it, _)| [it, it.saturating_sub(1), it, 0].map(|it| it as u16)).collect();
    let unbind = |joint| {
        linefill::glam::Mat4::from_translation(Vec3::NEG_Y * joint as f32 * LINK).to_cols_array()
    };
    let (binds, weights) = (
        file.add(&(0..JOINTS).map(unbind).collect::<Vec<_>>()),
        [[0.2f32, 0.2, 0.1, 0.0]; 2 * JOINTS],
    );
    let attributes = json!({"POSITION": file.add(&positions), "JOINTS_0": file.add(&joints), "WEIGHTS_0": file.add(&weights)});
    let targets = json!([{"POSITION": file.add(&wider)}]);
    file.json["meshes"] =
        json!([{"primitives": [{"attributes": attributes, "mode": 5, "targets": targets}]}]);
    let link = |joint: usize| {
        let (height, children) =
            (if joint == 0 { 0.0 } else { LINK }, Vec::from_iter(joint + 1..JOINTS.min(joint + 2)));
        json!({"translation": [0, height, 0], "children": children})
    };
    file.json["nodes"] = (0..JOINTS).map(link).chain([json!({"mesh": 0, "skin": 0})]).collect();
    file.json["skins"] =
        json!([{"joints": Vec::from_iter(0..JOINTS), "inverseBindMatrices": binds}]);
    // Half a turn in all, so it bends into half a circle, and it grows to 1 wide.
    file.hold(
        0..JOINTS,
        "rotation",
        Quat::from_rotation_z(std::f32::consts::PI / JOINTS as f32).into(),
    );
    file.hold(JOINTS..JOINTS + 1, "weights", [0.5]);

    let [simd, gpu] = [Skinning::Simd, Skinning::Gpu].map(|skinning| {
        let (picture, report) = picture(&file, skinning, |app, model| {
            [-0.2, 4.4].into_iter().for_each(|x| _ = app.world().spawn(playing(model, x)));
        });
        assert_eq!(report.skinning, skinning);
        let radius = JOINTS as f32 * LINK / std::f32::consts::PI;
        for (x, step) in [-0.2, 4.4].into_iter().flat_map(|x| (1..10).map(move |step| (x, step))) {
            let point = |aside: f32| {
                Vec2::X * (x - radius) + Vec2::from_angle(step as f32 * 0.31) * (radius + aside)
            };
            assert_eq!(
                [-0.65, -0.4, 0.4].map(|it| at(&picture, point(it)) != BLACK),
                [false, true, true]
            );
        }
        picture
    });
    let differ = |(a, b): (&image::Rgba<u8>, &image::Rgba<u8>)| {
        a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 1)
    };
    assert!(simd.pixels().zip(gpu.pixels()).filter(|&pair| differ(pair)).count() < 5);
}

#[test]
fn a_joint_scaled_one_way_keeps_normals_perpendicular_at_rest_and_on_both_paths() {
    let mut file = File::square([0.0, 0.6, 0.8]);
    file.json["nodes"][0]["scale"] = json!([1, 3, 1]);
    file.hold(0..1, "scale", [1.0, 3.0, 1.0]);
    for skinning in [Skinning::Simd, Skinning::Gpu] {
        let (picture, _) = picture(&file, skinning, |app, model| {
            app.world().spawn(playing(model, -2.0));
            app.world().spawn((model, Position3(Vec3::X * 2.0)));
            app.view_world().resource_mut::<Graphics>().effects.shown = Shown::Normals;
        });
        for x in [-2.0, 2.0] {
            let [x, y, z, _] =
                at(&picture, Vec2::new(x, 2.5)).map(|code| f32::from(code) / 127.5 - 1.0);
            // A tangent of the surface that the normals describe, stretched as the joint is.
            let (normal, tangent) =
                (Vec3::new(x, y, z), Vec3::new(0.0, 0.8 * 3.0, -0.6).normalize());
            assert!(normal.dot(tangent).abs() < 0.01 && normal.z > 0.9, "{normal}");
        }
    }
}

#[test]
fn a_mesh_that_its_clip_carries_far_away_is_drawn_there_and_only_there() {
    let mut file = File::square([0.0, 0.0, 1.0]);
    file.hold(0..1, "translation", [500.0, 0.0, 0.0]);
    for (skinning, shadow_distance) in
        [(Skinning::Simd, 0.0), (Skinning::Simd, 40.0), (Skinning::Gpu, 40.0)]
    {
        let (picture, _) = picture(&file, skinning, |app, model| {
            [-502.0, 2.0].into_iter().for_each(|x| _ = app.world().spawn(playing(model, x)));
            app.view_world().resource_mut::<Backdrop>().light.shadow_distance = shadow_distance;
        });
        assert_eq!([-2.0, 2.0].map(|x| at(&picture, Vec2::X * x) != BLACK), [true, false]);
    }
}

#[test]
fn each_instance_has_its_own_look_and_scenery_follows_what_is_marked_again() {
    let mut file = File::square([0.0, 0.0, 1.0]);
    file.json["materials"][0]["extensions"] = json!({"KHR_materials_unlit": {}});
    let (picture, report) = picture(&file, Skinning::Simd, |app, model| {
        let mut skin = |color| {
            Look::default()
                .with_texture(app.assets().add_image(Image::new(1, 1, vec![color]).unwrap()))
        };
        let (red, blue, mut ghost, mut mirrored) =
            (skin([255, 0, 0, 255]), skin([0, 0, 255, 255]), model, model);
        (ghost.tint, mirrored.scale) = ([0, 255, 0, 128], -1.0);
        let (world, place) = (app.world(), |x, y| Position3(Vec3::new(x, y, 0.0)));
        world.spawn((model, red, place(-3.0, 3.0)));
        world.spawn((ghost, place(0.0, 3.0)));
        world.spawn((
            mirrored,
            place(3.0, 3.0),
            Rotation(Quat::from_rotation_y(std::f32::consts::PI)),
        ));
        let [changed, gone, _] =
            [-3.0, 0.0, 3.0].map(|x| world.spawn((model, red, place(x, 0.0), Scenery)));
        app.add_system(move |world: &mut World| match world.resource::<Time>().tick {
            1 => _ = world.insert(changed, (blue, Scenery)),
            2 => _ = world.despawn(gone),
            _ => {}
        });
    });
    let row = |y| [-3.0, 0.0, 3.0].map(|x| at(&picture, Vec2::new(x, y)));
    assert_eq!(row(3.0), [[255, 0, 0, 255], [0, 188, 0, 255], [255; 4]]);
    assert_eq!(row(0.0), [[0, 0, 255, 255], BLACK, [255, 0, 0, 255]]);
    assert_eq!(report.models, 5);
}

#[test]
fn a_lamp_on_an_entity_gives_the_light_of_one_in_a_model_at_rest_posed_or_scaled() {
    let mut lit = File::square([0.0, 0.0, 1.0]);
    let lamp = json!({"type": "point", "intensity": 0.4 * std::f32::consts::PI, "range": 1.8});
    lit.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [lamp]}});
    lit.json["nodes"] = json!([{"mesh": 0}, {"translation": [0, 0, 1], "extensions": {"KHR_lights_punctual": {"light": 0}}}]);
    lit.hold(1..2, "translation", [0.0, 0.0, 1.0]);
    let in_the_dark = |app: &mut App| {
        let light = &mut app.view_world().resource_mut::<Backdrop>().light;
        (light.sun, light.sky, light.ground) = Default::default();
    };
    let (own, report) = picture(&lit, Skinning::Simd, |app, model| {
        app.world().spawn(playing(model, -3.0));
        app.world().spawn((model, Position3(Vec3::ZERO), Scenery));
        app.world().spawn((model, Position3(Vec3::X * 3.0), Scale(0.5)));
        in_the_dark(app);
    });
    let (separate, _) = picture(&File::square([0.0, 0.0, 1.0]), Skinning::Simd, |app, model| {
        app.world().spawn((model, Position3(Vec3::ZERO)));
        let spot = Lamp::point([255; 3], 0.4, 1.8).spot(Vec3::NEG_Y, 0.3, 0.5);
        app.world().spawn((
            spot,
            Position3(Vec3::Z),
            Rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2)),
        ));
        in_the_dark(app);
    });
    // 0.4 × (1 − (1 / 1.8)⁴) × 0.97 is sRGB 160.
    let found = [
        at(&own, Vec2::X * -3.0),
        at(&own, Vec2::ZERO),
        at(&own, Vec2::X * 3.0),
        at(&separate, Vec2::ZERO),
    ];
    assert!(found.iter().all(|color| color[0].abs_diff(160) < 3) && report.lamps == 3, "{found:?}");
    assert!(at(&separate, Vec2::X * 0.7) == BLACK && at(&own, Vec2::X * 0.7)[0] > 80);
}

#[test]
fn a_burst_in_space_keeps_to_its_cone_and_is_drawn() {
    let (picture, report) = picture(&File::square([0.0; 3]), Skinning::Simd, |app, _| {
        let mut burst =
            Burst::new(Sprite::new(ImageId::WHITE, Vec2::splat(0.2)), 300, 60.0..60.01, 9.0..10.0);
        burst.spread = 0.5;
        app.view_world().resource_mut::<Particles>().emit_in_space(
            &burst,
            Vec3::ZERO,
            Vec3::X * 2.0,
        );
        app.add_view_system(|particles: Res<Particles>| {
            let widest = particles
                .positions_in_space()
                .map(|it| it.angle_between(Vec3::X))
                .fold(0.0, f32::max);
            assert!((0.45..0.501).contains(&widest), "{widest}");
        });
    });
    assert_eq!([2.85, 1.5].map(|x| at(&picture, Vec2::X * x) != BLACK), [true, false]);
    assert_eq!((report.batches[0].kind, report.batches[0].items), ("particles", 300));
}

#[test]
fn an_apps_own_shaders_run_and_a_wrong_one_is_an_error_at_once() {
    let (picture, report) = picture(
        &File::square([0.0, 0.0, 1.0]),
        Skinning::Simd,
        |app, model| {
            let glow = "fn material(it: Surface) -> Surface { var out = Surface(); out.emissive.r = it.parameters.x; out.metallic = 1.0; return out; }";
            assert!(
                app.add_material("bad.wgsl", &glow[1..])
                    .unwrap_err()
                    .to_string()
                    .contains("bad.wgsl:1")
            );
            let long = format!("{glow}{}", " ".repeat(1 << 20));
            assert!(app.add_material("long", &long).unwrap_err().to_string().contains("limit"));
            let look =
                Look::default().with_material(app.add_material("glow", glow).unwrap(), [0.5, 0.0]);
            app.world().spawn((model, look, Position3(Vec3::ZERO)));
            let add = "fn post(pixel: Pixel) -> vec4f { return vec4f(pixel.color.r, pixel.parameters.xyz); }";
            let [on, off] = ["on", "off"].map(|name| app.add_post_pass(name, add).unwrap());
            let graphics = app.view_world().resource_mut::<Graphics>();
            graphics.set_post_pass(on, Some([1.0, 0.0, 1.0, 0.0]));
            graphics.set_post_pass(off, None);
        },
    );
    let [red, rest @ ..] = at(&picture, Vec2::ZERO);
    assert!(
        (187..200).contains(&red) && rest == [255, 0, 255] && at(&picture, Vec2::X * 3.0)[0] == 0,
        "{red}"
    );
    assert!(report.gpu_passes.iter().any(|pass| pass.name == "added passes"));
}
