// Reads a mesh's material and lights it by the sun. A solid surface also fills the G-buffer, for the
// light that comes later. A translucent one gets all its light here.

// `Factors` in engine/gpu/src/resident/meshes.rs has the same layout.
struct Factors {
    base_color: vec4f,
    emissive: vec3f,
    // Negative unless the material is masked.
    alpha_cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    // A bit for each map that there is.
    maps: u32,
    unlit: u32,
    blended: u32,
    // For each map, what the four coordinates add to its u, and to its v; then its shift.
    @align(16) layings: array<mat3x4f, 5>,
}

@group(0) @binding(5) var<storage, read> lamps: array<Lamp>;
@group(2) @binding(0) var color_map: texture_2d<f32>;
@group(3) @binding(0) var finish_map: texture_2d<f32>;
@group(3) @binding(1) var normal_map: texture_2d<f32>;
@group(3) @binding(2) var occlusion_map: texture_2d<f32>;
@group(3) @binding(3) var emissive_map: texture_2d<f32>;
@group(3) @binding(4) var finish_filtering: sampler;
@group(3) @binding(5) var normal_filtering: sampler;
@group(3) @binding(6) var occlusion_filtering: sampler;
@group(3) @binding(7) var emissive_filtering: sampler;
@group(3) @binding(8) var<uniform> factors: Factors;

struct Solid {
    // Alpha is 1 where tone mapping is to leave the colour alone.
    @location(0) light: vec4f,
    // Alpha is the material's occlusion.
    @location(1) color: vec4f,
    // The folded normal, the roughness, which is 0 if it takes no light, and the metalness.
    @location(2) finish: vec4f,
}

struct Translucent {
    @location(0) light: vec4f,
    @location(1) veil: vec4f,
}

fn has_map(map: u32) -> bool {
    return (factors.maps >> map & 1u) != 0u;
}

fn laid(in: Point, map: u32) -> vec2f {
    let laying = factors.layings[map];
    return vec2f(dot(in.uvs, laying[0]), dot(in.uvs, laying[1])) + laying[2].xy;
}

fn base_color(in: Point) -> vec4f {
    var color = factors.base_color * in.color;
    if has_map(0u) || draw.replaced_color_map != 0u {
        let texel = textureSample(color_map, filtering, laid(in, 0u));
        color *= vec4f(straight_rgb(texel), texel.a);
    }
    return color;
}

// The normal of the side that is seen. A mesh without normals is flat.
fn outward(in: Point, front: bool) -> vec3f {
    let face = unit_or_zero(cross(unit_or_zero(dpdy(in.offset)), unit_or_zero(dpdx(in.offset))));
    let facing = select(face, -face, dot(face, towards_eye(in.offset)) < 0.0);
    return select(unit_or_zero(select(-in.normal, in.normal, front)), facing, all(in.normal == vec3f(0.0)));
}

// The map's axes are found from how its coordinates change between pixels, so they follow any
// skinning, mirroring or texture transform.
fn mapped_normal(in: Point, front: bool, out: vec3f) -> vec3f {
    let uv = laid(in, 2u);
    let across = dpdx(uv);
    let down = dpdy(uv);
    let handed = sign(across.x * down.y - across.y * down.x);
    let along_u = unit_or_zero(dpdx(in.offset) * down.y - dpdy(in.offset) * across.y) * handed;
    let along_v = unit_or_zero(dpdy(in.offset) * across.x - dpdx(in.offset) * down.x) * handed;
    let red = unit_or_zero(along_u - out * dot(out, along_u));
    let green = cross(out, red) * sign(dot(cross(red, out), along_v));
    let vector = textureSample(normal_map, normal_filtering, uv).xyz * 2.0 - 1.0;
    let sideways = (red * vector.x + green * vector.y) * factors.normal_scale;
    return unit_or_zero(select(-sideways, sideways, front) + out * max(vector.z, 1e-3));
}

