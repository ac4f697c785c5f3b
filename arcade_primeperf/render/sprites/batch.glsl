// Draws art, rings and interface quads, in any order within one call.
//
// Software GL runs both sides of every branch, so what a call does not need is compiled out:
//   ART      the instances' own art     RINGS           that art may sit in a ring
//   QUADS    interface quads            TEXTURED_QUADS  a quad may show a texture
//   LIT      art lights itself from the light map, which spares a pass over the scene
//   ERASE    art shows the lit scene instead of itself, to cover the interface under it
//   NO_SCENE with ERASE: the lit scene comes later, from under a cached plane
//   SOLID    the art is opaque, so nothing is discarded
//   PIECE    the texture holds one piece of an image that is too large for the GPU
//   CLIPPED  upright art is drawn once for each dirty rectangle, and cut to it
//   BLUR     a quad's glyph is blurred as it is drawn
//   TRIMMED  each instance's art is clipped to a rectangle of its own
//   RINGS_ALONE  the art is left out of its ring, since a game's own program draws it
//   SNAPPED  instances in rings lie on whole pixels
//   PIXELATED  the nearest texel is found within its image, so rounding does not depend on the atlas
//   BAKE     each instance is moved from its place in the view to its cell of the token cache
#include "../lighting/lit.glsl"
#if defined(RINGS) || defined(QUADS)
#define SHAPES
#endif
#if defined(ART) || defined(TEXTURED_QUADS)
#define TEXTURES
#endif

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif
VARYING vec4 v_at;            // from the quad's centre in world units; in its atlas
flat VARYING vec4 v_limits;   // of the atlas coordinates
flat VARYING vec4 v_tint;
flat VARYING vec4 v_sampling;  // mip level; distance field's texels per pixel; its outline; 1 for art
#ifdef SHAPES
flat VARYING vec4 v_shape;    // half size, corner radius, border
flat VARYING vec4 v_art;  // half size; where the fill ends; 1 if the border lies over the art
flat VARYING vec4 v_fill;
flat VARYING vec4 v_edge;
flat VARYING vec4 v_ink;
#endif
#ifdef QUADS
flat VARYING vec4 v_back;
#endif
#ifdef PIXELATED
flat VARYING vec2 v_origin;  // of the region; the atlas coordinates are then texels from there
#endif

uniform sampler2D art_atlas;
uniform sampler2D glyph_atlas;

#ifdef VERTEX
#include "../gl/vertex.glsl"
#include "snap.glsl"
#ifdef CLIPPED
#include "../gl/rectangles.glsl"
#endif
uniform vec4 tint;
uniform float smoothing;  // 0 for pixelated art
uniform float pulse;
uniform vec4 piece;  // texels of the image
uniform vec2 piece_origin;
uniform vec2 atlas_size;  // the token cache's

const float ENDLESS = 1e30;
vec2 to_cell;  // pixels

Instance placed_instance(int index) {
    Instance instance = fetch_instance(index);
#ifdef BAKE
    to_cell = fetch_cell(index).anchor - ring_corner(instance);
#endif
#ifdef SNAPPED
    instance.pose.xy = snapped(instance);
#endif
    return instance;
}

vec4 premultiplied(vec4 straight) { return vec4(straight.rgb * straight.a, straight.a); }

// The mip level for a texture whose sides are `across` and `up` pixels long. Two levels are mixed only
// near the change from one to the next: that is sharper than trilinear, and half the work.
float mip_level(mat2 to_texels, float across, float up) {
    float exact = log2(max(length(to_texels[0]) / across, length(to_texels[1]) / up));
    return max(floor(exact) + clamp((fract(exact) - 0.45) / 0.12, 0.0, 1.0), 0.0);
}

// `at` runs from -0.5 to 0.5 across the art.
void show_region(Region region, vec2 at, float level) {
#ifdef PIECE
    region.origin -= piece_origin;
#endif
    vec2 atlas = vec2(textureSize(art_atlas, 0));
    vec2 texel = mat2(region.to_texels) * at + vec2(-at.x, at.y) * smoothing + region.size * 0.5;
    vec2 inset = vec2(0.5 * exp2(ceil(level) * smoothing));
    vec4 limits = vec4(inset, max(region.size - inset, inset));
#ifdef PIXELATED
    v_origin = region.origin;
    v_at.zw = texel;
    v_limits = limits;
#else
    v_at.zw = (region.origin + texel) / atlas;
    v_limits = (region.origin.xyxy + limits) / atlas.xyxy;
#endif
    v_sampling.x = level;
}

