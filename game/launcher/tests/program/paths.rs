//! `linefill path`.

use crate::Folder;

const MAP: &str = "type octile\nheight 4\nwidth 8\nmap\n.@....T.\n.@....T.\n.G.S..W.\n......O.\n";
const QUERIES: &str =
    "version 1\n0\tmy maps/a.map\t8\t4\t0\t0\t4\t0\t0\n0\ta.map\t8\t4\t0\t0\t7\t0\t0\n";

fn folder(map: impl AsRef<[u8]>, queries: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    std::fs::write(folder.path("a.map"), map).unwrap();
    std::fs::write(folder.path("a.scen"), queries).unwrap();
    folder
}

#[test]
fn queries_get_their_lengths_however_the_files_were_saved() {
    let ways: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', " \n\n  ").replace('\t', "  ").into(),
        |text| text.trim_end().replace("version 1\n", "").replace("width", "Width").into(),
        |text| {
            "\u{feff}"
                .encode_utf16()
                .chain(text.encode_utf16())
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    for save in ways {
        let ended = folder(save(MAP), save(QUERIES)).succeed("path a.map --queries a.scen");
        assert_eq!(ended.out, format!("{:.6}\nnone\n", 4.0 + 8f64.sqrt()));
    }
}

#[test]
fn one_path_is_listed_and_drawn() {
    let folder = folder(MAP, "");
    let ended = folder.succeed("path a.map --from 0,0 --to 2,0 --picture way.png");
    assert_eq!(ended.out, "6.000000\n0,0\n0,2\n2,2\n2,0\n");
    let picture = folder.picture("way.png");
    assert_eq!(picture.dimensions(), (1024, 512));
    let color = |(x, y): (u32, u32)| picture[(x * 128 + 64, y * 128 + 64)].0;
    let kinds = [(0, 0), (2, 0), (1, 2), (1, 1), (5, 3)].map(color);
    assert_eq!(std::collections::HashSet::from(kinds).len(), 5);
    assert_eq!([(0, 1), (6, 0), (7, 0)].map(color), kinds[2..]);

    let ended = folder.succeed("path a.map --from 0,0 --to 1,0");
    assert_eq!((&*ended.out, &*ended.errors), ("none\n", "warning: 1,0 is blocked\n"));
    folder.run("path a.map --from -1,0 --to 2,0").failed_with(&["-1,0 is outside"]);
    for wrong in ["", "--from 0,0", "--from 0 --to 1,1", "--from 0,0 --to 0,1 --picture a.map"] {
        assert_eq!(folder.run(&format!("path a.map {wrong}")).status, Some(2), "{wrong}");
    }
    assert!(folder.succeed("inspect a.map").out.contains("8 x 4, 26 open"));
}

#[test]
fn a_bad_map_or_query_is_refused_with_its_line() {
    for (old, new, words) in [
        ("octile", "hex", &["a.map", "line 1", "\"type hex\""][..]),
        ("height 4", "height four", &["line 2", "\"four\""]),
        ("height 4", "height 5", &["5 rows, found 4"]),
        ("height 4", "height 3", &["line 8", "too many"]),
        ("height 4", "height 4000000000", &["over the limit"]),
        ("height 4\n", "", &["line 3", "a height"]),
        (".G.S", ".G.", &["line 7", "8 cells, found 7"]),
        (".G.S", ".G.é", &["line 7, cell 4", "'é'"]),
        ("\t7\t0\t0", "\t8\t0\t0", &["a.scen", "line 3", "8,0 is outside"]),
        ("\t7\t0\t0", "\t7", &["line 3", "nine fields"]),
        ("\ta.map\t8", "\ta.map\t9", &["line 3", "9 by 4"]),
    ] {
        let folder = folder(MAP.replace(old, new), QUERIES.replace(old, new));
        folder.run("path a.map --queries a.scen").failed_with(words);
    }
}

/// One face in the shape of an L, whose arms are 4 wide, and an island.
const OBJ: &str = "# a floor\nmtllib none.mtl\nv 10 0 0\nv 10 0 4\nv 4 0 4\nv 4 0 10\nv 0 0 10\nv 0 0 0\nvn 0 1 0\n\
    f 1//1 2//1 3//1 \\\n4//1 5//1 6//1\nv 20 0 0\nv 24 0 0\nv 24 0 4\nv 20 0 4\nf -4 -3 -2 -1 # apart\n";
const TABLE: &str = "9 0 3 3 0 9\n1 0 1 22 0 2\n";
const MESH: &str = "mesh\n2\n6 2\n0 0 0\n10 0 0\n10 4 0\n4 4 0\n4 10 0\n0 10 0\n4 0 1 2 3 1 -1 -1 -1\n4 0 3 4 5 -1 0 -1 -1\n";

fn with_files(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path(name), text).unwrap());
    folder
}

