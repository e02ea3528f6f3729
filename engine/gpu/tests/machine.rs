//! What the renderer does on machines that lack something, and what it leaves on disk.

use std::fs;
use std::process::Command;

use linefill_gpu::{DeviceChoice, GpuError, Renderer, Settings, list_devices};

fn uncached() -> Settings {
    let mut settings = Settings::default();
    settings.cache_folder = None;
    settings
}

/// Runs `check` in a copy of this test whose loader's `variables` name an empty folder.
fn without(variables: &[&str], check: impl FnOnce()) {
    const INSIDE: &str = "LINEFILL_TEST_COPY";
    if std::env::var_os(INSIDE).is_some() {
        return check();
    }
    let empty = tempfile::tempdir().unwrap();
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap()])
        .env(INSIDE, "1")
        .envs(variables.iter().map(|variable| (variable, empty.path())))
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("1 passed"), "{report}");
}

fn assert_says_what_to_install(error: Option<GpuError>, expected: GpuError) {
    assert_eq!(error.as_ref(), Some(&expected));
    let message = expected.to_string();
    assert!(message.contains("install") && message.lines().count() == 1, "{message}");
}

#[test]
fn with_no_driver_one_line_says_what_to_install() {
    without(&["VK_ICD_FILENAMES", "VK_DRIVER_FILES"], || {
        assert_says_what_to_install(list_devices().err(), GpuError::NoDriver);
        for validate in [false, true] {
            let mut settings = uncached();
            settings.validate = validate;
            let error = Renderer::offscreen([8, 8], &settings).err();
            assert_says_what_to_install(error, GpuError::NoDriver);
        }
    });
}

#[test]
fn with_no_layer_only_validation_is_refused() {
    without(&["VK_LAYER_PATH"], || {
        let mut settings = uncached();
        assert!(Renderer::offscreen([8, 8], &settings).unwrap().validation().is_none());
        settings.validate = true;
        let error = Renderer::offscreen([8, 8], &settings).err();
        assert_says_what_to_install(error, GpuError::NoValidationLayer);
    });
}

#[test]
fn a_listed_device_can_be_chosen_by_index_or_name() {
    let devices = list_devices().unwrap();
    let listed = devices.iter().rfind(|device| device.unsuitable.is_none()).unwrap();
    let chosen = |choice| {
        let mut settings = uncached();
        settings.device = choice;
        Renderer::offscreen([8, 8], &settings).map(|renderer| renderer.device().name.clone())
    };
    assert_eq!(chosen(DeviceChoice::Index(listed.index)).unwrap(), listed.name);
    assert_eq!(chosen(DeviceChoice::Name(listed.name.to_uppercase())).unwrap(), listed.name);
    let message = chosen(DeviceChoice::Index(devices.len())).unwrap_err().to_string();
    assert!(message.contains(&listed.name), "{message}");
}

#[test]
fn a_damaged_pipeline_cache_is_replaced_and_an_unusable_one_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let mut settings = Settings::default();
    settings.cache_folder = Some(folder.path().join("new"));
    let only_file_after_load = |settings: &Settings| {
        Renderer::offscreen([8, 8], settings).unwrap();
        let files: Vec<_> = fs::read_dir(folder.path().join("new")).unwrap().collect();
        assert_eq!(files.len(), 1);
        files[0].as_ref().unwrap().path()
    };
    let path = only_file_after_load(&settings);
    let mut damaged = fs::read(&path).unwrap();
    *damaged.last_mut().unwrap() ^= 1;
    for damaged in [&damaged[..], &damaged[..5]] {
        fs::write(&path, damaged).unwrap();
        let replaced = fs::read(only_file_after_load(&settings)).unwrap();
        // After the checksum comes Vulkan's header: its length, then its version.
        assert_eq!(replaced[8..16], [32, 0, 0, 0, 1, 0, 0, 0]);
        assert_ne!(replaced, damaged);
    }
    settings.cache_folder = Some(path.join("under a file"));
    only_file_after_load(&settings);
}
