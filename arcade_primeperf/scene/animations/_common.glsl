// In front of every animation. Nothing here reads the time, so an animation's own text tells whether it moves.

// How strongly a pattern shows: a little at intensity 0, mostly at 5, wholly at 10.
#define CONTRAST (1.0 - 0.8 * (1.0 - INTENSITY) * (1.0 - INTENSITY))

// The finest detail to draw, in reaches: a texel, but never less than one of the default 40% layer. Detail
// that only a full-size layer had would make `light_scale` change the picture.
uniform float pixel, screen_pixel;  // in world units: a texel of the layer, and a pixel of the screen
#define GRAIN (TEXEL * max(2.5 * screen_pixel / pixel, 1.0))

// 1 on a line, fading to 0 at `width` from it. One too thin for the layer is drawn wider and fainter.
float stroke(float away, float width) {
    float squared = width * width, widened = squared + 4.0 * GRAIN * GRAIN;
    float bell = max(1.0 - away * away / widened, 0.0);
    return bell * bell * sqrt(squared / widened);
}

// The same for a round spot.
float spot(vec2 away, float radius) {
    float squared = radius * radius, widened = squared + 4.0 * GRAIN * GRAIN;
    float bell = max(1.0 - dot(away, away) / widened, 0.0);
    return bell * bell * squared / widened;
}

// 1 for a pattern that repeats every `period` reaches and that the layer can show; 0 for a finer one.
float resolved(float period) { return smoothstep(2.0 * GRAIN, 4.0 * GRAIN, period); }

// Rises from 0 to 1 over the first `rise` of each turn, and sinks over the rest.
float surge(float turn, float rise) {
    float within = fract(turn), sinking = min((1.0 - within) / (1.0 - rise), 1.0);
    return smoothstep(0.0, rise, within) * sinking * sinking;
}

// Three numbers from 0 to 1 for each whole-numbered cell, different for each light.
vec3 dice(vec2 cell) {
    uvec2 whole = uvec2(ivec2(cell) + 4096);
    uint hash = (whole.x + 8191u * whole.y + uint(SEED * 65536.0)) * 0x9E3779B1u;
    hash = (hash ^ (hash >> 15)) * 0x85EBCA6Bu;
    return vec3(ivec3(uvec3(hash >> 8, hash >> 16, hash >> 24) & 255u)) / 255.0;
}

// Scattered points, `count` to a reach, each of which flares once a turn.
float motes(vec2 at, float count, float turn) {
    vec2 cell = floor(at * count);
    vec3 luck = dice(cell);
    vec2 away = at - (cell + 0.3 + 0.4 * luck.xy) / count;
    float flare = surge(turn + luck.z, 0.3);
    return (spot(away, 0.11 / count) + 0.1 * spot(away, 0.24 / count)) * flare * resolved(0.5 / count);
}

// The colour, deeper where `heat` is low and burning out to white above 1.
vec3 burn(vec3 color, float heat) { return heat * mix(color * color, color, min(heat, 1.0)) + 0.45 * max(heat - 1.0, 0.0); }

// A hue of the rainbow, even in brightness, mixed into the light's own colour by the intensity.
vec3 spectrum(vec3 color, float turn) { return mix(0.5 * color, 0.1 + 1.5 * hue(turn), CONTRAST); }

// A dome stops short of the reach, where the light has faded too far to show a rim.
const float DOME = 0.76;

// The dome from above: xy is the place on its skin, which crowds towards the rim, and z its height, 0 to 1.
vec3 on_dome(vec2 at) {
    float height = sqrt(max(1.0 - dot(at, at) / (DOME * DOME), 0.0) + 0.02);
    return vec3(at * 2.0 / (1.0 + height), height);
}
float under_dome(float radius) { return 1.0 - smoothstep(DOME - 0.04 - GRAIN, DOME + GRAIN, radius); }
