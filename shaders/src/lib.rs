//! The renderer's shaders, as SPIR-V 1.3.
//!
//! The build script compiles the files in `wgsl/`, so a game ships no shader compiler unless it adds
//! shaders of its own, with the `compiler` feature. Each file is a module here, and each of its entry
//! points a [`Shader`].
//!
//! This crate is a part of `linefill`. Depend on that: what it does not re-export may change in any release.

#![forbid(unsafe_code)]

#[cfg(feature = "compiler")]
mod compiler;
#[cfg(feature = "compiler")]
mod translate;

use std::borrow::Cow;
use std::ffi::CStr;

/// A valid SPIR-V module with one entry point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shader {
    entry: &'static CStr,
    words: Cow<'static, [u32]>,
}

impl Shader {
    const fn built_in(entry: &'static CStr, words: &'static [u32]) -> Self {
        Self { entry, words: Cow::Borrowed(words) }
    }

    /// The name of the entry point.
    pub fn entry(&self) -> &CStr {
        self.entry
    }

    /// The module.
    pub fn words(&self) -> &[u32] {
        &self.words
    }
}

/// A program's own `material` function, compiled into the shading of meshes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MaterialShader([Shader; 3]);

impl MaterialShader {
    /// What stands for the opaque, masked and blended entry points of [`shading`].
    pub fn variants(&self) -> [&Shader; 3] {
        self.0.each_ref()
    }
}

/// A program's own `post` function, compiled into a pass over the frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PostShader(Shader);

impl PostShader {
    /// Its fragment shader.
    pub fn fragment(&self) -> &Shader {
        &self.0
    }
}

macro_rules! passes {
    ($($name:ident $summary:literal),* $(,)?) => {$(
        #[doc = $summary]
        pub mod $name {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));
        }
    )*};
}

passes!(
    billboard "Pictures that face the camera.",
    bloom "The glow round bright light.",
    edges "Anti-aliasing.",
    lamps "Deferred lights.",
    mesh "The vertices of meshes.",
    occlusion "Screen-space ambient occlusion.",
    overlay "Text and shapes in pixels.",
    screen "The vertices of a pass over the whole picture.",
    shading "The surfaces of meshes.",
    show "One buffer in place of the picture.",
    sky "The gradient behind the scene.",
    sprite "Sprites, whose corners the vertex shader makes.",
    tone "Tone mapping.",
);
