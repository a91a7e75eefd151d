// Enlarges a small picture to the window, with even pixels at any scale, and perhaps as a CRT would show it.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Placement {
    // What lies round the picture: the border's colour, or nothing.
    surround: vec4<f32>,
    // All in the window's pixels: the picture's top left corner, the size of one of its pixels, and the CRT's glass.
    origin: vec2<f32>,
    scale: vec2<f32>,
    tube_centre: vec2<f32>,
    tube_reach: vec2<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> placement: Placement;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var linear: sampler;

fn or_surround(colour: vec4<f32>, texel: vec2<f32>) -> vec4<f32> {
    return select(placement.surround, colour, all(texel >= vec2(0.0)) && all(texel < vec2<f32>(textureDimensions(picture))));
}

// Blends two of the picture's pixels only within `softness` of the edge between them.
fn colour_at(texel: vec2<f32>, softness: vec2<f32>) -> vec4<f32> {
    let size = vec2<f32>(textureDimensions(picture));
    let edge = round(texel);
    let sharpened = edge + clamp((texel - edge) / softness, vec2(-0.5), vec2(0.5));
    return or_surround(textureSampleLevel(picture, linear, sharpened / size, 0.0), texel);
}

#ifdef CRT
const CURVATURE = 0.045;
const SCANLINE_DEPTH = 0.5;
const MASK_DEPTH = 0.2;
const LUMA = vec3(0.299, 0.587, 0.114);

fn crt(pixel: vec2<f32>) -> vec4<f32> {
    let flat = (pixel - placement.tube_centre) / placement.tube_reach;
    let curved = flat * (1.0 + CURVATURE * flat.yx * flat.yx);
    let texel = (placement.tube_centre + curved * placement.tube_reach - placement.origin) / placement.scale;

    // A PAL signal carries colour more coarsely than brightness, so colour bleeds sideways.
    let softness = vec2(0.7, 0.4);
    let here = colour_at(texel, softness).rgb;
    let around = (colour_at(texel - vec2(1.0, 0.0), vec2(1.0)).rgb + here + colour_at(texel + vec2(1.0, 0.0), vec2(1.0)).rgb) / 3.0;
    var colour = max(around + dot(here - around, LUMA), vec3(0.0));

    // Bright lines are wider. Below three pixels to a line, scanlines would only make moire.
    let depth = SCANLINE_DEPTH * (1.0 - 0.4 * dot(colour, LUMA)) * smoothstep(1.5, 3.0, placement.scale.y);
    colour *= (1.0 - depth * (0.5 + 0.5 * cos(6.2832 * texel.y))) / (1.0 - 0.3 * depth);
    colour *= 1.0 + MASK_DEPTH * (vec3<f32>(vec3(u32(pixel.x) % 3u) == vec3(0u, 1u, 2u)) - 0.5);

    let corner = max(abs(curved) - 0.95, vec2(0.0));
    let glass = 1.0 - smoothstep(0.045, 0.05, length(corner));
    return vec4(colour * glass * (1.0 - 0.12 * dot(flat, flat)), 1.0);
}
#endif

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let texel = (in.position.xy - placement.origin) / placement.scale;
#ifdef CRT
    var colour = crt(in.position.xy);
#else ifdef WHOLE
    var colour = or_surround(textureLoad(picture, vec2<i32>(texel), 0), texel);
#else
    var colour = colour_at(texel, min(1.0 / placement.scale, vec2(1.0)));
#endif
#ifdef SEE_THROUGH
    // What was drawn over nothing has been multiplied by its alpha already.
    colour = vec4(colour.rgb / max(colour.a, 0.001), colour.a);
#endif
    return colour;
}
