//! Joins a program's own WGSL function to the pass that calls it.
//!
//! The pass's own names all start with `linefill_`, so the two cannot clash.

use std::ffi::CStr;

use naga::AddressSpace;

use crate::translate::translate;
use crate::{MaterialShader, PostShader, Shader};

const MOST_BYTES: usize = 1 << 20;

macro_rules! host {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $name, ".wgsl"))
    };
}

impl MaterialShader {
    /// Compiles WGSL that defines `fn material(surface: Surface) -> Surface`. Errors call it `name`.
    pub fn compile(name: &str, source: &str) -> Result<Self, String> {
        let entries = [c"linefill_opaque", c"linefill_masked", c"linefill_blended"];
        let wanted = "fn material(surface: Surface) -> Surface";
        compile((name, source), wanted, host!("shading"), entries).map(Self)
    }
}

impl PostShader {
    /// Compiles WGSL that defines `fn post(pixel: Pixel) -> vec4f`. Errors call it `name`.
    pub fn compile(name: &str, source: &str) -> Result<Self, String> {
        let wanted = "fn post(pixel: Pixel) -> vec4f";
        let [fragment] = compile((name, source), wanted, host!("post"), [c"linefill_run"])?;
        Ok(Self(fragment))
    }
}

fn compile<const N: usize>(
    (name, source): (&str, &str),
    wanted: &str,
    host: &str,
    entries: [&'static CStr; N],
) -> Result<[Shader; N], String> {
    if source.len() > MOST_BYTES {
        return Err(format!("{name}: {} bytes are over the limit of {MOST_BYTES}", source.len()));
    }
    let source = source.trim_start_matches('\u{feff}');
    let no_resources = |module: &naga::Module| {
        let globals = module.global_variables.iter().map(|(_, global)| global);
        let mut shared = globals.filter(|global| global.space != AddressSpace::Private);
        match shared.find_map(|it| it.name.as_ref().filter(|name| !name.starts_with("linefill_"))) {
            Some(global) => {
                Err(format!("{name}: {global}: a shader cannot bind resources of its own"))
            }
            None => Ok(()),
        }
    };
    // The program's text goes first, so that an error's line number is its own.
    let modules = translate((name, &format!("{source}\n{host}")), true, no_resources);
    let advise = |error: String| {
        format!("{}\n{name} should be WGSL that defines `{wanted}`", error.trim_end())
    };
    let modules = modules.map_err(advise)?;
    Ok(entries.map(|entry| {
        let found = modules.iter().find(|(name, _)| name.as_bytes() == entry.to_bytes());
        Shader { entry, words: found.expect("the pass's entry point").1.clone().into() }
    }))
}
