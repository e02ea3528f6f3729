// Adds each lamp's light to the surfaces in the G-buffer.
//
// A lamp is drawn as the far side of a solid round its range, where that is behind the surface. So only
// the pixels in front of it are shaded, and those that it does not reach stop after one read.

// With 1, each pixel that is shaded gains 1 in red instead.
var<immediate> counting: u32;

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
    return Reach(clip, place, color, direction);
}

@fragment
fn lit(in: Reach) -> @location(0) vec4f {
    if counting != 0u {
        return vec4f(1.0, 0.0, 0.0, 0.0);
    }
    let texel = vec2i(in.position.xy);
    let offset = offset_of(in.position.xy, textureLoad(depths, texel, 0).x);
    let arrives = arriving(Lamp(vec4f(), in.place, in.color, in.direction), offset);
    var light = vec3f(0.0);
    if arrives.w > 0.0 {
        let finish = textureLoad(finishes, texel, 0);
        if finish.z > 0.0 {
            let surface = Finish(textureLoad(colors, texel, 0).rgb, unfolded(finish.xy), finish.w, finish.z);
            light = in.color.rgb * arrives.w * reflected(surface, towards_eye(offset), arrives.xyz);
        }
    }
    return vec4f(min(light, vec3f(MOST_LIGHT)), 0.0);
}
