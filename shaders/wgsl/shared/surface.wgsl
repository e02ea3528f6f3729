// One point of a mesh. Colours are linear, and vectors are in world space.
struct Surface {
    // What a material may change.
    color: vec3f,
    alpha: f32,
    normal: vec3f,
    metallic: f32,
    roughness: f32,
    occlusion: f32,
    emissive: vec3f,
    // What it is told.
    position: vec3f,
    to_eye: vec3f,
    uv: vec2f,
    parameters: vec2f,
    seconds: f32,
}
