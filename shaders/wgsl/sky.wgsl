// Fills what no solid mesh covers with a gradient and the sun's disc.

// The zenith's, the horizon's and the ground's.
var<immediate> colors: mat3x4f;

@fragment
fn gradient(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let way = -towards_eye(offset_of(position.xy, 1.0));
    let level = 1.0 - saturate(way.y);
    let above = mix(colors[0].rgb, colors[1].rgb, level * level * level * level);
    let from_sun = distance(way, scene.towards_sun.xyz);
    let sun = 12.0 * (1.0 - smoothstep(0.016, 0.02, from_sun)) + 0.25 * exp2(-12.0 * from_sun);
    let light = mix(above + scene.sun.rgb * sun, colors[2].rgb, smoothstep(0.0, 0.05, -way.y));
    // Less than one step of sRGB, to break up its bands.
    let grain = fract(dot(position.xy, vec2f(0.75487767, 0.56984029))) - 0.5;
    return vec4f(max(light + sqrt(max(light, vec3f(0.0))) * 0.007 * grain, vec3f(0.0)), 0.0);
}
