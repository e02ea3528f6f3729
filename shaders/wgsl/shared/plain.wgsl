// The material of a mesh that has no shader of its own.
fn material(surface: Surface) -> Surface {
    return surface;
}
