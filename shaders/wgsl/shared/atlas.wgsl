// Finds and filters the images that are packed in the atlas.

// `Batch` in engine/gpu/src/passes/sprites.rs has the same layout.
struct Batch {
    texel_size: vec2f,
    texture_array: u32,
    perspective: u32,
    // 1 if the frame has meshes' depths, and 2 if it has a veil too.
    scene: u32,
}

var<immediate> batch: Batch;
// Each is a `Region` of engine/draw/src/atlas.rs.
@group(0) @binding(1) var<storage, read> regions: array<vec4u>;
@group(2) @binding(0) var atlas: texture_2d_array<f32>;

fn halves(word: u32) -> vec2u {
    return vec2u(word & 0xffffu, word >> 16u);
}

fn region_of(image: u32) -> vec4u {
    return regions[select(0u, image, image < scene.image_count)];
}

// `level_corner` in engine/draw/src/atlas.rs is the twin of this arithmetic.
fn sample_level(region: vec3u, uv: vec2f, level: u32) -> vec4f {
    let size = halves(region.y);
    let above = max(level, 1u) - 1u;
    let beside = vec2u(size.x + 2u, size.y - (size.y >> above) + 3u * above);
    let corner = halves(region.x) + select(beside, vec2u(0u), level == 0u);
    let texel = vec2f(corner) + saturate(uv) * vec2f(max(size >> vec2u(level), vec2u(1u)));
    let layer = halves(region.z).x;
    return textureSampleLevel(atlas, filtering, texel * batch.texel_size, layer, 0.0);
}

// Trilinear filtering among the mipmaps of the image's own cell.
fn sample_image(region: vec3u, given: vec2f) -> vec4f {
    let texel = given * vec2f(halves(region.y));
    let across = dpdx(texel);
    let down = dpdy(texel);
    let footprint = max(max(dot(across, across), dot(down, down)), 1.0);
    let level = min(0.5 * log2(footprint), f32(halves(region.z).y));
    var uv = given;
    if scene.pixelated != 0u {
        uv = sharpened(texel, abs(across) + abs(down)) / vec2f(halves(region.y));
    }
    var color = sample_level(region, uv, u32(level));
    if fract(level) > 1.0 / 256.0 {
        color = mix(color, sample_level(region, uv, u32(level) + 1u), fract(level));
    }
    return color;
}
