// Pulls sprites from a storage buffer and makes their corners.
//
// The depth buffer holds a sprite's layer and key as one exact float, never its distance. In a flat
// view that number is simply z. In perspective, dividing by w would round it, so the fragment
// shader writes it, and compares the true distance with the meshes' depth by itself.

// Each is an `Instance` of engine/draw/src/sprite/instance.rs.
@group(1) @binding(0) var<storage, read> instances: array<u32>;
@group(3) @binding(0) var mesh_depth: texture_2d<f32>;
// What translucent meshes and particles laid over the scene, to lay over sprites too.
@group(3) @binding(1) var veil: texture_2d<f32>;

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
    let region = region_of(image);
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

fn cut_out_color(in: Corner) -> vec4f {
    let texel = sample_image(in.packed.xyz, in.uv);
    if texel.a * in.tint.a < 0.5 {
        discard;
    }
    return vec4f(straight_rgb(texel) * in.tint.rgb, 1.0);
}

fn translucent_color(in: Corner) -> vec4f {
    return sample_image(in.packed.xyz, in.uv) * premultiplied(in.tint);
}

// A floor that lies in the sprites' plane must lose, whichever way the two depths were rounded. Flat
// sprites are behind every mesh.
fn behind_a_mesh(position: vec4f) -> bool {
    let own = select(0.0, position.z + 0.25 * fwidth(position.z) + 5e-7, batch.perspective != 0u);
    return batch.scene != 0u && own < textureLoad(mesh_depth, vec2u(position.xy) + scene.margin, 0).x;
}

fn layered(in: Corner, hidden: bool, color: vec4f) -> Layered {
    if hidden {
        discard;
    }
    var over = vec4f(0.0);
    if batch.scene == 2u {
        over = textureLoad(veil, vec2u(in.position.xy) + scene.margin, 0);
    }
    return Layered(vec4f(over.rgb * color.a + color.rgb * (1.0 - over.a), color.a), bitcast<f32>(in.packed.w));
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
fn cut_out_in_scene(in: Corner) -> Layered {
    // Derivatives must be taken before anything is discarded.
    let hidden = behind_a_mesh(in.position);
    return layered(in, hidden, cut_out_color(in));
}

@fragment
fn translucent_in_scene(in: Corner) -> Layered {
    return layered(in, behind_a_mesh(in.position), translucent_color(in));
}
