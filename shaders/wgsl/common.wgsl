// What every pass shares. Group 0 changes once a frame, group 1 with the bound run of instances,
// and group 2 with the texture.

// `Scene` in engine/gpu/src/passes/scene.rs has the same layout.
struct Scene {
    sprites_to_clip: mat4x4f,
    world_to_clip: mat4x4f,
    towards_sun: vec4f,
    sun: vec4f,
    sky: vec4f,
    ground: vec4f,
    size: vec2f,
    image_count: u32,
    pixelated: u32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(2) @binding(1) var filtering: sampler;

// Instances and vertices lie in blocks of eight, as six rows of eight words.
const LANES = 8u;
const BLOCK_WORDS = 48u;

fn first_word(row: u32) -> u32 {
    return row / LANES * BLOCK_WORDS + row % LANES;
}

// Moves a place in a texture so that filtering blends neighbours only within the one pixel that
// their edge crosses. `per_pixel` is how many texels a pixel spans; from 1 up nothing moves.
fn sharpened(texel: vec2f, per_pixel: vec2f) -> vec2f {
    let edge = round(texel);
    return edge + clamp((texel - edge) / clamp(per_pixel, vec2f(1e-6), vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
}

// Makes sRGB linear, and leaves alpha straight.
fn decode_srgb(color: vec4f) -> vec4f {
    let curve = pow((color.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, color.rgb / 12.92, color.rgb <= vec3f(0.04045)), color.a);
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

fn straight_rgb(texel: vec4f) -> vec3f {
    return texel.rgb / max(texel.a, 1e-6);
}
