// Places a mesh's vertices: at rest under an instance's matrix, as the CPU skinned them, or by joints.
//
// A draw's instances are indices into one buffer, so the camera and each shadow map list their own.

// `Packed` in engine/draw/src/mesh/instance.rs has the same layout.
struct Instance {
    rows: mat3x4f,
    tint: u32,
    first_block: u32,
    parameters: vec2f,
}

// One buffer holds the skinned vertices or the joints of each posed instance.
@group(1) @binding(0) var<storage, read> vertices: array<f32>;
@group(1) @binding(0) var<storage, read> joints: array<vec4f>;
@group(1) @binding(1) var<storage, read> instances: array<Instance>;
// The words of a `Rig` of engine/draw/src/mesh/rig.rs.
@group(1) @binding(2) var<storage, read> rig: array<vec4u>;

struct Given {
    @builtin(vertex_index) index: u32,
    @location(0) instance: u32,
    @location(1) uvs: vec4f,
    @location(2) color: vec4f,
}

fn finished(given: Given, offset: vec3f, normal: vec3f) -> Point {
    var clip = scene.offset_to_clip[draw.seen_from] * vec4f(offset, 1.0);
    if draw.seen_from != 0u {
        clip.z = min(clip.z, 1.0);
    }
    let tint = decode_srgb(unpack4x8unorm(instances[given.instance].tint));
    let own = vec3f(instances[given.instance].parameters, tint.a);
    return Point(clip, offset, unit_or_zero(normal), given.uvs, given.color * vec4f(tint.rgb, 1.0), own);
}

// A normal goes by the inverse transpose, times the size of the determinant.
fn transformed(given: Given, rows: mat3x4f, position: vec3f, normal: vec3f) -> Point {
    let across = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    let turned = normal * across * select(1.0, -1.0, dot(across[0], rows[0].xyz) < 0.0);
    let shift = vec3f(rows[0].w, rows[1].w, rows[2].w) - scene.origin;
    return finished(given, vec4f(position, 0.0) * rows + shift, turned);
}

@vertex
fn rigid(given: Given, @location(3) position: vec3f, @location(4) normal: vec3f) -> Point {
    return transformed(given, instances[given.instance].rows, position, normal);
}

fn skinned_vector(word: u32) -> vec3f {
    return vec3f(vertices[word], vertices[word + LANES], vertices[word + 2u * LANES]);
}

@vertex
fn skinned(given: Given) -> Point {
    let word = instances[given.instance].first_block * BLOCK_WORDS + first_word(given.index);
    return finished(given, skinned_vector(word) - scene.origin, skinned_vector(word + 3u * LANES));
}

fn weighted_joint(first: u32, influence: vec2u) -> mat3x4f {
    let row = first + 3u * influence.x;
    return mat3x4f(joints[row], joints[row + 1u], joints[row + 2u]) * bitcast<f32>(influence.y);
}

@vertex
fn rigged(given: Given) -> Point {
    let first = instances[given.instance].first_block * (BLOCK_WORDS / 4u);
    let head = array(rig[2u * given.index], rig[2u * given.index + 1u]);
    var position = bitcast<vec3f>(head[0].xyz);
    var normal = bitcast<vec3f>(head[1].xyz);
    let first_morph = head[0].w + (head[1].w & 0xffffu);

    var rows = mat3x4f();
    for (var at = head[0].w; at < first_morph; at++) {
        let pair = rig[at];
        rows += weighted_joint(first, pair.xy) + weighted_joint(first, pair.zw);
    }
    for (var at = first_morph; at < first_morph + 2u * (head[1].w >> 16u); at += 2u) {
        let morph = rig[at];
        let weight = joints[first + 3u * draw.joints + morph.w / 4u][morph.w % 4u];
        position += bitcast<vec3f>(morph.xyz) * weight;
        normal += bitcast<vec3f>(rig[at + 1u].xyz) * weight;
    }
    return transformed(given, rows, position, normal);
}
