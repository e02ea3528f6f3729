// Looks a point up in the sun's shadow maps, which lie two abreast in one image.

@group(0) @binding(3) var nearer_the_sun: sampler_comparison;
@group(0) @binding(4) var shadow_maps: texture_depth_2d;

// The outer share of a map's half side, over which it fades into the next.
const CASCADE_BLEND = 0.12;

// `out` lifts the point off its surface by as much as the filter reaches, so that it does not shade itself.
fn in_cascade(cascade: u32, offset: vec3f, out: vec3f) -> vec3f {
    let lift = scene.cascade_texels[cascade] * (0.5 + 0.5 * f32(scene.shadow_taps));
    return (scene.offset_to_clip[cascade + 1u] * vec4f(offset + out * lift, 1.0)).xyz;
}

fn filtered(cascade: u32, clip: vec3f) -> f32 {
    let texels = vec2f(textureDimensions(shadow_maps));
    let tile = vec2f(f32(cascade % 2u), f32(cascade / 2u));
    let middle = (tile + clip.xy * vec2f(0.5, -0.5) + 0.5) * (texels.x / 2.0);
    let corner = middle - 0.5 * f32(scene.shadow_taps - 1u);
    var sum = 0.0;
    for (var row = 0u; row < scene.shadow_taps; row++) {
        for (var column = 0u; column < scene.shadow_taps; column++) {
            let at = (corner + vec2f(f32(column), f32(row))) / texels;
            sum += textureSampleCompareLevel(shadow_maps, nearer_the_sun, at, clip.z);
        }
    }
    return sum / f32(scene.shadow_taps * scene.shadow_taps);
}

// The share of the sun that reaches a point, by the finest maps that hold it.
fn sunlit(offset: vec3f, out: vec3f) -> f32 {
    var shaded = 0.0;
    var left = 1.0;
    for (var cascade = 0u; cascade < scene.cascades && left > 0.0; cascade++) {
        let clip = in_cascade(cascade, offset, out);
        let inside = min(0.99 - max(abs(clip.x), abs(clip.y)), clip.z * 1e3);
        let share = left * saturate(inside / CASCADE_BLEND);
        if share > 0.0 {
            shaded += share * (1.0 - filtered(cascade, clip));
            left -= share;
        }
    }
    return 1.0 - shaded;
}