#ifdef ART
void place_art() {
    int corner = vertex_corner();
    Instance instance = placed_instance(vertex_record());
    Region region = fetch_region(instance.region);
    vec4 pose = instance.pose;
    vec2 size = instance.size;
    float angle = radians(pose.w);
    mat2 turn = mat2(cos(angle), -sin(angle), sin(angle), cos(angle));

    mat2 to_pixels = mat2(matrix) * turn;
    vec2 half_view = viewport.zw * 0.5 / (matrix * vec4(pose.xyz, 1.0)).w;
    vec2 across = to_pixels[0] * half_view, up = to_pixels[1] * half_view;
    vec2 sides = max(abs(size) * vec2(length(across), length(up)), 1e-6);
    float level = mip_level(mat2(region.to_texels), sides.x, sides.y);

    vec2 at = quad_corner(corner) * 0.5;
    v_tint = instance.color * tint;
    v_sampling = vec4(0.0, 1.0, 0.0, 1.0);
#ifdef SHAPES
    v_shape = vec4(0.0);
    v_art = vec4(ENDLESS, ENDLESS, ENDLESS, 0.0);
    v_fill = v_edge = vec4(0.0);
    v_ink = vec4(v_tint.rgb, 1.0);
    v_tint.rgb = vec3(1.0);
#endif
#ifdef QUADS
    v_back = vec4(0.0);
#endif
#ifdef RINGS
    float radius = instance.ring_radius;
    if (radius > 0.0) {
        size = mix(size, vec2(1e-6), lessThan(abs(size), vec2(1e-6)));
        at *= (max(abs(size), 2.0 * radius) + 2.0 * fringe * pixel) / abs(size);
        v_shape = vec4(radius, radius, radius, radius * 0.11);
        v_art = vec4(abs(size) * 0.5, ENDLESS, float((instance.ring_flags & RING_OVER_ART) != 0));
        v_edge = premultiplied(instance.ring);
        v_edge.rgb = mix(v_edge.rgb, v_edge.aaa, pulse * float((instance.ring_flags & RING_PULSES) != 0)) * tint.rgb;
        v_fill = premultiplied(instance.ring_background) * vec4(tint.rgb, 1.0);
    }
#endif

    // Where turned art is cut by its image's edge, only the quad itself covers exactly the quad's pixels.
    float hull = max(ceil(level), region.first_hull);
    bool upright = abs(across.x * across.y) < 1e-6 * dot(across, across);
    int nth_hull = min(int(hull - region.first_hull), MOST_HULLS - 1);
    vec4 pair = region_hulls(instance.region, (nth_hull * HULL_VERTICES + corner) >> 1);
    if (vertex_kind() == ART_AS_HULL && hull <= region.last_hull && (upright || hull < region.first_at_edge)) {
        at = (corner & 1) == 0 ? pair.xy : pair.zw;
    }

#ifdef PIECE
    vec2 half_image = 0.5 * region.size;
    vec2 texel = clamp(mat2(region.to_texels) * at + half_image, piece.xy, piece.zw);
    at = inverse(mat2(region.to_texels)) * (texel - half_image);
#endif
#ifdef CLIPPED
    vec2 corner_at = (matrix * vec4(turn * (at * size) + pose.xy, pose.z, 1.0)).xy;
    vec4 rectangle = rectangles[gl_InstanceID];
    vec2 cut = clamp(corner_at, to_clip(rectangle.xy), to_clip(rectangle.zw));
    at = inverse(to_pixels) * (cut - (matrix * vec4(pose.xyz, 1.0)).xy) / size;
#endif
    v_at.xy = at * size;
    show_region(region, at, min(level, region.last_level));
    gl_Position = matrix * vec4(turn * v_at.xy + pose.xy, pose.z, 1.0);
#ifdef CLIPPED
    gl_Position.xy = cut;
#endif
}
#endif

#ifdef QUADS
vec2 halves(int word) { return vec2(uint(word) & 0xFFFFu, uint(word) >> 16); }

