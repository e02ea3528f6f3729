// Adds each lamp's light to the surfaces in the G-buffer.
//
// A lamp is drawn as one side of a solid round its range. Its far side, where that is behind the surface,
// leaves out whatever lies beyond the lamp. Its near side, where that is in front, leaves out whatever
// hides the lamp. Either lights the same pixels, so each lamp takes the one that looks cheaper. Pixels
// that it covers and does not reach stop after one read.

struct Side {
    // Which of the two this draw is of.
    near: u32,
    // With 1, each pixel that is shaded gains 1 in red instead.
    counting: u32,
}

var<immediate> side: Side;

// How far the solid's corners are from its middle.
const CORNER_REACH = 1.26;

// Whether, of five pixels that a lamp covers, more are in front of it than beyond it.
fn is_mostly_hidden(bounds: vec4f) -> bool {
    let along = dot(bounds.xyz, scene.forward.xyz);
    // The near plane would cut a hole in the near side.
    if bounds.w < 0.0 || along - CORNER_REACH * bounds.w <= distance_of(1.0) {
        return false;
    }
    var votes = 0;
    for (var tap = 0; tap < 5; tap++) {
        let way = vec2f(f32(tap == 1) - f32(tap == 2), f32(tap == 3) - f32(tap == 4)) * 0.7 * bounds.w;
        let clip = scene.offset_to_clip[0] * vec4f(bounds.xyz + scene.right.xyz * way.x + scene.up.xyz * way.y, 1.0);
        let depth = depth_at(vec2i(saturate(clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * scene.size));
        let apart = select(distance_of(depth) - along, 1e30, depth == 0.0);
        votes += i32(apart < -0.7 * bounds.w) - i32(apart > 0.7 * bounds.w);
    }
    return votes > 0;
}

struct Reach {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) place: vec4f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) direction: vec4f,
}

@vertex
fn vertex(
    @location(0) corner: vec3f,
    @location(1) bounds: vec4f,
    @location(2) place: vec4f,
    @location(3) color: vec4f,
    @location(4) direction: vec4f,
) -> Reach {
    var clip = scene.offset_to_clip[0] * vec4f(bounds.xyz + corner * bounds.w, 1.0);
    if bounds.w < 0.0 {
        // A parallel lamp's solid is pressed flat over the whole picture.
        clip = vec4f(corner.xy * 2.0, 0.0, 1.0);
    }
    // Just short of the far plane, so that it is not cut off there, and the sky is not shaded.
    clip.z = max(clip.z, 1e-20 * clip.w);
    if is_mostly_hidden(bounds) != (side.near != 0u) {
        clip = vec4f(2.0, 2.0, 0.0, 1.0);
    }
    return Reach(clip, place, color, direction);
}

@fragment
fn lit(in: Reach) -> @location(0) vec4f {
    if side.counting != 0u {
        return vec4f(1.0, 0.0, 0.0, 0.0);
    }
    let texel = vec2i(in.position.xy);
    let depth = textureLoad(depths, texel, 0).x;
    let offset = offset_of(in.position.xy, depth);
    let arrives = arriving(Lamp(vec4f(), in.place, in.color, in.direction), offset);
    var light = vec3f(0.0);
    if depth > 0.0 && arrives.w > 0.0 {
        let finish = textureLoad(finishes, texel, 0);
        if finish.z > 0.0 {
            let surface = Finish(textureLoad(colors, texel, 0).rgb, unfolded(finish.xy), finish.w, finish.z);
            light = in.color.rgb * arrives.w * reflected(surface, towards_eye(offset), arrives.xyz);
        }
    }
    return vec4f(min(light, vec3f(MOST_LIGHT)), 0.0);
}
