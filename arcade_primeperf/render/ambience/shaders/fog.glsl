// Broad banks, and wisps drawn out by a slow eddy.
#include "field.glsl"

uniform vec4 tint;
uniform float density;

vec4 field(vec2 at) {
    vec2 eddy = vec2(noise(at, vec2(5.0, 2.0), vec2(0.016, 0.008)), noise(at, vec2(-2.0, 5.0), vec2(-0.008, 0.016)));
    float banks = noise(at + 0.4 * eddy, vec2(4.0, -1.0), vec2(0.008, -0.008));
    float wisps = noise((at + 0.55 * eddy) * vec2(1.0, 2.0), vec2(8.0, 3.0), vec2(-0.04, 0.016));
    float thickness = max(density + 1.5 * banks + 0.95 * wisps + 0.12, 0.0);
    float alpha = (1.0 - exp(-3.0 * density * thickness * thickness - 0.25 * density)) * tint.a;
    return vec4(tint.rgb * (0.93 + 0.3 * wisps + 0.1 * eddy.x), 1.0) * alpha;
}

#include "procedural.glsl"
