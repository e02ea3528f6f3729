//! The cost report and the lab.

use crate::Folder;

#[test]
fn a_study_changes_no_result_and_models_the_same_on_any_threads() {
    let folder = Folder::new();
    let swarm = "run swarm --no-render --entities 5000 --ticks 12 --cache 32K:8,1M:16";
    let studied = |threads| {
        folder
            .succeed(&format!("{swarm} --threads {threads} --report costs.json --html costs.html"));
        let report = folder.json("costs.json");
        let systems = report["systems"].as_array().unwrap().iter();
        let modelled = systems.map(|it| (it["name"].clone(), it["modelled"]["misses"].clone()));
        (report["hash"].as_str().unwrap().to_owned(), Vec::from_iter(modelled))
    };
    let (hash, misses) = studied(1);
    assert_eq!(studied(3), (hash.clone(), misses.clone()));
    assert!(misses.iter().any(|(name, misses)| name == "sweep" && misses[0].as_u64() > Some(5000)));
    let plain = folder.succeed("run swarm --no-render --entities 5000 --ticks 12").out;
    assert!(plain.contains(&hash) && !plain.contains("modelled"));
    assert!(std::fs::read_to_string(folder.path("costs.html")).unwrap().contains("<svg"));
}

#[test]
fn a_run_too_short_to_study_says_so() {
    let out = Folder::new().succeed("run crowd --no-render --entities 5 --ticks 3 --costs").out;
    assert!(out.contains("ended before it was studied") && !out.contains("modelled"), "{out}");
}

#[test]
fn the_lab_lists_its_experiments_and_writes_three_files() {
    let folder = Folder::new();
    assert_eq!(folder.succeed("lab --list").out.lines().count(), 12);
    folder.succeed("lab stride --out lab --sizes 64K --strides 24,64 --cache 8K:4 --seconds 100");
    let points = &folder.json("lab/results.json")["experiments"][0]["trials"][0]["points"];
    assert_eq!([&points[0]["at"], &points[2]["at"]], [24, 64]);
    assert!(folder.path("lab/index.html").exists() && folder.path("lab/results.csv").exists());

    for wrong in ["lader", "--sizes 3", "--strides 6", "--cache big", "--cache 32K:0", "--boxes 9"]
    {
        assert_eq!(folder.run(&format!("lab {wrong}")).status, Some(2), "{wrong}");
    }
    folder.run("lab --out hero.glb").failed_with(&["hero.glb", "--out"]);
}
