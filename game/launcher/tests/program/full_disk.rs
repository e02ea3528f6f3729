//! Files and streams that take no more bytes.

use std::fs;
use std::process::Command;

use crate::{Ended, Folder};

/// Runs the program with no room for a file of over 8 KiB, or 16 KiB in a shell that counts so.
fn cramped(folder: &Folder, arguments: &str) -> Ended {
    let script = format!("trap '' XFSZ; ulimit -f 16; exec \"$0\" {arguments}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_linefill")]).current_dir(folder.path(""));
    Ended::of(&mut command)
}

#[test]
fn a_file_that_does_not_fit_is_named_with_the_cause_and_the_old_one_stays() {
    let folder = Folder::new();
    folder.succeed("run playground --no-render --ticks 1 --record run.rec");
    for arguments in ["export hero.glb", "replay run.rec --no-render --trace 0..0 --trace-file"] {
        fs::write(folder.path("old.obj"), "old").unwrap();
        let ended = cramped(&folder, &format!("{arguments} old.obj"));
        ended.failed_with(&["old.obj: File too large"]);
        assert!(!ended.errors.contains(".tmp"), "{}", ended.errors);
        assert_eq!(fs::read_to_string(folder.path("old.obj")).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
    }
}

#[test]
fn a_run_outlasts_its_recording_and_is_still_saved() {
    let folder = Folder::new();
    fs::write(folder.path("empty.json"), r#"{"format": 1}"#).unwrap();
    let run = "run empty.json --no-render --ticks 6000 --record run.rec --save end.save";
    let ended = cramped(&folder, run);
    assert_eq!(ended.status, Some(1));
    assert!(ended.errors.starts_with("warning: run.rec: File too large"), "{}", ended.errors);
    assert_eq!(folder.json("end.save")["origin"]["tick"], 6000);
    assert!(folder.succeed("replay run.rec --no-render").out.contains("cut short"));
}

#[test]
fn a_warning_that_cannot_be_written_stops_nothing() {
    let folder = Folder::new();
    let level = r#"{"format": 1, "entities": [
        {"Position3": [0, 0, 0], "Colliders3": [{"shape": {"Sphere": {"radius": -1}}}]}]}"#;
    fs::write(folder.path("odd.json"), level).unwrap();
    let run = "run odd.json --no-render --ticks 2";
    assert!(folder.succeed(run).errors.starts_with("warning"));
    assert_eq!(cramped(&folder, &format!("{run} 2>/dev/full")).status, Some(0));
}
