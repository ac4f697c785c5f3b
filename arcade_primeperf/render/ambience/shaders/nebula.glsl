// Two glowing gases, hot where they meet, behind lanes of dark dust.
#include "field.glsl"

uniform vec3 palette[3];
uniform float nebula;

vec4 field(vec2 at) {
    vec2 bend = vec2(noise(at, vec2(7.0, 3.0), vec2(0.008, 0.0)), noise(at, vec2(-3.0, 7.0), vec2(0.0, 0.008)));
    float fine = noise(at + 0.25 * bend, vec2(27.0, 14.0), vec2(-0.016, 0.008));
    float grit = noise(at + 0.12 * bend, vec2(-41.0, 58.0), vec2(0.008, 0.016));
    fine += 0.45 * grit;
    float cool = max(noise(at + 0.45 * bend, vec2(4.0, 1.0), vec2(0.0)) + 0.17 * fine + 0.17, 0.0);
    float warm = max(noise(at - 0.5 * bend.yx, vec2(-2.0, 5.0), vec2(0.0)) + 0.2 * fine + 0.1, 0.0);
    float lanes = noise(at + 0.3 * bend, vec2(9.0, -5.0), vec2(0.0)) + 0.42 * fine;
    float hot = cool * warm * 9.0, rim = 1.0 / (1.0 + 260.0 * (lanes - 0.02) * (lanes - 0.02));
    vec3 gas = palette[0] * cool * (0.4 + 7.0 * cool) + palette[1] * warm * (0.2 + 8.0 * warm);
    gas += palette[2] * hot * (hot + 0.7 * rim);
    gas *= (0.9 + 0.35 * rim + 0.3 * grit) * (1.0 - 0.86 * smoothstep(0.0, 0.22, lanes));
    return vec4(1.0 - exp(-vec3(0.012, 0.014, 0.04) - 1.0 * nebula * gas), 1.0);
}

#include "procedural.glsl"
