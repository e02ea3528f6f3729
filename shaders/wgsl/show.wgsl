// Shows one of the buffers that the picture is made from. Numbers are written so that an sRGB code of
// 255 means 1.

// `Showing` in engine/gpu/src/passes/show.rs has the same layout.
struct Showing {
    // The place in `Shown::ALL`.
    which: u32,
    halvings: u32,
    radius: f32,
    // Occlusion's strength, or bloom's. It is 0 if that pass did not run.
    strength: f32,
}

var<immediate> showing: Showing;

fn as_codes(values: vec3f) -> vec4f {
    return decode_srgb(vec4f(saturate(values), 1.0));
}

// The buffer to be shown is bound as `colors`.
@fragment
fn buffer(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy) + i32(scene.margin);
    let depth = depth_at(texel);
    let finish = textureLoad(finishes, texel, 0);
    let drawn = f32(depth > 0.0);
    switch showing.which {
        case 1u: {
            return vec4f(textureLoad(colors, texel, 0).rgb, 1.0);
        }
        case 2u: {
            return as_codes((unfolded(finish.xy) * 0.5 + 0.5) * drawn);
        }
        case 3u: {
            return as_codes(vec3f(finish.z));
        }
        case 4u: {
            return as_codes(vec3f(finish.w));
        }
        case 5u: {
            return as_codes(vec3f(select(0.0, 1.0 - log2(1.0 + distance_of(depth)) / 8.0, depth > 0.0)));
        }
        case 6u: {
            var open = select(1.0, textureLoad(colors, texel, 0).a, depth > 0.0);
            if showing.strength > 0.0 {
                open *= pow(max(open_share(texel, depth, showing.halvings, showing.radius), 1e-6), showing.strength);
            }
            return as_codes(vec3f(open));
        }
        case 7u: {
            let size = vec2f(textureDimensions(colors));
            let at = vec2u(position.xy * max(size.x / scene.frame_size.x, size.y / scene.frame_size.y));
            if any(vec2f(at) >= size) || scene.cascades == 0u {
                return as_codes(vec3f(0.0));
            }
            // Most of a map's depth is empty space towards the sun.
            let height = textureLoad(colors, at, 0).x;
            return as_codes(vec3f(select(0.0, 0.15 + fract(height * 16.0) * 0.85, height > 0.0)));
        }
        case 8u: {
            let count = textureLoad(colors, texel, 0).r;
            return as_codes(vec3f(count / 255.0, count / 24.0, min(count, 1.0) * (0.6 - count / 32.0)));
        }
        default: {
            let glow = textureSampleLevel(colors, bilinear, (vec2f(texel) + 0.5) / scene.size, 0.0).rgb;
            return vec4f(select(vec3f(0.0), tone_mapped(glow * showing.strength), showing.strength > 0.0), 1.0);
        }
    }
}
