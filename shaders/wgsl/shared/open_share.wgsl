// Reads screen-space occlusion at the scene's size, from a picture that may be smaller.

@group(3) @binding(3) var open_shares: texture_2d<f32>;

// Of the four nearest samples, those at the pixel's own depth count.
fn open_share(texel: vec2i, depth: f32, halvings: u32, radius: f32) -> f32 {
    if halvings == 0u {
        return textureLoad(open_shares, texel, 0).x;
    }
    let first = texel >> vec2u(halvings);
    let between = vec2f(texel - (first << vec2u(halvings))) / f32(1u << halvings);
    let last = vec2i(textureDimensions(open_shares)) - 1;
    let own = distance_of(depth);
    var sum = vec2f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let step = vec2i(corner & 1, corner >> 1u);
        let at = min(first + step, last);
        let near = mix(1.0 - between, between, vec2f(step));
        let apart = min(abs(distance_of(depth_at(at << vec2u(halvings))) - own) / radius, 1e4);
        sum += vec2f(textureLoad(open_shares, at, 0).x, 1.0) * (near.x * near.y + 1e-3) / (0.01 + apart * apart);
    }
    return sum.x / sum.y;
}
