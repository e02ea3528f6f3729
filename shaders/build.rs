//! Compiles each entry point of each pass's WGSL to a SPIR-V module of its own.
//!
//! A module then names only the resources that its entry point uses.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use naga::back::spv;
use naga::valid::{Capabilities, ValidationFlags, Validator};

const PASSES: [&str; 3] = ["mesh", "overlay", "sprite"];

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=wgsl");
    match PASSES.into_iter().try_for_each(compile) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn compile(pass: &str) -> Result<(), Box<dyn Error>> {
    let path = format!("wgsl/{pass}.wgsl");
    // The shared part goes last, so that an error's line number is the file's own.
    let source = fs::read_to_string(&path)? + &fs::read_to_string("wgsl/common.wgsl")?;
    let module = naga::front::wgsl::parse_str(&source)
        .map_err(|error| error.emit_to_string_with_path(&source, &path))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::IMMEDIATES)
        .validate(&module)
        .map_err(|error| error.emit_to_string_with_path(&source, &path))?;
    // No flags: the viewport turns y over, and the shaders keep their own depths in range.
    let options = spv::Options {
        lang_version: (1, 3),
        flags: spv::WriterFlags::empty(),
        force_loop_bounding: false,
        emit_int_div_checks: false,
        ..spv::Options::default()
    };
    let mut rust = String::new();
    for naga::EntryPoint { name, stage, .. } in &module.entry_points {
        let entry = spv::PipelineOptions { shader_stage: *stage, entry_point: name.clone() };
        let words = spv::write_vec(&module, &info, &options, Some(&entry))?;
        writeln!(rust, "/// The entry point `{name}` of `{path}`.")?;
        write!(rust, "pub static {}: crate::Shader = ", name.to_uppercase())?;
        writeln!(rust, "crate::Shader {{ entry: c\"{name}\", words: &{words:?} }};")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(format!("{pass}.rs")), rust)?)
}
