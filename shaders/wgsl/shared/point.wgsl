// What a mesh's two shaders share.

// `Draw` in engine/gpu/src/passes/meshes.rs has the same layout.
struct Draw {
    // Eight indices of 16 bits.
    lamps: vec4u,
    // 0 for the camera, and then each cascade.
    seen_from: u32,
    // How many joints come before an instance's morph weights.
    joints: u32,
    replaced_color_map: u32,
    ambient_now: u32,
    depth_only: u32,
}

var<immediate> draw: Draw;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    // The vertex's colour and alpha, times the tint's colour.
    @location(3) color: vec4f,
    // The instance's parameters, and its tint's alpha.
    @location(4) @interpolate(flat) own: vec3f,
}
