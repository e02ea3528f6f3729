// One pixel of the frame. Its colour is linear and premultiplied.
struct Pixel {
    color: vec4f,
    // From 0 at the top left to 1 at the bottom right.
    uv: vec2f,
    // The frame's width and height in pixels.
    size: vec2f,
    parameters: vec4f,
    seconds: f32,
}
