// Draws pictures that face the camera, and fades each where it nears a solid surface.

@group(3) @binding(0) var depths: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) region: vec3u,
    @location(3) @interpolate(flat) softness: f32,
}

struct Translucent {
    @location(0) light: vec4f,
    @location(1) veil: vec4f,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) place: vec4f,
    @location(1) color: vec4f,
    @location(2) size: vec2f,
    @location(3) image: u32,
) -> Corner {
    // One bit for each of the six corners of two triangles.
    let uv = vec2f(vec2u(0x2cu, 0x32u) >> vec2u(index) & vec2u(1u));
    let upright = vec2f(uv.x - 0.5, 0.5 - uv.y) * size;
    let way = vec2f(cos(place.w), sin(place.w));
    let turned = way * upright.x + vec2f(-way.y, way.x) * upright.y;
    let offset = place.xyz + scene.right.xyz * turned.x + scene.up.xyz * turned.y;
    let softness = max(0.25 * min(abs(size.x), abs(size.y)), 1e-6);
    return Corner(scene.offset_to_clip[0] * vec4f(offset, 1.0), uv, color, region_of(image).xyz, softness);
}

@fragment
fn soft(in: Corner) -> Translucent {
    let behind = textureLoad(depths, vec2u(in.position.xy), 0).x;
    let clear = select(saturate((distance_of(behind) - distance_of(in.position.z)) / in.softness), 1.0, behind == 0.0);
    let light = sample_image(in.region, in.uv) * in.color * clear;
    return Translucent(light, vec4f(tone_mapped(light.rgb * scene.exposure), light.a));
}
