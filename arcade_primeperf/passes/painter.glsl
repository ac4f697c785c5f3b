// Paints art, rings and interface parts, in any order within one call.
//
// Software GL runs both sides of every branch, so what a call does not need is compiled out:
//   ART     the owners' own art       RINGS   that art may sit in a ring
//   PARTS   interface parts           ICON_ART  parts may show a picture
//   ERASE   art repaints the lit scene instead of showing itself
//   LIT     art lights itself from the light map, which spares a pass over the scene and all erasing
//   PIECE   the texture holds one piece of an image that is too large for the GPU
//   BLUR    a part's glyph is blurred as it is drawn
//   BOXED   upright art is drawn once for each box, and cut to it
#include "lit.glsl"
#if defined(RINGS) || defined(PARTS)
#define SHAPES
#endif
#if defined(ART) || defined(ICON_ART)
#define PICTURES
#endif

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif
VARYING vec4 v_at;            // from the part's centre in world units; in its atlas
flat VARYING vec4 v_limits;   // of the atlas coordinates
flat VARYING vec4 v_tint;
flat VARYING vec4 v_sampling;  // mip level; distance field's texels per pixel; its outline; 1 for art
#ifdef SHAPES
flat VARYING vec4 v_shape;    // half size, corner radius, border
flat VARYING vec4 v_picture;  // half size; where the fill ends; 1 if the border lies over the picture
flat VARYING vec4 v_fill;
flat VARYING vec4 v_edge;
flat VARYING vec4 v_ink;
#endif
#ifdef PARTS
flat VARYING vec4 v_back;
#endif

uniform sampler2D art_atlas;
uniform sampler2D glyph_atlas;
const float SPREAD = 8.0;  // as in distance.py

#ifdef VERTEX
#include "records.glsl"
#ifdef BOXED
#include "boxes.glsl"
#endif
uniform usampler2D owners;
uniform usampler2D parts;
uniform usampler2D pictures;
uniform vec4 tint;
uniform float smoothing;  // 0 for pixelated art
uniform float pulse;
uniform vec4 piece;  // texels of the image
uniform vec2 piece_origin;

const int ART_AS_HULL = 2;
const float ENDLESS = 1e30;

uvec4 picture_record(uint row, int texel) { return record(pictures, 19, int(row), texel); }

vec4 premultiplied(uint color) {
    vec4 straight = unpack(color);
    return vec4(straight.rgb * straight.a, straight.a);
}

// The mip level for a picture whose sides are `across` and `up` pixels long. Two levels are mixed only
// round the change from one to the next: that is sharper than trilinear, and half the work.
float mip_level(mat2 to_texels, float across, float up) {
    float exact = log2(max(length(to_texels[0]) / across, length(to_texels[1]) / up));
    return max(floor(exact) + clamp((fract(exact) - 0.45) / 0.12, 0.0, 1.0), 0.0);
}

// `at` runs from -0.5 to 0.5 across the picture.
void show_picture(uint row, mat2 to_texels, vec2 at, float level) {
    vec4 region = floats(picture_record(row, 0));
#ifdef PIECE
    region.xy -= piece_origin;
#endif
    vec2 atlas = vec2(textureSize(art_atlas, 0));
    vec2 texel = to_texels * at + vec2(-at.x, at.y) * smoothing + region.zw * 0.5;
    vec2 inset = vec2(0.5 * exp2(ceil(level) * smoothing));
    v_at.zw = (region.xy + texel) / atlas;
    v_limits = (region.xyxy + vec4(inset, max(region.zw - inset, inset))) / atlas.xyxy;
    v_sampling.x = level;
}

