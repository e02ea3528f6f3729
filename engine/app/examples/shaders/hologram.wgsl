// Bands of light that climb a figure, and a bright rim. `parameters` are their speed and spacing.
fn material(given: Surface) -> Surface {
    let height = given.position.y - given.seconds * given.parameters.x;
    let band = smoothstep(0.3, 0.5, abs(fract(height / given.parameters.y) - 0.5));
    let rim = 1.0 - abs(dot(given.normal, given.to_eye));

    var surface = given;
    surface.color *= 0.1;
    surface.roughness = 0.3;
    surface.emissive = vec3f(0.1, 0.8, 1.0) * (3.0 * band + 2.0 * rim * rim * rim);
    return surface;
}
