//! The sandbox, its limits, and what a mistake is told.

use crate::*;

fn assert_refused(source: impl AsRef<[u8]>, parts: &[&str]) {
    let message = Ui::load("menu.lua", source.as_ref()).unwrap_err().to_string();
    assert!(message.starts_with("menu.lua"), "{message}");
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} not in: {message}");
}

#[test]
fn nothing_outside_the_sandbox_has_a_name() {
    let names = "require io os debug load loadstring loadfile dofile getfenv setfenv getmetatable \
                 setmetatable rawset collectgarbage coroutine buffer newproxy package print _G";
    for name in names.split(' ') {
        assert_refused(
            format!("\nreturn {name}"),
            &["menu.lua:2:", &format!("unknown name `{name}`")],
        );
    }
    assert_refused("string.format = nil", &["readonly"]);
    let bytecode = mlua::chunk::Compiler::new().compile("return { main = text {} }").unwrap();
    assert_refused(bytecode, &["Lua source"]);
}

#[test]
fn endless_work_and_memory_are_stopped() {
    for endless in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "pcall(string.find, ('a'):rep(60), ('a*'):rep(30) .. 'b') return { main = text {} }",
    ] {
        assert_refused(endless, &["menu.lua:1:", "ran too long"]);
    }
    assert_refused("local s = ('a'):rep(4e6) s:find(s:sub(2e6) .. 'b', 1, true)", &["pattern's"]);
    assert_refused("local s = 'a' while true do s ..= s end", &["16 MiB"]);
    assert_refused("local function f() return 1 + f() end f()", &["stack overflow"]);
    assert_refused(format!("return {}", "{".repeat(100_000)), &["recursion"]);
    assert_refused(" ".repeat(linefill_ui::Ui::MOST_BYTES + 1), &["1048576"]);
}

#[test]
fn trees_are_limited_even_when_they_share_or_contain_themselves() {
    assert_refused("local c = column {} c[1] = c return { main = c }", &["32 deep"]);
    let doubled = |first, wrapper| {
        format!(
            "local t = {first} for _ = 1, 25 do t = {wrapper} {{ t, t }} end return {{ main = row {{ t }} }}"
        )
    };
    assert_refused(doubled("row {}", "row"), &["5000 nodes"]);
    assert_refused(doubled("{}", ""), &["100000 entries"]);
    assert_refused("return { main = text { ('a'):rep(9000) } }", &["8192 bytes"]);
    let nested =
        format!("{}text {{ 'a b', id='it' }}{}", "row { column { ".repeat(15), "}}".repeat(15));
    assert!(bounds(&screen(&nested), "it")[2] > 0.0);
}

#[test]
fn a_mistake_names_its_line_its_path_and_what_would_be_right() {
    let cases: [(&str, &[&str]); 12] = [
        (
            "button { id='go', colour='#fff' }",
            &["main > column > button \"go\"", "`colour`", "color,"],
        ),
        ("text { size='big' }", &["size: expected a number from 1 to 192, found \"big\""]),
        ("text { size=0/0 }", &["found NaN"]),
        ("text { color='#ggé' }", &["#rrggbb"]),
        ("panel { anchor='middle' }", &["\"center\""]),
        ("panel { width='half' }", &["\"50%\""]),
        ("text { id='first' }", &["taken at menu.lua:1"]),
        ("slider { min=1, max=1 }", &["`min` below `max`"]),
        ("bar { value=5 }", &["value: expected a number from 0 to 1"]),
        ("row { 'words' }", &["expected a node", "\"words\""]),
        ("colum {}", &["unknown name `colum`", "column"]),
        ("text { 'a' 'b' }", &["Expected"]),
    ];
    for (node, parts) in cases {
        let source =
            format!("return {{ main = column {{ id=nil, text {{ id='first' }},\n\n{node} }} }}");
        assert_refused(source, &[parts, &["menu.lua:3:"]].concat());
    }
    for source in ["", "return {}", "return column {}", "return { column {} }"] {
        assert_refused(source, &["named screens"]);
    }
    assert_refused("return { main = row { { id='a' } } }", &["missing before"]);
    assert_refused(b"\n\nreturn { main = text { 'caf\xe9' } }", &["menu.lua:3:", "UTF-8"]);
}

#[test]
fn a_file_loads_however_it_was_saved() {
    let clean = "-- A note\nreturn { main = text { [[caf\u{e9}\n\u{1f600}]], id = 'it' } }\n";
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [clean.into(), clean.replace('\n', "\r").into(), marked.into(), little, big] {
        assert_eq!(Ui::load("menu.lua", &bytes).unwrap().text("it"), Some("café\n😀"));
    }
}

#[test]
fn a_library_shares_its_entries_and_owns_its_mistakes() {
    let theme = b"return { title = function(words) return text { words:upper(), id='title' } end }";
    let source = b"local rows = column { title 'one' }
        for n = 1, 3 do table.insert(rows, button { `Level {n}`, id = 'level' .. n }) end
        return { main = rows }";
    let ui = Ui::load_with("menu.lua", source, &[("theme.lua", theme)]).unwrap();
    assert_eq!((ui.text("title"), ui.text("level3")), (Some("ONE"), Some("Level 3")));
    let error = Ui::load_with("menu.lua", source, &[("theme.lua", b"\nerror('no')")]).unwrap_err();
    assert_eq!(error.to_string(), "theme.lua:2: no");
}

#[test]
fn the_manuals_example_loads() {
    let manual = include_str!("../../../../docs/menus.md");
    let example = manual.split("```lua").nth(1).unwrap().split("```").next().unwrap();
    assert!(Ui::load("menus.md", example.as_bytes()).unwrap().has("resume"));
}
