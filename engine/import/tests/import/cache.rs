//! Files on disk: how they are found, however they were saved, and that each is loaded once.

use std::fs;
use std::sync::Arc;

use linefill_import::Cache;
use serde_json::json;

use crate::sample::*;

#[test]
fn every_spelling_of_a_path_gives_the_model_that_was_loaded_first() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut cache) = (|name: &str| folder.path().join(name), Cache::default());
    fs::create_dir(path("inner")).unwrap();
    fs::write(path("a.glb"), "not finished").unwrap();
    assert!(cache.model(path("a.glb")).is_err());
    fs::write(path("a.glb"), Sample::triangle().glb()).unwrap();
    let first = cache.model(path("a.glb")).unwrap();

    fs::write(path("a.glb"), "a second read would fail").unwrap();
    assert!(Arc::ptr_eq(&first, &cache.model(path("inner/.././a.glb")).unwrap()));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(path("a.glb"), path("link.glb")).unwrap();
        assert!(Arc::ptr_eq(&first, &cache.model(path("link.glb")).unwrap()));
    }
}

#[test]
fn bytes_are_loaded_once_and_never_mistaken_for_others_of_their_name() {
    let mut cache = Cache::default();
    let [a, again, other] = [1, 1, 2].map(|shade| cache.image_from_bytes("a", &png([shade; 4])));
    assert!(Arc::ptr_eq(&a.unwrap(), &again.unwrap()));
    assert_eq!(other.unwrap().pixels(), [[2; 4]]);
}

#[test]
fn external_files_are_found_by_encoded_uri_and_textures_are_shared() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut cache) = (|name: &str| folder.path().join(name), Cache::default());
    let mut sample = Sample::triangle();
    sample.texture(json!({ "uri": "../p%C3%A9%20%23.png" }));
    fs::create_dir(path("models")).unwrap();
    fs::write(path("models/a.GLTF"), sample.gltf("my data é.bin")).unwrap();
    assert!(cache.model(path("models/a.GLTF")).unwrap_err().cause.contains("my data é.bin: "));
    fs::write(path("models/my data é.bin"), &sample.binary[..20]).unwrap();
    assert!(cache.model(path("models/a.GLTF")).unwrap_err().cause.contains("cut short"));
    fs::write(path("models/my data é.bin"), &sample.binary).unwrap();
    assert!(cache.model(path("models/a.GLTF")).is_ok());
    let [warning] = &cache.take_warnings()[..] else { panic!("expected one warning") };
    assert!(warning.file == path("models/a.GLTF") && warning.cause.contains("pé #.png: "));
    cache.forget_unused();
    fs::write(path("pé #.png"), png([9; 4])).unwrap();

    let model = cache.model(path("models/a.GLTF")).unwrap();
    assert_corners(&model, None, &CORNERS);
    let texture = model.mesh().parts[0].material.color_map.as_ref().unwrap();
    assert!(Arc::ptr_eq(&texture.image, &cache.image(path("pé #.png")).unwrap()));
}

#[test]
fn a_model_is_the_same_however_an_editor_saved_it() {
    let sample = Sample::triangle();
    let clean = sample.gltf(&data_uri(&sample.binary));
    let marked = format!("\u{feff}{}\r\n\r\n", clean.replace('\n', "\r\n"));
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let padded = [sample.glb(), vec![0; 5]].concat();
    for file in [clean.as_bytes(), marked.as_bytes(), &wide, &padded] {
        assert_corners(&load(file).unwrap(), None, &CORNERS);
    }
}

#[test]
fn a_missing_file_a_folder_and_a_huge_file_are_named_in_the_error() {
    let folder = tempfile::tempdir().unwrap();
    let (absent, huge) = (folder.path().join("absent.glb"), folder.path().join("huge.glb"));
    fs::File::create(&huge).unwrap().set_len((1 << 30) + 1).unwrap();
    for (path, cause) in [(&*absent, "os error"), (folder.path(), "a folder"), (&huge, "limit")] {
        let error = Cache::default().model(path).unwrap_err();
        assert!(error.file == path && error.cause.contains(cause), "{error}");
    }
}
