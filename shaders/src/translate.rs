//! WGSL to SPIR-V 1.3, for the build script and for a program's own shaders alike.

use naga::back::spv;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ValidationFlags, Validator};

/// Checks some source, and returns the name of each entry point with a module of its own, which then
/// names only the resources that it uses.
///
/// `is_guarded` keeps indices in range and division defined. `check` may refuse what was parsed.
pub fn translate(
    (path, source): (&str, &str),
    is_guarded: bool,
    check: impl FnOnce(&naga::Module) -> Result<(), String>,
) -> Result<Vec<(String, Vec<u32>)>, String> {
    let module = naga::front::wgsl::parse_str(source)
        .map_err(|error| error.emit_to_string_with_path(source, path))?;
    check(&module)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::IMMEDIATES)
        .validate(&module)
        .map_err(|error| error.emit_to_string_with_path(source, path))?;
    let index = if is_guarded { BoundsCheckPolicy::Restrict } else { BoundsCheckPolicy::Unchecked };
    // No flags: the viewport turns y over, and the shaders keep their own depths in range.
    let options = spv::Options {
        lang_version: (1, 3),
        flags: spv::WriterFlags::empty(),
        force_loop_bounding: false,
        emit_int_div_checks: is_guarded,
        bounds_check_policies: BoundsCheckPolicies { index, ..Default::default() },
        ..spv::Options::default()
    };
    let write = |naga::EntryPoint { name, stage, .. }: &naga::EntryPoint| {
        let entry = spv::PipelineOptions { shader_stage: *stage, entry_point: name.clone() };
        let words = spv::write_vec(&module, &info, &options, Some(&entry));
        Ok((name.clone(), words.map_err(|error| format!("{path}: {error}"))?))
    };
    module.entry_points.iter().map(write).collect()
}