fn first_length(out: &str) -> f32 {
    out.lines().next().unwrap().parse().unwrap()
}

#[test]
fn a_table_of_queries_is_answered_on_an_obj_however_it_is_laid_out() {
    let folder = with_files(&[("a.obj", OBJ), ("a.txt", TABLE)]);
    let out = folder.succeed("path a.obj --queries a.txt").out;
    // Round the inner corner, at the walker's radius from it.
    assert!((10.6..10.8).contains(&first_length(&out)) && out.ends_with("\nnone\n"), "{out}");
    for table in [
        "\u{feff}My queries\r\n# two\r\n9, 0, 3, 3, 0, 9, 10.8\r\n,,,,,\r\n1,0,1,22,0,2",
        "to_x;to_y;to_z;name;From_X;from_y;from_z\n3;0;9;the bend;9;0;3\n\"22\";0;2;;1;0;1\n",
        "s Solo Mesh\nf a.obj\npf  9 0 3  3 0 9  0x3 0x0\npf 1 0 1 22 0 2 0x3 0x0\n",
    ] {
        let folder = with_files(&[("a.obj", &OBJ.replace('\n', "\r\n")), ("a.txt", table)]);
        assert_eq!(folder.succeed("path a.obj --queries a.txt").out, out, "{table}");
    }
    let wider = folder.succeed("path a.obj --queries a.txt --radius 0.8").out;
    assert!(first_length(&wider) > first_length(&out) + 0.4, "{wider}");

    let ended = folder.succeed("path a.obj --from 1,0,1 --to 1,0,-29");
    assert_eq!(ended.out, "30.000000\n1,0,1\n1,0,-29\n");
    assert!(ended.errors.contains("1,0,-29 is off the mesh"), "{}", ended.errors);
    for wrong in [
        "a.obj --from 1,1 --to 2,2",
        "a.mesh --picture a.png --radius 1",
        "a.map --from 0.5,0 --to 1,1",
    ] {
        assert_eq!(folder.run(&format!("path {wrong}")).status, Some(2), "{wrong}");
    }
}

#[test]
fn a_ready_made_mesh_gives_exact_lengths() {
    let folder =
        with_files(&[("a.mesh", MESH), ("a.tsv", "from_x\tfrom_y\tto_x\tto_y\n8\t1\t1\t8\n")]);
    assert_eq!(folder.succeed("path a.mesh --queries a.tsv").out, "10.000000\n");
    assert_eq!(folder.succeed("path a.mesh --from 8,1 --to 1,8").out, "10.000000\n8,1\n4,4\n1,8\n");
}

#[test]
fn a_level_is_baked_for_its_own_walker_and_each_storey_is_drawn() {
    let slab = |at: [f32; 3], size: [f32; 3]| serde_json::json!({"Position3": at, "Colliders3": [{"shape": {"Box": {"size": size}}}]});
    let mut entities =
        vec![slab([0.0, -0.1, 0.0], [20.0, 0.2, 10.0]), slab([0.0, 2.9, -2.5], [20.0, 0.2, 5.0])];
    entities.extend(
        (1..=6u8).map(f32::from).map(|n| slab([n * 1.5, n * 0.25, 1.0], [1.5, n * 0.5, 2.0])),
    );
    let level = serde_json::json!({"format": 1, "resources": {"Navigation": {"step_height": 0.5}}, "entities": entities});
    let folder = with_files(&[("a.json", &level.to_string())]);
    let question = "path a.json --from -5,0,-3 --to -5,3,-3";
    let out = folder.succeed(&format!("{question} --picture a.png")).out;
    assert!((26.0..27.5).contains(&first_length(&out)) && out.ends_with("\n-5,3,-3\n"), "{out}");
    assert_eq!(folder.succeed(&format!("{question} --step 0.4")).out, "none\n");

    let picture = folder.picture("a.png");
    let half = |color: [u8; 4]| {
        let all = picture.enumerate_pixels().filter(|pixel| pixel.2.0 == color);
        let lower = all.clone().filter(|pixel| pixel.1 >= picture.height() / 2).count();
        lower > all.count() / 2
    };
    assert_eq!([[20, 160, 80, 255], [40, 90, 235, 255]].map(half), [false, true]);
}

