//! The renderer's shaders, as SPIR-V 1.3.
//!
//! The build script compiles the files in `wgsl/`, so a game ships no shader compiler. Each file is
//! a module here, and each of its entry points a [`Shader`].

#![forbid(unsafe_code)]

use std::ffi::CStr;

/// A SPIR-V module with one entry point.
#[non_exhaustive]
pub struct Shader {
    /// The name of the entry point.
    pub entry: &'static CStr,
    /// The module.
    pub words: &'static [u32],
}

/// Meshes that the CPU has skinned, under one light.
pub mod mesh {
    include!(concat!(env!("OUT_DIR"), "/mesh.rs"));
}

/// Text and shapes in pixels.
pub mod overlay {
    include!(concat!(env!("OUT_DIR"), "/overlay.rs"));
}

/// Sprites, whose corners the vertex shader makes.
pub mod sprite {
    include!(concat!(env!("OUT_DIR"), "/sprite.rs"));
}
