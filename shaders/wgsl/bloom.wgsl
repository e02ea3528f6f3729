// Spreads light above 1 by halving its picture again and again, and adding the halves back up.

// `Step` in engine/gpu/src/passes/bloom.rs has the same layout.
struct Step {
    // The size of the picture that is written.
    size: vec2f,
    // 1 for the first, which takes only the light above 1.
    first: u32,
}

var<immediate> level: Step;
@group(3) @binding(0) var source: texture_2d<f32>;

// A glint of one pixel must not flash the whole picture.
const MOST_GLOW = 24.0;

fn tap(uv: vec2f) -> vec3f {
    let light = textureSampleLevel(source, bilinear, uv, 0.0);
    if level.first == 0u {
        return light.rgb;
    }
    let exposed = finite(light).rgb * mix(scene.exposure, 1.0, light.a);
    let peak = max(largest(exposed), 1.0);
    return exposed * (min(peak - 1.0, MOST_GLOW) / peak);
}

// The mean of four smooth samples, each a texel or so from the middle.
fn square(uv: vec2f, reach: vec2f) -> vec4f {
    let other = vec2f(reach.x, -reach.y);
    return vec4f((tap(uv - reach) + tap(uv + reach) + tap(uv - other) + tap(uv + other)) / 4.0, 0.0);
}

@fragment
fn halved(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return square(position.xy / level.size, 1.0 / vec2f(textureDimensions(source)));
}

@fragment
fn doubled(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return square(position.xy / level.size, 0.6 / vec2f(textureDimensions(source)));
}
