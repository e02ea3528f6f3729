// Shades meshes whose positions and normals the CPU has written in world space.
//
// Instances lie end to end in the storage buffer and share one index buffer, so the instance's
// number is all that it takes to find its vertices.

// `Part` in engine/gpu/src/passes/meshes.rs has the same layout.
struct Part {
    base_color: vec4f,
    first_vertex: u32,
    vertices_per_instance: u32,
    alpha_cutoff: f32,
    unlit: u32,
}

var<immediate> part: Part;
@group(1) @binding(0) var<storage, read> skinned: array<f32>;
@group(2) @binding(0) var base_texture: texture_2d<f32>;

struct Point {
    @builtin(position) position: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
}

fn skinned_vector(word: u32) -> vec3f {
    return vec3f(skinned[word], skinned[word + LANES], skinned[word + 2u * LANES]);
}

fn unit_or_zero(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-37));
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) instance: u32,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) tint: vec4f,
) -> Point {
    let word = first_word(part.first_vertex + instance * part.vertices_per_instance + index);
    let world = skinned_vector(word);
    let normal = unit_or_zero(skinned_vector(word + 3u * LANES));
    let position = scene.world_to_clip * vec4f(world, 1.0);
    return Point(position, world, normal, uv, part.base_color * color * decode_srgb(tint));
}

fn light(in: Point, front: bool) -> vec3f {
    // Rows count downwards, so in a right-handed world this faces the camera.
    let face = cross(dpdy(in.world), dpdx(in.world));
    let given = select(-in.normal, in.normal, front);
    let normal = unit_or_zero(select(given, face, all(given == vec3f(0.0))));
    let sun = scene.sun.rgb * max(dot(normal, scene.towards_sun.xyz), 0.0);
    let ambient = mix(scene.ground.rgb, scene.sky.rgb, 0.5 * normal.y + 0.5);
    return select(sun + ambient, vec3f(1.0), part.unlit != 0u);
}

@fragment
fn opaque(in: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let texel = textureSample(base_texture, filtering, in.uv);
    return vec4f(texel.rgb * in.color.rgb * light(in, front), 1.0);
}

@fragment
fn masked(in: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let texel = textureSample(base_texture, filtering, in.uv);
    let color = straight_rgb(texel) * in.color.rgb * light(in, front);
    if texel.a * in.color.a < part.alpha_cutoff {
        discard;
    }
    return vec4f(color, 1.0);
}

@fragment
fn blended(in: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let texel = textureSample(base_texture, filtering, in.uv);
    return texel * premultiplied(in.color) * vec4f(light(in, front), 1.0);
}
