// Runs a program's own `post` on each pixel, and gives it three ways to look round the frame.

// `Added` in engine/gpu/src/passes/post.rs has the same layout.
struct Added {
    numbers: vec4f,
    has_scene: u32,
}

var<immediate> added: Added;

fn frame_color(uv: vec2f) -> vec4f {
    return textureSampleLevel(colors, bilinear, uv, 0.0);
}

fn scene_texel(uv: vec2f) -> vec2i {
    return clamp(vec2i(uv * scene.frame_size), vec2i(0), vec2i(scene.frame_size) - 1) + i32(scene.margin);
}

fn has_mesh(uv: vec2f) -> bool {
    return added.has_scene != 0u && depth_at(scene_texel(uv)) > 0.0;
}

fn frame_distance(uv: vec2f) -> f32 {
    return select(1e30, distance_of(depth_at(scene_texel(uv))), has_mesh(uv));
}

fn frame_normal(uv: vec2f) -> vec3f {
    return select(vec3f(0.0), unfolded(textureLoad(finishes, scene_texel(uv), 0).xy), has_mesh(uv));
}

@fragment
fn run(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(colors, vec2u(position.xy), 0);
    return post(Pixel(color, position.xy / scene.frame_size, scene.frame_size, added.numbers, scene.seconds));
}
