//! The settings and scores that earlier releases stored.

use super::*;

#[test]
fn settings_and_scores_of_the_first_format_are_read_and_written_back_whole() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../launcher/tests/stored/1");
    let (folder, names) = (tempfile::tempdir().unwrap(), ["settings.json", "scores.json"]);
    for name in names {
        fs::copy(stored.join(name), folder.path().join(name)).unwrap();
    }

    let mut saves = Saves::open(Some(folder.path()));
    assert_eq!(saves.notice(), None);
    let (settings, scores) = (&saves.settings.value, &saves.scores.value);
    assert_eq!([settings.volume, settings.music, settings.shake], [0.75, 0.25, 0.5]);
    assert_eq!([settings.sensitivity, settings.field_of_view], [1.5, 75.0]);
    assert_eq!((settings.quality, settings.frame_cap), (Quality::Medium, Some(144)));
    assert!(settings.fullscreen && settings.invert && settings.server == "192.168.1.20:27182");
    assert_eq!(settings.bindings["shaft"]["jump"].len(), 3);
    assert_eq!((&*scores.name, scores.best("horde")[0].score), ("é", 48_200));
    assert_eq!(scores.times["race"]["Harbour"], 61.25);

    saves.settings.edit(|_| ());
    saves.scores.edit(|_| ());
    for name in names {
        let [before, after] = [&*stored, folder.path()]
            .map(|it| serde_json::from_slice::<Value>(&fs::read(it.join(name)).unwrap()).unwrap());
        for (key, value) in before.as_object().unwrap() {
            assert_eq!(&after[key], value, "{name}: {key}");
        }
    }
}
