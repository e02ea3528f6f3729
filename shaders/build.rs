//! Compiles each pass's WGSL, and saves the source that a program's own shaders are joined to.

#[path = "src/translate.rs"]
mod translate;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Each file, and those of `wgsl/shared` that it uses besides `common`.
const PASSES: [(&str, &[&str]); 13] = [
    ("billboard", &["atlas"]),
    ("bloom", &[]),
    ("edges", &[]),
    ("lamps", &["gbuffer", "light"]),
    ("mesh", &["point"]),
    ("occlusion", &["gbuffer", "light", "open_share"]),
    ("overlay", &[]),
    ("screen", &[]),
    ("shading", &["light", "plain", "point", "shadow", "surface"]),
    ("show", &["gbuffer", "open_share"]),
    ("sky", &[]),
    ("sprite", &["atlas"]),
    ("tone", &[]),
];
/// Likewise for those that a program completes.
const HOSTS: [(&str, &[&str]); 2] =
    [("shading", &["light", "point", "shadow", "surface"]), ("post", &["gbuffer", "pixel"])];
/// The names that such a program may use. The rest are hidden, so that none can clash with its own.
const PUBLIC: [&str; 5] = ["Surface", "Pixel", "frame_color", "frame_distance", "frame_normal"];

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=wgsl");
    let compiled = PASSES.into_iter().try_for_each(compile);
    match compiled.and_then(|()| HOSTS.into_iter().try_for_each(save_host)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

/// The shared parts go last, so that an error's line number is the file's own.
fn source(pass: &str, shared: &[&str]) -> Outcome<String> {
    let mut source = fs::read_to_string(format!("wgsl/{pass}.wgsl"))?;
    for name in shared.iter().chain(&["common"]) {
        source += &fs::read_to_string(format!("wgsl/shared/{name}.wgsl"))?;
    }
    Ok(source)
}

fn save(name: String, contents: String) -> Outcome {
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(name), contents)?)
}

fn compile((pass, shared): (&str, &[&str])) -> Outcome {
    let (path, mut rust) = (format!("wgsl/{pass}.wgsl"), String::new());
    for (name, words) in translate::translate((&path, &source(pass, shared)?), false, |_| Ok(()))? {
        writeln!(rust, "/// The entry point `{name}` of `{path}`.")?;
        write!(rust, "pub static {}: crate::Shader = ", name.to_uppercase())?;
        writeln!(rust, "crate::Shader::built_in(c\"{name}\", &{words:?});")?;
    }
    save(format!("{pass}.rs"), rust)
}

fn save_host((pass, shared): (&str, &[&str])) -> Outcome {
    let source = source(pass, shared)?;
    let in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let declared = source.lines().filter_map(|line| {
        let starts = ["fn ", "struct ", "const "].iter().find_map(|word| line.strip_prefix(word));
        let is_variable = line.starts_with("@group") || line.starts_with("var");
        let variable = line.split(':').next()?.rsplit(' ').next().filter(|_| is_variable);
        starts.or(variable)?.split(|letter| !in_name(letter)).next()
    });
    let private: Vec<_> = declared.filter(|name| !PUBLIC.contains(name)).collect();
    let hidden = source.split_inclusive(|letter| !in_name(letter)).flat_map(|piece| {
        let name = piece.trim_end_matches(|letter| !in_name(letter));
        [if private.contains(&name) { "linefill_" } else { "" }, piece]
    });
    save(format!("{pass}.wgsl"), hidden.collect())
}
