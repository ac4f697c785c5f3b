// Draws lights into one layer: BACKGROUND, ILLUMINATION, COLORATION or DARKNESS. SIGHT draws eyes in the
// same way, with darkvision for their bright radius, and for their level the radius of their own body.
//
// A light is the wedges of its visibility polygon, so no pixel behind a wall is shaded. With PATTERN, an
// animation's source follows this file.
#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif
#ifdef COARSE
#define EDGES 6  // also the walls nearest to the light, which may lie behind it
#else
#define EDGES 4
#endif
VARYING vec4 v_at;           // from the light: in pixels, and in reaches, turned so that +y is ahead
VARYING float v_to_wall;     // pixels
flat VARYING vec4 v_near[EDGES];  // the shadow's edges beside this wedge, in pixels: start, then run
flat VARYING vec4 v_color;   // alpha is brightness
flat VARYING vec4 v_radii;   // in reaches: where bright starts and ends fading, and where dim does
flat VARYING vec4 v_motion;  // time, intensity, seed, colour strength
flat VARYING vec4 v_more;    // the level that the game sets; a texel, in reaches; half the cone; luminosity
#ifdef BACKGROUND
flat VARYING vec3 v_adjust;  // contrast, saturation, shadows
VARYING vec2 v_world;
#endif

uniform vec2 edge_ramp;  // pixels inside a shadow's edge: where light starts, and where it is whole
const float TAU = 6.28318531;

// Rates are rounded to fit the period, so nothing jumps when the time wraps.
float turns_at(float time, float per_second) { return fract(time * round(per_second * TIME_PERIOD) / TIME_PERIOD); }

#ifdef VERTEX
#include "../gl/vertex.glsl"
uniform vec4 tint;
uniform float elapsed;
uniform float screen_pixel;  // world units; `pixel` is the layer's own, which may be larger

// From 0 to 1, never twice the same for long.
float flutter(float time, float seed) {
    vec4 turns = vec4(turns_at(time, 1.13), turns_at(time, 2.71), turns_at(time, 4.37), turns_at(time, 7.09));
    return 0.5 + 0.5 * dot(sin(TAU * (turns + seed * vec4(1.0, 4.0, 9.0, 14.0))), vec4(0.36, 0.3, 0.2, 0.14));
}

void main() {
    int wedge = vertex_record(), corner = vertex_corner();
    Emitter emitter = fetch_emitter(fetch_wedge(wedge).emitter);

    // Corners: the light; the point shared with the last wedge; the far edge; that shared with the next.
    vec4 far = wedge_edges(wedge, 0), shared_points = wedge_edges(wedge, 1);
    vec2 at = corner == 0 ? vec2(0.0) : corner == 1 ? shared_points.xy
            : corner == 2 ? far.xy : corner == 3 ? far.zw : shared_points.zw;
    float angle = radians(emitter.heading);
    v_at = vec4(at / screen_pixel, mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * at / emitter.reach);
    vec2 run = far.zw - far.xy;
    // A wedge too thin to give its wall's direction takes the wall as square on.
    vec2 inward = dot(run, run) > 1e-8 * dot(far.xy, far.xy) ? vec2(-run.y, run.x) : -far.xy;
    v_to_wall = dot(inward, at - far.xy) / (max(length(inward), 1e-18) * screen_pixel);
    for (int i = 0; i < EDGES; i++) {
        vec4 edge = wedge_edges(wedge, 2 + i) / screen_pixel;
        v_near[i] = vec4(edge.xy, edge.zw - edge.xy);
    }

    float time = emitter.phase + emitter.rate * elapsed;
    float ebb = emitter.flicker * 0.5 * flutter(time, emitter.seed) + emitter.pulse * (0.4 - 0.4 * cos(TAU * turns_at(time, 0.4)));
    ebb *= emitter.intensity;
    float softness = emitter.softness, size = 1.0 - 0.45 * ebb;
    float bright = emitter.bright / emitter.reach * (1.0 - 0.8 * ebb), least = edge_ramp.y * screen_pixel / emitter.reach;
    v_radii = vec4(bright * (1.0 - softness) - least, bright * (1.0 + softness), size * (1.0 - softness) - max(least, 1e-6), size);
    v_color = emitter.color * tint * vec4(1.0, 1.0, 1.0, 1.0 - 0.55 * ebb);
    v_motion = vec4(time, emitter.intensity, emitter.seed, emitter.color_strength);
#ifdef COLORATION
    v_motion.w *= emitter.glow;
#endif
    v_more = vec4(emitter.level, pixel / emitter.reach, radians(0.5 * emitter.cone), emitter.luminosity);
#ifdef BACKGROUND
    v_adjust = vec3(emitter.contrast, emitter.saturation, emitter.shadows);
    v_world = vec2(emitter.x, emitter.y) + at;
#endif
    gl_Position = matrix * vec4(vec2(emitter.x, emitter.y) + at, 0.0, 1.0);
}

#else
#include "../gl/fractal.glsl"
#ifdef SEEN_BY_SIGHT
#include "seen.glsl"
#endif
uniform sampler2D scene;
uniform float scene_is_flipped;
uniform float opaque;  // 1 if darkness must hide all the ground that the rules hide, whatever its pattern
uniform vec4 viewport;
out vec4 layer;

const float DIM = 0.5;

