// Blends triangles, given in pixels, that sample the sprite atlas.

@group(2) @binding(0) var atlas: texture_2d_array<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) layer: u32,
    @location(2) color: vec4f,
}

@vertex
fn vertex(
    @location(0) pixel: vec2f,
    @location(1) texel: vec3f,
    @location(2) color: vec4f,
) -> Corner {
    let clip = pixel / scene.frame_size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    return Corner(vec4f(clip, 0.0, 1.0), texel.xy, u32(texel.z), premultiplied(decode_srgb(color)));
}

@fragment
fn blended(in: Corner) -> @location(0) vec4f {
    let uv = sharpened(in.texel, fwidth(in.texel)) / vec2f(textureDimensions(atlas));
    return textureSampleLevel(atlas, filtering, uv, in.layer, 0.0) * in.color;
}
