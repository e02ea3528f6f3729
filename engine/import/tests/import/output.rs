//! What is written about a file: its description, and its triangles as OBJ.

use std::fs;

use glam::Vec3;
use linefill_base::Tier;
use linefill_import::Cache;
use serde_json::json;

use crate::sample::*;

/// A triangle that rises from 0 to 8 between 1 and 3 seconds.
fn rising() -> Sample {
    let mut sample = Sample::triangle();
    let output = sample.accessor(F32, "VEC3", &[Vec3::ZERO, Vec3::Z * 8.0]);
    sample.clip(0, "translation", "LINEAR", output);
    sample
}

#[test]
fn an_obj_file_holds_the_posed_triangles_and_any_normals() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.obj");
    let mut sample = rising();
    sample.model().write_obj(&path, Tier::best(), None).unwrap();
    let flat = "v 0 0 0\nvt 0 1\nv 1 0 0\nvt 0 1\nv 0 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), flat);

    sample.attribute("NORMAL", F32, "VEC3", &[Vec3::Z * 2.0; 3]);
    for tier in Tier::available() {
        sample.model().write_obj(&path, tier, Some((0, 99.0))).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.ends_with("v 0 1 8\nvt 0 1\nvn 0 0 1\nf 1/1/1 2/2/2 3/3/3\n"), "{text}");
    }
}

#[test]
fn a_failed_export_leaves_the_folder_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (old, taken) = (folder.path().join("old.obj"), folder.path().join("taken"));
    fs::write(&old, "old").unwrap();
    fs::create_dir(&taken).unwrap();
    let model = rising().model();
    assert!(model.write_obj(&old, Tier::best(), Some((1, 0.0))).is_err());
    assert_eq!(model.write_obj(&taken, Tier::best(), None).unwrap_err().file, taken);
    assert_eq!(fs::read_to_string(&old).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_description_goes_by_the_contents_and_has_stable_names() {
    let folder = tempfile::tempdir().unwrap();
    let describe = |name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        Cache::default().describe(folder.path().join(name))
    };
    let mut sample = rising();
    sample.texture(json!({ "uri": data_uri(&png([0; 4])) }));
    let model = describe("model", &sample.glb()).unwrap();
    let expected = json!({
        "kind": "model", "nodes": 1, "skinning_matrices": 1, "vertices": 3, "triangles": 1,
        "morph_targets": 0, "materials": 1, "lights": 0, "bounds": [[0.0, 0.0, 0.0], [1.0, 1.0, 0.0]],
        "textures": [{ "width": 1, "height": 1, "alpha": "cut-out" }],
        "clips": [{ "name": "translation", "seconds": 3.0 }],
    });
    assert_eq!(json!(model), expected);
    assert!(model.to_string().ends_with("0     3.000 s  \"translation\""), "{model}");

    assert_eq!(describe("image", &png([9; 4])).unwrap().to_string(), "image, 1 x 1, translucent");
    assert_eq!(describe("empty.PNG", b"").unwrap_err().cause, "expected a PNG or JPEG image");
}