#ifdef ART
void place_art() {
    int owner = vertex_row(), corner = vertex_corner();
    vec4 pose = floats(record(owners, 3, owner, 0));
    uvec4 look = record(owners, 3, owner, 1);
    vec2 size = uintBitsToFloat(look.xy);
    float angle = radians(pose.w);
    mat2 turn = mat2(cos(angle), -sin(angle), sin(angle), cos(angle));

    mat2 to_pixels = mat2(matrix) * turn;
    vec2 half_view = viewport.zw * 0.5 / (matrix * vec4(pose.xyz, 1.0)).w;
    vec2 across = to_pixels[0] * half_view, up = to_pixels[1] * half_view;
    vec4 to_texels = floats(picture_record(look.w, 1));
    vec4 levels = floats(picture_record(look.w, 2));
    vec2 sides = max(abs(size) * vec2(length(across), length(up)), 1e-6);
    float level = mip_level(mat2(to_texels), sides.x, sides.y);

    vec2 at = quad_corner(corner) * 0.5;
    v_tint = unpack(look.z) * tint;
    v_sampling = vec4(0.0, 1.0, 0.0, 1.0);
#ifdef SHAPES
    v_shape = vec4(0.0);
    v_picture = vec4(ENDLESS, ENDLESS, ENDLESS, 0.0);
    v_fill = v_edge = vec4(0.0);
    v_ink = vec4(v_tint.rgb, 1.0);
    v_tint.rgb = vec3(1.0);
#endif
#ifdef PARTS
    v_back = vec4(0.0);
#endif
#ifdef RINGS
    uvec4 ring = record(owners, 3, owner, 2);
    float radius = uintBitsToFloat(ring.x);
    if (radius > 0.0) {
        size = mix(size, vec2(1e-6), lessThan(abs(size), vec2(1e-6)));
        at *= (max(abs(size), 2.0 * radius) + 2.0 * fringe * pixel) / abs(size);
        v_shape = vec4(radius, radius, radius, radius * 0.11);
        v_picture = vec4(abs(size) * 0.5, ENDLESS, float(ring.w & 1u));
        v_edge = premultiplied(ring.y);
        v_edge.rgb = mix(v_edge.rgb, v_edge.aaa, pulse * float(ring.w >> 1)) * tint.rgb;
        v_fill = premultiplied(ring.z) * vec4(tint.rgb, 1.0);
    }
#endif

    // Where turned art is cut by its image's edge, only the quad itself covers exactly the quad's pixels.
    float hull = max(ceil(level), levels.y);
    bool upright = abs(across.x * across.y) < 1e-6 * dot(across, across);
    vec4 pair = floats(picture_record(look.w, 3 + int(min(hull - levels.y, 3.0)) * 4 + (corner >> 1)));
    if (vertex_kind() == ART_AS_HULL && hull <= levels.z && (upright || hull < levels.w)) {
        at = (corner & 1) == 0 ? pair.xy : pair.zw;
    }

#ifdef PIECE
    vec2 half_image = 0.5 * floats(picture_record(look.w, 0)).zw;
    vec2 texel = clamp(mat2(to_texels) * at + half_image, piece.xy, piece.zw);
    at = inverse(mat2(to_texels)) * (texel - half_image);
#endif
#ifdef BOXED
    vec2 corner_at = (matrix * vec4(turn * (at * size) + pose.xy, pose.z, 1.0)).xy;
    vec4 box = boxes[gl_InstanceID];
    vec2 cut = clamp(corner_at, to_clip(box.xy), to_clip(box.zw));
    at = inverse(to_pixels) * (cut - (matrix * vec4(pose.xyz, 1.0)).xy) / size;
#endif
    v_at.xy = at * size;
    show_picture(look.w, mat2(to_texels), at, min(level, levels.x));
    gl_Position = matrix * vec4(turn * v_at.xy + pose.xy, pose.z, 1.0);
#ifdef BOXED
    gl_Position.xy = cut;
#endif
}
#endif

#ifdef PARTS
void place_part() {
    vec4 box = floats(OWN_RECORD(parts, 4, 0));
    uvec4 shape = OWN_RECORD(parts, 4, 1), colors = OWN_RECORD(parts, 4, 2), content = OWN_RECORD(parts, 4, 3);
    vec3 centre = floats(record(owners, 3, int(shape.w), 0)).xyz;
    vec2 measures = uintBitsToFloat(content.zw);

    v_at.xy = quad_corner(vertex_corner()) * (box.zw + fringe * pixel);
    v_tint = vec4(1.0, 1.0, 1.0, unpack(record(owners, 3, int(shape.w), 1).z).a) * tint;
    v_shape = vec4(box.zw, uintBitsToFloat(shape.xy));
    v_picture = vec4(-ENDLESS, -ENDLESS, uintBitsToFloat(shape.z), 0.0);
    v_fill = premultiplied(colors.x);
    v_back = premultiplied(colors.y);
    v_edge = premultiplied(colors.z);
    v_ink = unpack(colors.w);

    vec2 atlas = vec2(textureSize(glyph_atlas, 0));
    vec2 place = vec2(content.x & 0xFFFFu, content.x >> 16), size = vec2(content.y & 0xFFFFu, content.y >> 16);
    float scale = max(measures.x, 1e-9);
    v_at.zw = (place + size * 0.5 + v_at.xy * vec2(1.0, -1.0) / scale) / atlas;
    v_limits = vec4(place + 0.5, place + max(size - 0.5, 0.5)) / atlas.xyxy;
    // The edge's ramp must end before the field does, or tiny text would sit in a grey box.
    v_sampling = vec4(0.0, min(pixel / scale, 2.0 * (SPREAD - measures.y)), measures.y, 0.0);
    if (measures.y < 0.0) v_sampling.yz = vec2(2.0 * SPREAD, 0.0);  // not a distance field but coverage
    if (content.y == 0u) v_sampling.yz = vec2(1.0, -ENDLESS);
#ifdef ICON_ART
    if (content.y == 0u && measures.x > 0.0) {
        mat2 to_texels = mat2(floats(picture_record(content.x, 1)));
        float level = mip_level(to_texels, 2.0 * measures.x / pixel, 2.0 * measures.y / pixel);
        level = min(level, uintBitsToFloat(picture_record(content.x, 2).x));
        show_picture(content.x, to_texels, 0.5 * v_at.xy / measures, level);
        v_picture.xy = measures;
    }
#endif
    gl_Position = matrix * vec4(centre.xy + box.xy + v_at.xy, centre.z, 1.0);
}
#endif

