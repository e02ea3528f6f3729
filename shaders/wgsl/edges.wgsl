// Smooths jagged edges in the finished colours, in the manner of FXAA.
//
// A pixel on an edge follows it both ways to where it steps to the next row. How far along that stair
// the pixel is says how much of its neighbour across the edge it should have had.

// The most samples that it takes each way.
var<immediate> most_steps: u32;
@group(3) @binding(0) var source: texture_2d<f32>;

fn color_at(point: vec2f) -> vec4f {
    return textureSampleLevel(source, bilinear, point / scene.frame_size, 0.0);
}

fn luminance(color: vec4f) -> f32 {
    return dot(color.rgb, vec3f(0.3, 0.59, 0.11));
}

fn luminance_at(texel: vec2i) -> f32 {
    return luminance(textureLoad(source, clamp(texel, vec2i(0), vec2i(scene.frame_size) - 1), 0));
}

// How far the edge goes on, and how far the luminance has strayed where it ends.
fn followed(start: vec2f, way: vec2f, mean: f32, least: f32) -> vec2f {
    var found = vec2f(0.0);
    for (var step = 0u; step < most_steps && abs(found.y) < least; step++) {
        found.x += max(f32(step), 1.0);
        found.y = luminance(color_at(start + way * found.x)) - mean;
    }
    return found;
}

@fragment
fn smoothed(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    let color = textureLoad(source, texel, 0);
    let own = luminance(color);
    // Left, up, right and down.
    let sides = vec4f(
        luminance_at(texel - vec2i(1, 0)), luminance_at(texel - vec2i(0, 1)),
        luminance_at(texel + vec2i(1, 0)), luminance_at(texel + vec2i(0, 1)),
    );
    let ends = vec4f(min(sides.xy, sides.zw), max(sides.xy, sides.zw));
    let seen = sqrt(vec2f(min(own, min(ends.x, ends.y)), max(own, max(ends.z, ends.w))));
    if seen.y - seen.x < max(0.05, 0.125 * seen.y) {
        return color;
    }
    // Clockwise from the top left.
    let corners = vec4f(
        luminance_at(texel + vec2i(-1, -1)), luminance_at(texel + vec2i(1, -1)),
        luminance_at(texel + vec2i(1, 1)), luminance_at(texel + vec2i(-1, 1)),
    );
    let bends = 2.0 * abs(sides.xy + sides.zw - 2.0 * own)
        + abs(corners.xx + corners.yw - 2.0 * sides.yx)
        + abs(corners.zz + corners.wy - 2.0 * sides.wz);
    let is_level = bends.y >= bends.x;
    let pair = select(sides.xz, sides.yw, is_level);
    let is_first = abs(pair.x - own) >= abs(pair.y - own);
    let other = select(pair.y, pair.x, is_first);
    let along = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), is_level);
    let across = along.yx * select(1.0, -1.0, is_first);

    let mean = (own + other) / 2.0;
    let back = followed(position.xy + across / 2.0, -along, mean, abs(other - own) / 4.0);
    let on = followed(position.xy + across / 2.0, along, mean, abs(other - own) / 4.0);
    let nearer = select(on, back, back.x < on.x);
    let steps_this_way = nearer.y * (other - own) > 0.25 * (other - own) * (other - own);
    let share = select(0.0, 0.5 - (nearer.x - 0.5) / (back.x + on.x - 1.0), steps_this_way);
    // A speck or a corner has no stair to go by.
    let stands_out = saturate(abs(dot(sides, vec4f(0.25)) - own) / (seen.y * seen.y - seen.x * seen.x));
    return color_at(position.xy + across * max(share, 0.6 * stands_out * stands_out - 0.0375));
}
