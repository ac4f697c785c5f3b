// A streak: bright at the drop, and fading up its trail.
#include "particle.glsl"

Particle particle(uint seed, float depth, float grain) {
    vec4 place = dice(seed), look = dice(seed);
    float half_length = 0.8 + 0.9 * look.x, half_width = 0.06 + 0.02 * look.y;
    float drawn_width = max(half_width, 0.85 * FINEST * grain);
    vec2 at = (place.xy * 2.0 - 1.0) * vec2(0.36, 2.5 - half_length);
    // Seen from above, a drop is in view only for a moment.
    float passing = smoothstep(-0.9, 0.2, wave(1.2 + look.z, look.w));
    float strength = passing * (0.55 + 0.45 * place.z) * (1.0 - 0.1 * depth) * sqrt(half_width / drawn_width);
    return Particle(at, vec2(drawn_width, half_length), solid(tint) * strength, vec4(0.0));
}

vec4 shade(vec2 at, vec4 ink, vec4 shape) { return ink * dome(at) * saturate(0.65 - 0.6 * at.y); }

#include "particles.glsl"