void main() {
#if defined(ART) && defined(PARTS)
    if (vertex_kind() == 0) {
        place_part();
    } else {
        place_art();
        v_sampling.z = -ENDLESS;
    }
#elif defined(ART)
    place_art();
#else
    place_part();
#endif
#ifdef LIT
    place_in_light((0.5 + 0.5 * gl_Position.xy) * viewport.zw);
#endif
    if (v_tint.a == 0.0) gl_Position = NOWHERE;
}

#else
uniform float pixel;
uniform vec4 viewport;
uniform sampler2D lit_scene;
uniform vec2 scene_rows;
layout(location = 0, index = 0) out vec4 color;
#ifdef ERASE
layout(location = 0, index = 1) out vec4 coverage;
#endif

float covered(float inside) { return clamp(0.5 + inside / pixel, 0.0, 1.0); }

#ifdef BLUR
const float SIGMA = 3.5;  // texels, as in pin.py

float glyph_at(vec2 uv) {
    vec2 sum = vec2(0.0), stride = 0.6 * SIGMA / vec2(textureSize(glyph_atlas, 0));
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
vec4 layers(vec2 uv) {
    vec2 corner = abs(v_at.xy) - v_shape.xy + v_shape.z;
    float inside = v_shape.z - length(max(corner, 0.0)) - min(max(corner.x, corner.y), 0.0);
    float core = covered(inside - v_shape.w);
    vec4 edge = v_edge * (covered(inside) - core), fill = v_fill;
#ifdef RINGS
    float across = clamp(2.0 * inside / max(v_shape.w, 1e-9) - 1.0, -1.0, 1.0);
    edge.rgb *= 1.0 - 0.6 * v_sampling.w * across * across * across * across;  // a ring is rounded, not flat
#endif
#ifdef PARTS
    fill = mix(v_back, fill, covered(v_picture.z - v_at.x));
#endif
    vec4 painted = fill * core + edge;
    // A GPU skips the read that a quad does not need. Software GL does not, so that one is kept in cache.
    float has_picture = step(0.0, v_picture.x);
#ifdef PICTURES
    if (has_picture > 0.0) {
        vec4 art = textureLod(art_atlas, uv * has_picture, v_sampling.x) * v_ink;
        vec2 room = v_picture.xy - abs(v_at.xy);
        float shown = art.a * covered(min(room.x, room.y)) * (1.0 - v_picture.w * edge.a);
        painted = mix(painted, vec4(art.rgb, 1.0), shown);
    }
#endif
#ifdef PARTS
    if (v_sampling.z >= 0.0) {
        float depth = (glyph_at(uv * (1.0 - has_picture)) - 0.5) * 2.0 * SPREAD;
        vec2 inked = clamp(0.5 + vec2(depth, depth + v_sampling.z) / v_sampling.y, 0.0, 1.0) * v_ink.a;
        painted = painted * (1.0 - inked.y) + vec4(v_ink.rgb * min(inked.x, inked.y), inked.y);
    }
#endif
    return painted;
}
#endif

void main() {
    vec2 uv = clamp(v_at.zw, v_limits.xy, v_limits.zw);
#ifdef SHAPES
    vec4 painted = layers(uv);
    color = vec4(painted.rgb / max(painted.a, 1e-6), painted.a) * v_tint;
#else
    color = textureLod(art_atlas, uv, v_sampling.x) * v_tint;
#endif
#ifdef LIT
    vec3 keep, add;
    read_light(keep, add);
#ifdef PARTS
    color.rgb = mix(color.rgb, min(color.rgb * keep + add, 1.0), v_sampling.w);
#else
    color.rgb = color.rgb * keep + add;
#endif
#endif
#ifdef ERASE
    coverage = color.aaaa;
    vec2 in_view = gl_FragCoord.xy - viewport.xy;
    vec4 scene = texelFetch(lit_scene, ivec2(in_view.x, scene_rows.x + scene_rows.y * in_view.y), 0);
    color = mix(vec4(color.rgb, 1.0), scene, v_sampling.w) * color.a;
#elif !defined(SOLID)
    if (color.a == 0.0) discard;  // as arcade does: it matters to depth, and with blending off
#endif
}
#endif
