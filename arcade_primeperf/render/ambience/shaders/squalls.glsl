// The dull light under rain, and the paler sheets of it that gusts drive past.
#include "field.glsl"

uniform vec4 tint;
uniform float gloom;

vec4 field(vec2 at) {
    float gusts = noise(at, vec2(6.0, 2.0), vec2(0.1, 0.3)) + 0.6 * noise(at, vec2(-5.0, 9.0), vec2(0.45, -0.1));
    vec4 sheets = vec4(tint.rgb, 1.0) * tint.a * 0.45 * smoothstep(-0.1, 0.45, gusts);
    return gloom * over(sheets, vec4(0.02, 0.04, 0.09, 0.9));
}

#include "procedural.glsl"
