// Turns the scene's light into the frame's colours, and leaves its margin out.

// `Tone` in engine/gpu/src/passes/tone.rs has the same layout.
struct Tone {
    bloom: f32,
    background_alpha: f32,
    veiled: u32,
}

var<immediate> tone: Tone;
@group(3) @binding(0) var depths: texture_2d<f32>;
@group(3) @binding(1) var veil: texture_2d<f32>;
@group(3) @binding(2) var lights: texture_2d<f32>;
@group(3) @binding(3) var glows: texture_2d<f32>;

@fragment
fn mapped(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = position.xy + f32(scene.margin);
    let light = finite(textureLoad(lights, vec2u(point), 0));
    var glow = vec3f(0.0);
    if tone.bloom > 0.0 {
        glow = textureSampleLevel(glows, bilinear, point / scene.size, 0.0).rgb * tone.bloom;
    }
    var alpha = 1.0;
    if tone.background_alpha < 1.0 && textureLoad(depths, vec2u(point), 0).x == 0.0 {
        let veiled = select(0.0, textureLoad(veil, vec2u(point), 0).a, tone.veiled != 0u);
        alpha = mix(tone.background_alpha, 1.0, veiled);
    }
    // The background and unlit surfaces keep their colours exactly.
    return vec4f(mix(tone_mapped(light.rgb * scene.exposure + glow), saturate(light.rgb + glow), light.a), alpha);
}
