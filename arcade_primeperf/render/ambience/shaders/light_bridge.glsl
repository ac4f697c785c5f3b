// A deck of hexagons between two rails, with currents running through it.
// `at` is from the middle in half widths, with x towards the end.
#include "field.glsl"

uniform vec4 tint;
uniform float half_length;

// Below 0 on the deck.
float beyond_deck(vec2 at) {
    vec2 past = abs(at) - vec2(half_length, 1.0) + 0.25;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - 0.25;
}

// Two currents, each a thread where it crosses a half; the glow of deck and aura; how lit the hexagons are.
vec4 field(vec2 at) {
    float sway = noise(at, vec2(2.0, 1.0), vec2(-0.1, 0.05));
    vec2 along = vec2(0.16 * at.x, 0.7 * at.y + 0.3 * sway);
    float first = noise(along, vec2(6.0, 0.0), vec2(-0.2, 0.02));
    float second = noise(along, vec2(5.0, 0.0), vec2(-0.3, -0.03));
    float mist = noise(at * vec2(0.5, 1.0), vec2(9.0, 0.0), vec2(-0.55, 0.0));
    float beyond = beyond_deck(at), aura = saturate(1.0 - beyond / BRIDGE_GLOW);
    float glow = beyond > 0.0 ? aura * aura * aura : 0.4 + 0.6 * exp(4.5 * beyond);
    float pulse = pow(saturate(0.5 + 0.5 * wave(0.35, 0.1 * abs(at.y) - 0.11 * at.x)), 6.0);
    float lit = 0.3 + 1.1 * noise(at, vec2(5.0, 4.0), vec2(-0.12, 0.1)) + 0.55 * pulse;
    return vec4(0.5 + 1.6 * vec2(first, second), glow * (0.68 + 0.7 * mist + 0.15 * pulse), lit);
}

#define HAS_FINISH
vec4 finish(vec4 smooth_part, vec2 at) {
    const vec2 PERIOD = vec2(1.0, 1.7320508);
    float beyond = beyond_deck(at), deck = saturate(0.5 - beyond / grain);
    vec2 cell = abs(fract(at * 2.0 / PERIOD) - 0.5) * PERIOD;
    float slanted = 0.5 * dot(cell, PERIOD);
    float to_seam = 0.5 - (slanted < 0.5 ? max(cell.x, slanted) : max(0.5 - cell.x, 1.0 - slanted));
    vec2 widths = vec2(0.05, 0.045), drawn = max(widths, vec2(2.6, 1.5) * grain);
    vec2 lines = max(1.0 - vec2(to_seam, abs(beyond)) / drawn, 0.0) * widths / drawn;
    vec2 threads = max(1.0 - abs(smooth_part.xy - 0.5) * 9.0, 0.0);
    float inside = smooth_part.w * (0.8 * lines.x + 0.35 - 0.6 * to_seam) + 0.26 * dot(threads, threads);
    float light = smooth_part.z + deck * inside + 1.2 * lines.y;
    vec3 color = min(tint.rgb * light + 0.6 * max(light - 0.65, 0.0), 1.0);
    return vec4(color, 0.4 * deck + 0.45 * smooth_part.z) * tint.a;
}

#include "procedural.glsl"
