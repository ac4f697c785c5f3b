// Adds what is seen now to the explored ground.
#ifdef VERTEX
#include "screen.glsl"
#else
uniform sampler2D survey;  // in sight, in darkvision, lit
uniform float daylit;
out vec4 explored;

void main() {
    vec3 at = texelFetch(survey, ivec2(gl_FragCoord.xy), 0).rgb;
    explored = vec4(max(at.r * max(at.b, daylit), at.g));
}
#endif