void place_quad() {
    Quad quad = fetch_quad(vertex_record());
    Instance instance = placed_instance(quad.instance);
    vec2 half_size = vec2(quad.half_width, quad.half_height);

    v_at.xy = quad_corner(vertex_corner()) * (half_size + fringe * pixel);
    v_tint = vec4(1.0, 1.0, 1.0, instance.color.a) * tint;
    v_shape = vec4(half_size, quad.radius, quad.border);
    v_art = vec4(-ENDLESS, -ENDLESS, quad.split, 0.0);
    v_fill = premultiplied(quad.fill);
    v_back = premultiplied(quad.back);
    v_edge = premultiplied(quad.edge);
    v_ink = quad.ink;

    vec2 atlas = vec2(textureSize(glyph_atlas, 0));
    vec2 place = halves(quad.source), size = halves(quad.glyph_size);
    float scale = max(quad.scale, 1e-9);
    v_at.zw = (place + size * 0.5 + v_at.xy * vec2(1.0, -1.0) / scale) / atlas;
    v_limits = vec4(place + 0.5, place + max(size - 0.5, 0.5)) / atlas.xyxy;
    // The edge's ramp must end before the field does, or tiny text would sit in a grey box.
    v_sampling = vec4(0.0, min(pixel / scale, 2.0 * (SPREAD - quad.outline)), quad.outline, 0.0);
    if (quad.outline < 0.0) v_sampling.yz = vec2(2.0 * SPREAD, 0.0);  // not a distance field but coverage
    if (quad.glyph_size == 0) v_sampling.yz = vec2(1.0, -ENDLESS);
#ifdef TEXTURED_QUADS
    if (quad.glyph_size == 0 && quad.scale > 0.0) {
        Region region = fetch_region(quad.source);
        v_art.xy = vec2(quad.scale, quad.outline);
        float level = mip_level(mat2(region.to_texels), 2.0 * v_art.x / pixel, 2.0 * v_art.y / pixel);
        show_region(region, 0.5 * v_at.xy / v_art.xy, min(level, region.last_level));
    }
#endif
    gl_Position = matrix * vec4(instance.pose.xy + vec2(quad.x, quad.y) + v_at.xy, instance.pose.z, 1.0);
}
#endif

void main() {
#if defined(ART) && defined(QUADS)
    if (vertex_kind() == INTERFACE_QUAD) {
        place_quad();
    } else {
        place_art();
        v_sampling.z = -ENDLESS;
    }
#elif defined(ART)
    place_art();
#else
    place_quad();
#endif
#ifdef LIT
    place_in_light((0.5 + 0.5 * gl_Position.xy) * viewport.zw);
#endif
#ifdef TRIMMED
    vec4 inside = (0.5 + 0.5 * gl_Position.xyxy) * viewport.zwzw - fetch_clip(vertex_record()).rect;
    inside = vertex_kind() == INTERFACE_QUAD ? vec4(1.0) : inside * vec4(1.0, 1.0, -1.0, -1.0);
    gl_ClipDistance[0] = inside.x;
    gl_ClipDistance[1] = inside.y;
    gl_ClipDistance[2] = inside.z;
    gl_ClipDistance[3] = inside.w;
#endif
#ifdef BAKE
    gl_Position.xyz = vec3(((0.5 + 0.5 * gl_Position.xy) * viewport.zw + to_cell) / atlas_size * 2.0 - 1.0, 0.0);
    gl_Position.y *= flip;  // the atlas is never turned over, whatever the view
#else
    // A level edge through pixel centres falls the other way in a flipped target, so it is lowered a little.
    const float SUBPIXEL = 1.0 / 256.0;
    bool is_tie = abs(fract((0.5 + 0.5 * gl_Position.y) * viewport.w) - 0.5) < 0.5 * SUBPIXEL;
    if (flip < 0.0 && is_tie) gl_Position.y -= 2.0 * SUBPIXEL / viewport.w;
#endif
    if (v_tint.a == 0.0) gl_Position = NOWHERE;
}

#else
uniform float pixel;
uniform vec4 viewport;
uniform sampler2D lit_scene;
uniform float scene_is_flipped;
layout(location = 0, index = 0) out vec4 color;
#ifdef ERASE
layout(location = 0, index = 1) out vec4 coverage;
#endif

float covered(float inside) { return clamp(0.5 + inside / pixel, 0.0, 1.0); }

#ifdef PIXELATED
vec4 art_at(vec2 texel) { return texelFetch(art_atlas, ivec2(texel) + ivec2(v_origin), 0); }
#else
vec4 art_at(vec2 uv) { return textureLod(art_atlas, uv, v_sampling.x); }
#endif

