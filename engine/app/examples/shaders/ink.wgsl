// Draws a line wherever the distance jumps, and dims the corners. `parameters.x` is the line's width.
fn post(pixel: Pixel) -> vec4f {
    let reach = pixel.parameters.x / pixel.size;
    let own = frame_distance(pixel.uv);
    let nearest = min(
        min(frame_distance(pixel.uv - reach), frame_distance(pixel.uv + reach)),
        min(frame_distance(pixel.uv + vec2f(reach.x, -reach.y)), frame_distance(pixel.uv - vec2f(reach.x, -reach.y))),
    );
    let ink = step(nearest * 1.08, own);
    let corner = length(pixel.uv - 0.5);
    return vec4f(pixel.color.rgb * (1.0 - ink) * (1.0 - corner * corner), pixel.color.a);
}