#[test]
fn a_level_with_an_agent_is_walked_replayed_and_written_back_without_its_mesh() {
    let level = r#"{"format": 1, "resources": {"Navigation": {"radius": 0.5}}, "entities": [
        {"Position3": [0, -1, 0], "Colliders3": [{"shape": {"Box": {"size": [12, 2, 12]}}}]},
        {"Position3": [0, 1, 0], "Colliders3": [{"shape": {"Box": {"size": [1, 2, 6]}}}]},
        {"name": "walker", "Position3": [-3, 0.92, 0], "Character3": {}, "NavAgent": {"goal": [3, 0, 0]}}]}"#;
    let folder = with_files(&[("a.json", level)]);
    folder.succeed("run a.json --no-render --ticks 60 --save half.save");
    folder.succeed("run half.save --no-render --ticks 180 --record a.rec --report resumed.json");
    folder.succeed("run a.json --no-render --ticks 240 --save end.save --report whole.json");
    assert_eq!(folder.json("resumed.json")["hash"], folder.json("whole.json")["hash"]);
    folder.succeed("replay a.rec --no-render --threads 1 --simd scalar");
    folder.succeed("export end.save end.json");
    let end = folder.json("end.json");
    assert!((end["entities"][2]["Position3"][0].as_f64().unwrap() - 3.0).abs() < 0.05, "{end}");
    assert_eq!(end["resources"], serde_json::json!({"Navigation": {"radius": 0.5}}));
}

#[test]
fn a_model_is_baked_as_its_exported_triangles_are() {
    let folder = Folder::new();
    folder.succeed("export hero.glb hero.obj");
    let pictures = ["glb", "obj"].map(|kind| {
        folder.succeed(&format!(
            "path hero.{kind} --radius 0 --height 0.1 --step 0.05 --slope 80 --picture a.png"
        ));
        folder.picture("a.png")
    });
    assert_eq!(pictures[0].dimensions(), pictures[1].dimensions());
    folder.run("path hero.glb --picture a.png").failed_with(&[
        "hero.glb",
        "no ground",
        "radius 0.4",
    ]);
}

#[test]
fn bad_geometry_or_a_bad_table_is_refused_with_its_line() {
    for (old, new, words) in [
        ("v 10 0 4", "v 10 0", &["a.obj", "line 4", "x, y and z"][..]),
        ("v 10 0 4", "v 10 0,5 4", &["line 4", "\"0,5\""]),
        ("v 10 0 4", "v 10 nan 4", &["line 4", "\"nan\""]),
        ("v 10 0 4", "v 10 1e9 4", &["a.obj", "coordinates from -16384"]),
        ("-4 -3 -2 -1", "1 2", &["line 16", "3 corners"]),
        ("-4 -3", "0 -3", &["line 16", "10 vertices", "\"0\""]),
        ("-4 -3", "-11 -3", &["line 16", "\"-11\""]),
        ("\nf ", "\nl ", &["a.obj"]),
        ("1 0 1 22 0 2", "1 0 1 22 0", &["a.txt", "line 2", "6 numbers"]),
        ("1 0 1 22 0 2", "1,5;0;1;22;0;2", &["line 2", "\"1,5\""]),
        ("1 0 1 22 0 2", "#N/A,0,1,22,0,2", &["line 2", "\"#N/A\""]),
        ("9 0 3 3", "from_x from_y\n9 0 3 3", &["line 1", "from_z"]),
        (TABLE, "", &["a.txt", "found none"]),
    ] {
        let folder =
            with_files(&[("a.obj", &OBJ.replace(old, new)), ("a.txt", &TABLE.replace(old, new))]);
        folder.run("path a.obj --queries a.txt").failed_with(words);
    }
    for (old, new, words) in [
        ("mesh\n2", "mesh\n3", &["a.mesh", "line 2", "\"3\""][..]),
        ("6 2", "6 3", &["a polygon, found the end"]),
        ("6 2", "6 1", &["line 11", "only 1 polygons"]),
        ("4 0 3 4", "4 0 3 6", &["line 11", "vertex 6"]),
        ("4 4 0", "4 -4 0", &["polygon 0", "convex"]),
    ] {
        with_files(&[("a.mesh", &MESH.replace(old, new))])
            .run("path a.mesh --picture a.png")
            .failed_with(words);
    }
    with_files(&[("a.stl", "")]).run("path a.stl --picture a.png").failed_with(&["a.stl", ".obj"]);
}
