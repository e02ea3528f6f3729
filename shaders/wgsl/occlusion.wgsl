// Screen-space ambient occlusion: samples it, blurs it, and adds the ambient light that it lets by.
//
// Sixteen neighbouring pixels share out one spiral of samples, which is fixed in the world about the
// normal. The blur weighs each of the sixteen equally, so it leaves the whole spiral's answer, and no
// pattern that could stick to the screen.

// `Tuning` in engine/gpu/src/passes/occlusion.rs has the same layout.
struct Tuning {
    radius: f32,
    bias: f32,
    fade_start: f32,
    fade_end: f32,
    strength: f32,
    samples: u32,
    halvings: u32,
    // 1 while the blur goes down rather than across.
    down: u32,
}

var<immediate> tuning: Tuning;

const GOLDEN_ANGLE = 2.39996323;
// Two more sequences that never repeat, for each sample's length and its inset.
const LENGTH_STEP = 0.75487767;
const INSET_STEP = 0.56984029;

// How much a probe is inside something that is near a point, and stands above the point's plane; and
// how much the probe counts. One that is hidden by something far in front tells nothing, and to count it
// as open would leave a pale halo round that thing.
//
// A probe beyond the picture, less `inset` pixels, is tested against the plane of the nearest pixel
// within. So a wall shades in full while it fills a band at the edge, and, since insets vary, less and
// less as it leaves that band. The band is the scene's margin, if there is one, so none of it is seen.
fn buried(probe: vec3f, point: vec3f, normal: vec3f, inset: f32) -> vec2f {
    let clip = scene.offset_to_clip[0] * vec4f(probe, 1.0);
    let wanted = (clip.xy / max(clip.w, 1e-6) * vec2f(0.5, -0.5) + 0.5) * scene.size;
    let within = min(max(wanted, vec2f(inset)), scene.size - inset);
    let depth = depth_at(vec2i(within));
    let surface = offset_of(floor(within) + 0.5, depth);
    var is_behind = depth * clip.w > clip.z;
    if any(within != wanted) {
        let facing = unfolded(textureLoad(finishes, max(vec2i(within), vec2i(0)), 0).xy);
        is_behind = dot(probe - surface, facing) < 0.0;
    }
    let apart = surface - point;
    let shades = is_behind && depth > 0.0 && dot(apart, normal) > tuning.bias;
    return select(vec2f(0.0, 1.0), vec2f(saturate(2.0 - length(apart) / tuning.radius)), shades);
}

// A ledge under a pixel wide is hit only here and there, and its deep shade would show as dashes. So a
// pixel that is turned far from two like neighbours takes their normal.
fn steadied(texel: vec2i, own: vec2f) -> vec3f {
    var normal = unfolded(own);
    for (var axis = 0; axis < 2; axis++) {
        let way = vec2i(axis, 1 - axis);
        let first = unfolded(textureLoad(finishes, max(texel - way, vec2i(0)), 0).xy);
        let second = unfolded(textureLoad(finishes, min(texel + way, vec2i(scene.size) - 1), 0).xy);
        normal = select(normal, first, dot(first, second) > 0.9 && dot(first, normal) < 0.5);
    }
    return normal;
}

@fragment
fn sampled(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy) << vec2u(tuning.halvings);
    let depth = depth_at(texel);
    let finish = textureLoad(finishes, texel, 0);
    let unfaded = saturate((tuning.fade_end - distance_of(depth)) / max(tuning.fade_end - tuning.fade_start, 1e-6));
    if depth == 0.0 || finish.z == 0.0 || unfaded == 0.0 {
        return vec4f(1.0);
    }
    let middle = offset_of(vec2f(texel) + 0.5, depth);
    let normal = steadied(texel, finish.xy);
    // This axis is one that no floor or wall is likely to face along.
    let tangent = normalize(cross(normal, vec3f(0.51, 0.33, 0.79)));
    let hemisphere = mat3x3f(tangent, cross(normal, tangent), normal);
    let band = max(f32(scene.margin), min(scene.size.x, scene.size.y) / 24.0);

    var number = f32((u32(position.x) & 3u) + 4u * (u32(position.y) & 3u));
    var way = vec2f(cos(number * GOLDEN_ANGLE), sin(number * GOLDEN_ANGLE));
    let turn = vec2f(cos(16.0 * GOLDEN_ANGLE), sin(16.0 * GOLDEN_ANGLE));
    var hidden = vec2f(0.0);
    for (var taken = 0u; taken < tuning.samples; taken++) {
        // Evenly over a disc and lifted to the dome, which weighs by the cosine as light does.
        let out = 0.95 * (number + 0.5) / f32(16u * tuning.samples);
        let reach = tuning.radius * mix(0.1, 1.0, fract(number * LENGTH_STEP));
        let probe = middle + hemisphere * vec3f(way * sqrt(out), sqrt(1.0 - out)) * reach;
        hidden += buried(probe, middle, normal, 0.5 + band * fract(number * INSET_STEP));
        number += 16.0;
        way = vec2f(way.x * turn.x - way.y * turn.y, way.x * turn.y + way.y * turn.x);
    }
    return vec4f(1.0 - unfaded * hidden.x / max(hidden.y, 1.0));
}

// A plane's depths change evenly across the picture. So a neighbour counts as far as it lies where the
// gentler of the slopes on the pixel's two sides says that it would.
@fragment
fn blurred(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2i(position.xy);
    let way = select(vec2i(1, 0), vec2i(0, 1), tuning.down != 0u);
    let scale = 1i << tuning.halvings;
    let depth = depth_at(at * scale);
    if depth == 0.0 {
        return vec4f(1.0);
    }
    let steps = vec4i(-2, -1, 1, 2);
    let last = vec2i(textureDimensions(open_shares)) - 1;
    var found = vec4f();
    var shares = vec4f();
    for (var tap = 0; tap < 4; tap++) {
        let other = clamp(at + way * steps[tap], vec2i(0), last);
        found[tap] = depth_at(other * scale);
        shares[tap] = textureLoad(open_shares, other, 0).x;
    }
    let slopes = vec2f(depth - found.y, found.z - depth);
    let slope = select(slopes.y, slopes.x, abs(slopes.x) < abs(slopes.y));
    // How much depth a fifth of the radius is here.
    let terms = scene.depth_to_distance;
    let below = terms.z * depth + terms.w;
    let slack = 0.2 * tuning.radius * below * below / abs(terms.x * terms.w - terms.y * terms.z);
    let astray = abs(found - depth - slope * vec4f(steps)) / slack;
    // Both sides may be over an edge, and then the slope is no plane's.
    let is_plane = abs(slope) < 20.0 * slack;
    let weights = saturate(1.5 - 1.5 * astray) * vec4f(0.5, 1.0, 1.0, 0.5) * f32(is_plane);
    let own = textureLoad(open_shares, at, 0).x;
    return vec4f((own + dot(shares, weights)) / (1.0 + dot(weights, vec4f(1.0))));
}

@fragment
fn ambient_light(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    let finish = textureLoad(finishes, texel, 0);
    if finish.z == 0.0 {
        return vec4f(0.0);
    }
    let depth = depth_at(texel);
    let color = textureLoad(colors, texel, 0);
    let open = pow(max(open_share(texel, depth, tuning.halvings, tuning.radius), 1e-6), tuning.strength);
    let to_eye = towards_eye(offset_of(position.xy, depth));
    return vec4f(ambient(Finish(color.rgb, unfolded(finish.xy), finish.w, finish.z), to_eye) * color.a * open, 0.0);
}