#ifdef BLUR
float glyph_at(vec2 uv) {
    vec2 sum = vec2(0.0), stride = 0.6 * SHADOW_SIGMA / vec2(textureSize(glyph_atlas, 0));
    for (int y = -4; y <= 4; y++) {
        for (int x = -4; x <= 4; x++) {
            vec2 at = clamp(uv + vec2(x, y) * stride, v_limits.xy, v_limits.zw);
            sum += exp(-0.18 * float(x * x + y * y)) * vec2(textureLod(glyph_atlas, at, 0.0).r, 1.0);
        }
    }
    return sum.x / sum.y;
}
#else
float glyph_at(vec2 uv) { return textureLod(glyph_atlas, uv, 0.0).r; }
#endif

#ifdef SHAPES
// Premultiplied. Ring and art are one layer, so a translucent token does not show its ring through its art.
// `unlit` is the part of it that light leaves alone: interface, and the ring, which tells friend from foe.
vec4 layers(vec2 uv, out vec4 unlit) {
    vec2 corner = abs(v_at.xy) - v_shape.xy + v_shape.z;
    float inside = v_shape.z - length(max(corner, 0.0)) - min(max(corner.x, corner.y), 0.0);
    float core = covered(inside - v_shape.w);
    vec4 edge = v_edge * (covered(inside) - core), fill = v_fill;
#ifdef RINGS
    float across = clamp(2.0 * inside / max(v_shape.w, 1e-9) - 1.0, -1.0, 1.0);
    edge.rgb *= 1.0 - 0.6 * v_sampling.w * across * across * across * across;  // a ring is rounded, not flat
#endif
#ifdef QUADS
    fill = mix(v_back, fill, covered(v_art.z - v_at.x));
#endif
    vec4 shaded = fill * core + edge;
    // A GPU skips the read that a quad does not need. Software GL does not, so there it reads one texel.
    float has_art = step(0.0, v_art.x);
#if defined(TEXTURES) && !defined(RINGS_ALONE)
    if (has_art > 0.0) {
        vec4 art = art_at(uv * has_art) * v_ink;
        vec2 room = v_art.xy - abs(v_at.xy);
        float shown = art.a * covered(min(room.x, room.y)) * (1.0 - v_art.w * edge.a);
        shaded = mix(shaded, vec4(art.rgb, 1.0), shown);
        edge *= 1.0 - shown;
    }
#endif
#ifdef QUADS
    if (v_sampling.z >= 0.0) {
        float depth = (glyph_at(uv * (1.0 - has_art)) - 0.5) * 2.0 * SPREAD;
        vec2 inked = clamp(0.5 + vec2(depth, depth + v_sampling.z) / v_sampling.y, 0.0, 1.0) * v_ink.a;
        shaded = shaded * (1.0 - inked.y) + vec4(v_ink.rgb * min(inked.x, inked.y), inked.y);
    }
#endif
    unlit = mix(shaded, edge, v_sampling.w);
    return shaded;
}
#endif

void main() {
    vec2 uv = clamp(v_at.zw, v_limits.xy, v_limits.zw);
    vec4 unlit = vec4(0.0);
#ifdef SHAPES
    vec4 shaded = layers(uv, unlit);
    unlit *= vec4(v_tint.rgb, 1.0) / max(shaded.a, 1e-6);  // as a share of the pixel's colour
    color = vec4(shaded.rgb / max(shaded.a, 1e-6), shaded.a) * v_tint;
#else
    color = art_at(uv) * v_tint;
#endif
#if defined(LIT) && defined(SHAPES)
    float lit_share = 1.0 - unlit.a;
    color.rgb = unlit.rgb + lit((color.rgb - unlit.rgb) / max(lit_share, 1e-4)) * lit_share;
#elif defined(LIT)
    color.rgb = lit(color.rgb);
#endif
#ifdef ERASE
    coverage = color.aaaa;
#ifdef NO_SCENE
    vec4 scene = vec4(0.0);
#else
    vec2 in_view = gl_FragCoord.xy - viewport.xy;
    vec4 scene = texelFetch(lit_scene, ivec2(in_view.x, abs(scene_is_flipped * viewport.w - in_view.y)), 0);
#endif
    color = (unlit + scene * (1.0 - unlit.a)) * color.a;
#elif !defined(SOLID)
    if (color.a == 0.0) discard;  // as arcade does: it matters to depth, and with blending off
#endif
}
#endif
