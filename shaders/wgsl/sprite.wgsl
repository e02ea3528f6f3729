// Pulls sprites from a storage buffer and makes their corners.
//
// The depth buffer holds a sprite's layer and key as one exact float, never its distance. In a flat
// view that number is simply z. In perspective, dividing by w would round it, so the fragment
// shader writes it, and compares the true distance with the meshes' depth by itself.

// `Batch` in engine/gpu/src/passes/sprites.rs has the same layout.
struct Batch {
    texel_size: vec2f,
    texture_array: u32,
    perspective: u32,
}

var<immediate> batch: Batch;
// Each is a `Region` of engine/draw/src/atlas.rs.
@group(0) @binding(1) var<storage, read> regions: array<vec4u>;
@group(0) @binding(2) var mesh_depth: texture_depth_2d;
// Each is an `Instance` of engine/draw/src/sprite/instance.rs.
@group(1) @binding(0) var<storage, read> instances: array<u32>;
@group(2) @binding(0) var atlas: texture_2d_array<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) tint: vec4f,
    // The region's first three words, then the depth's bits.
    @location(2) @interpolate(flat) packed: vec4u,
}

struct Layered {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

const LEAST_NORMAL_FLOAT = 0x00800000u;
const GREATEST_FLOAT_BELOW_ONE = 0x3f7fffffu;

fn halves(word: u32) -> vec2u {
    return vec2u(word & 0xffffu, word >> 16u);
}

// The cosine and sine of 65,536ths of a turn. Quarter turns are exact, so that tiles meet.
fn direction(turn: u32) -> vec2f {
    let rest = turn & 0x3fffu;
    let angle = f32(rest) * (6.283185307 / 65536.0);
    var way = select(vec2f(cos(angle), sin(angle)), vec2f(1.0, 0.0), rest == 0u);
    way = select(way, vec2f(-way.y, way.x), (turn & 0x4000u) != 0u);
    return select(way, -way, (turn & 0x8000u) != 0u);
}

// Each instance has a span of rows: its first, and the one after its last.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) span: vec2u) -> Corner {
    let row = span.x + index / 4u;
    let word = first_word(min(row, span.y - 1u));
    let center = vec2u(instances[word], instances[word + LANES]);
    let size = unpack2x16float(instances[word + 2u * LANES]);
    let image_and_turn = halves(instances[word + 4u * LANES]);
    let order = instances[word + 5u * LANES];
    let image = image_and_turn.x | ((order >> 30u) << 16u);
    let region = regions[select(0u, image, image < scene.image_count)];
    let depth = clamp(order & 0x3fffffffu, LEAST_NORMAL_FLOAT, GREATEST_FLOAT_BELOW_ONE);

    let uv = vec2f(f32(index & 1u), f32((index >> 1u) & 1u));
    let offset = vec2f(uv.x - 0.5, 0.5 - uv.y) * size;
    let way = direction(image_and_turn.y);
    let point = bitcast<vec2f>(center) + (way * offset.x + vec2f(-way.y, way.x) * offset.y);
    var position = scene.sprites_to_clip * vec4f(point, 0.0, 1.0);
    if batch.perspective == 0u {
        position = vec4f(position.xy / position.w, bitcast<f32>(depth), 1.0);
    }
    if row >= span.y || region.w != batch.texture_array {
        position = vec4f(2.0, 2.0, 0.0, 1.0);
    }
    let tint = decode_srgb(unpack4x8unorm(instances[word + 3u * LANES]));
    return Corner(position, uv, tint, vec4u(region.xyz, depth));
}

// `level_corner` in engine/draw/src/atlas.rs is the twin of this arithmetic.
fn sample_level(in: Corner, uv: vec2f, level: u32) -> vec4f {
    let size = halves(in.packed.y);
    let above = max(level, 1u) - 1u;
    let beside = vec2u(size.x + 2u, size.y - (size.y >> above) + 3u * above);
    let corner = halves(in.packed.x) + select(beside, vec2u(0u), level == 0u);
    let texel = vec2f(corner) + saturate(uv) * vec2f(max(size >> vec2u(level), vec2u(1u)));
    let layer = halves(in.packed.z).x;
    return textureSampleLevel(atlas, filtering, texel * batch.texel_size, layer, 0.0);
}

// Trilinear filtering among the mipmaps of the image's own cell.
fn sample_image(in: Corner) -> vec4f {
    let texel = in.uv * vec2f(halves(in.packed.y));
    let across = dpdx(texel);
    let down = dpdy(texel);
    let footprint = max(max(dot(across, across), dot(down, down)), 1.0);
    let level = min(0.5 * log2(footprint), f32(halves(in.packed.z).y));
    var uv = in.uv;
    if scene.pixelated != 0u {
        uv = sharpened(texel, abs(across) + abs(down)) / vec2f(halves(in.packed.y));
    }
    var color = sample_level(in, uv, u32(level));
    if fract(level) > 1.0 / 256.0 {
        color = mix(color, sample_level(in, uv, u32(level) + 1u), fract(level));
    }
    return color;
}

fn cut_out_color(in: Corner) -> vec4f {
    let texel = sample_image(in);
    if texel.a * in.tint.a < 0.5 {
        discard;
    }
    return vec4f(straight_rgb(texel) * in.tint.rgb, 1.0);
}

fn translucent_color(in: Corner) -> vec4f {
    return sample_image(in) * premultiplied(in.tint);
}

// A floor that lies in the sprites' plane must lose, whichever way the two depths were rounded.
fn behind_a_mesh(position: vec4f) -> bool {
    let slack = 0.25 * fwidth(position.z) + 5e-7;
    return position.z - slack > textureLoad(mesh_depth, vec2u(position.xy), 0);
}

fn layered(in: Corner, hidden: bool, color: vec4f) -> Layered {
    if hidden {
        discard;
    }
    return Layered(color, bitcast<f32>(in.packed.w));
}

@fragment
fn cut_out(in: Corner) -> @location(0) vec4f {
    return cut_out_color(in);
}

@fragment
fn translucent(in: Corner) -> @location(0) vec4f {
    return translucent_color(in);
}

@fragment
fn cut_out_in_perspective(in: Corner) -> Layered {
    // Derivatives must be taken before anything is discarded.
    let hidden = behind_a_mesh(in.position);
    return layered(in, hidden, cut_out_color(in));
}

@fragment
fn translucent_in_perspective(in: Corner) -> Layered {
    return layered(in, behind_a_mesh(in.position), translucent_color(in));
}
