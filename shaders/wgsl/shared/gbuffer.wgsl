// Reads what the geometry pass left, as `Solid` in shading.wgsl says.

@group(3) @binding(0) var depths: texture_2d<f32>;
@group(3) @binding(1) var finishes: texture_2d<f32>;
@group(3) @binding(2) var colors: texture_2d<f32>;

fn depth_at(texel: vec2i) -> f32 {
    return textureLoad(depths, clamp(texel, vec2i(0), vec2i(scene.size) - 1), 0).x;
}

fn unfolded(square: vec2f) -> vec3f {
    let height = 1.0 - abs(square.x) - abs(square.y);
    let flat = square + select(vec2f(-1.0), vec2f(1.0), square >= vec2f(0.0)) * min(height, 0.0);
    return normalize(vec3f(flat.x, height, flat.y));
}