// What an animation can read and call.
#define TIME v_motion.x
#define INTENSITY v_motion.y
#define SEED v_motion.z
#define LEVEL v_more.x
#define TEXEL v_more.y
float turns(float per_second) { return turns_at(TIME, per_second); }
float wave(float at) { return 0.5 + 0.5 * cos(TAU * at); }
vec2 drift(vec2 per_second) {
    return NOISE_PERIOD * (vec2(turns(per_second.x / NOISE_PERIOD), turns(per_second.y / NOISE_PERIOD)) + SEED);
}
vec2 spin(vec2 at, float turn) { return mat2(cos(TAU * turn), -sin(TAU * turn), sin(TAU * turn), cos(TAU * turn)) * at; }
float bearing(vec2 at) { return atan(at.x, at.y + 1e-12) / TAU; }
vec3 hue(float turn) { return smoothstep(0.0, 1.0, clamp(abs(fract(turn + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0)); }
float shine(vec2 at);
vec3 glow(vec2 at, vec3 color);
vec4 gloom(vec2 at, vec3 color);

float squared_distance(vec4 edge) {
    vec2 from_start = v_at.xy - edge.xy;
    vec2 away = from_start - edge.zw * clamp(dot(from_start, edge.zw) / max(dot(edge.zw, edge.zw), 1e-12), 0.0, 1.0);
    return dot(away, away);
}

// Light fades out just inside a shadow's edge. That smooths the edge, and leaves nothing lit next to a
// wall for a shrunken layer to smear through it.
float unshadowed() {
    float nearest = min(min(squared_distance(v_near[0]), squared_distance(v_near[1])),
                        min(squared_distance(v_near[2]), squared_distance(v_near[3])));
#ifdef COARSE
    nearest = min(nearest, min(squared_distance(v_near[4]), squared_distance(v_near[5])));
#endif
    return smoothstep(edge_ramp.x, edge_ramp.y, min(v_to_wall, sqrt(nearest)));
}

float in_cone() {
#ifdef CONE
    // Pixels inside the cone's side. A light's side softens with distance, as a real one's does.
    float away = length(v_at.xy), inside = away * (v_more.z - abs(bearing(v_at.zw)) * TAU);
#ifdef SIGHT
    return smoothstep(0.0, edge_ramp.y, inside);
#else
    return smoothstep(0.0, edge_ramp.y + away * min(0.25 * (1.0 - v_radii.z), 0.7 * v_more.z), inside);
#endif
#else
    return 1.0;
#endif
}

void main() {
    vec2 at = v_at.zw;
    float radius = length(at);
    float clear = unshadowed(), open = clear * in_cone();
    float in_reach = (1.0 - smoothstep(v_radii.z, v_radii.w, radius)) * open * v_color.a;
    float reached = open * (1.0 - smoothstep(0.8, 1.0, radius));  // enough to see by, however it flickers
    float level = in_reach * mix(1.0, DIM, smoothstep(v_radii.x, v_radii.y, radius));
    float strength = v_motion.w;

#if defined(SIGHT)
    float body = clear * (1.0 - smoothstep(0.85 * LEVEL - 1e-12, LEVEL, radius));  // the edges must differ
    layer = vec4(in_reach, in_reach * (1.0 - smoothstep(0.85 * v_radii.x, v_radii.y, radius)), body, 0.0);
#elif defined(ILLUMINATION)
#ifdef PATTERN
    level *= clamp(shine(at), 0.0, 1.0);
#endif
    layer = vec4(mix(vec3(1.0), v_color.rgb, strength) * level * min(0.5 + v_more.w, 1.0), reached);
#elif defined(COLORATION)
#ifdef PATTERN
    vec3 color = max(glow(at, v_color.rgb), 0.0);
#else
    // The grey in a colour would only be haze.
    vec3 color = v_color.rgb - min(min(v_color.r, v_color.g), v_color.b);
#endif
    layer = vec4((color * strength + 1.2 * max(v_more.w - 0.5, 0.0)) * level, 1.0);
#elif defined(BACKGROUND)
    vec2 in_view = (gl_FragCoord.xy - viewport.xy) / viewport.zw;
    vec3 map = textureLod(scene, vec2(in_view.x, abs(scene_is_flipped - in_view.y)), 0.0).rgb;
    float luma = dot(map, vec3(0.2126, 0.7152, 0.0722));
    map = mix(vec3(luma), map, 1.0 + v_adjust.y);
    map = (map - 0.5) * (1.0 + v_adjust.x) + 0.5;
    map *= mix(1.0, smoothstep(0.1, 0.6, luma), v_adjust.z);
    layer = vec4(clamp(map, 0.0, 1.0), 1.0) * in_reach;
#ifdef SEEN_BY_SIGHT
    layer *= seen(v_world);  // or the light's shape would show on remembered ground
#endif
#else
#ifdef PATTERN
    vec4 murk = clamp(gloom(at, v_color.rgb), 0.0, 1.0);
#else
    vec4 murk = vec4(0.16 * (v_color.rgb - min(min(v_color.r, v_color.g), v_color.b)), 1.0);
#endif
    layer = vec4(murk.rgb * strength, 1.0) * murk.a * mix(level, in_reach, 0.7);
    layer.a = max(layer.a, opaque * open * (1.0 - smoothstep(1.0 - max(TEXEL, 1e-6), 1.0, radius)));
#endif
}
#endif