fn surface_at(in: Point, front: bool, out: vec3f) -> Surface {
    let color = base_color(in);
    var found = Surface(
        color.rgb, color.a, out, factors.metallic, factors.roughness, 1.0, factors.emissive,
        in.offset + scene.origin, towards_eye(in.offset), in.uvs.xy, in.own.xy, scene.seconds,
    );
    if has_map(1u) {
        let texel = textureSample(finish_map, finish_filtering, laid(in, 1u));
        found.roughness *= texel.g;
        found.metallic *= texel.b;
    }
    if has_map(2u) {
        found.normal = mapped_normal(in, front, out);
    }
    if has_map(3u) {
        let texel = textureSample(occlusion_map, occlusion_filtering, laid(in, 3u));
        found.occlusion = mix(1.0, texel.r, factors.occlusion_strength);
    }
    if has_map(4u) {
        found.emissive *= textureSample(emissive_map, emissive_filtering, laid(in, 4u)).rgb;
    }
    return material(found);
}

fn finish_of(found: Surface) -> Finish {
    let roughness = clamp(found.roughness, LEAST_ROUGHNESS, 1.0);
    return Finish(saturate(found.color), unit_or_zero(found.normal), saturate(found.metallic), roughness);
}

// Its own light and the sun's, and ambient light unless a later pass adds that.
fn first_light(in: Point, found: Surface, out: vec3f) -> vec3f {
    let finish = finish_of(found);
    let to_eye = towards_eye(in.offset);
    var light = found.emissive;
    if dot(finish.normal, scene.towards_sun.xyz) > 0.0 && scene.sun.w != 0.0 {
        light += scene.sun.rgb * reflected(finish, to_eye, scene.towards_sun.xyz) * sunlit(in.offset, out);
    }
    if draw.ambient_now != 0u {
        light += ambient(finish, to_eye) * saturate(found.occlusion);
    }
    return light;
}

fn bounded(light: vec3f) -> vec3f {
    return clamp(light, vec3f(0.0), vec3f(MOST_LIGHT));
}

fn solid(in: Point, found: Surface, out: vec3f) -> Solid {
    let finish = finish_of(found);
    if factors.unlit != 0u {
        return Solid(vec4f(bounded(found.color), 1.0), vec4f(finish.color, 1.0), vec4f(folded(out), 0.0, 0.0));
    }
    return Solid(
        vec4f(bounded(first_light(in, found, out)), 0.0),
        vec4f(finish.color, found.occlusion),
        vec4f(folded(finish.normal), finish.roughness, finish.metallic),
    );
}

@fragment
fn opaque(in: Point, @builtin(front_facing) front: bool) -> Solid {
    let out = outward(in, front);
    return solid(in, surface_at(in, front, out), out);
}

@fragment
fn masked(in: Point, @builtin(front_facing) front: bool) -> Solid {
    let out = outward(in, front);
    let found = surface_at(in, front, out);
    if found.alpha < factors.alpha_cutoff {
        discard;
    }
    return solid(in, found, out);
}

@fragment
fn blended(in: Point, @builtin(front_facing) front: bool) -> Translucent {
    let out = outward(in, front);
    let found = surface_at(in, front, out);
    let whole = select(1.0, 0.0, found.alpha < factors.alpha_cutoff);
    let alpha = select(whole, saturate(found.alpha), factors.blended != 0u) * in.own.z;
    if draw.depth_only != 0u {
        if whole == 0.0 {
            discard;
        }
        return Translucent();
    }
    if factors.unlit != 0u {
        return Translucent(vec4f(bounded(found.color), 1.0) * alpha, vec4f(saturate(found.color), 1.0) * alpha);
    }
    var light = first_light(in, found, out);
    for (var slot = 0u; slot < 8u; slot++) {
        let index = draw.lamps[slot / 2u] >> (slot % 2u * 16u) & 0xffffu;
        if index == 0xffffu {
            break;
        }
        let lamp = lamps[index];
        let arrives = arriving(lamp, in.offset);
        light += lamp.color.rgb * arrives.w * reflected(finish_of(found), towards_eye(in.offset), arrives.xyz);
    }
    light = bounded(light);
    return Translucent(vec4f(light, 1.0) * alpha, vec4f(tone_mapped(light * scene.exposure), 1.0) * alpha);
}

@fragment
fn masked_shadow(in: Point) {
    if base_color(in).a < factors.alpha_cutoff {
        discard;
    }
}
