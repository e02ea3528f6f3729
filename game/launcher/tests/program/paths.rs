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
