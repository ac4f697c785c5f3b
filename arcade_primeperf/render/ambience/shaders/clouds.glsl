// Heaps of cloud, lit by how fast they thin out towards the sun.
#include "sky.glsl"

float masses(vec2 at) { return noise(at, vec2(6.0, 2.0), vec2(0.0)) + 0.72 * (cover - 0.5); }

// Creased where the noise crosses zero and round in between, as billows are.
float billows(vec2 at) {
    float large = noise(at, vec2(15.0, -13.0), vec2(0.024, 0.016));
    return sqrt(large * large + 0.002) - 0.12;
}

vec4 field(vec2 at) {
    float mass = masses(at), billow = billows(at), fray = noise(at, vec2(37.0, 22.0), vec2(-0.04, 0.03));
    float height = mass + 0.36 * billow + 0.075 * fray;
    float slope = 1.9 * (mass - masses(at + 0.13 * SUN)) + 1.25 * (billow - billows(at + 0.04 * SUN));
    float light = 0.66 + slope + 0.5 * billow + 0.12 * fray;
    float shaded = smoothstep(-0.04, 0.14, masses(at + 0.24 * SUN) + 0.05 * fray);
    return cloud_and_shadow(smoothstep(-0.02, 0.15, height), light, shaded);
}

#include "procedural.glsl"
