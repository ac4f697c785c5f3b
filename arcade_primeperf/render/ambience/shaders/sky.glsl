// What clouds share, near or far: sunlight from the top left, and a shadow on the ground.
#include "field.glsl"

uniform vec4 tint;
uniform float cover, shadow;

const vec2 SUN = vec2(-0.6, 0.8);

vec4 cloud_and_shadow(float alpha, float light, float shaded) {
    vec3 lit = tint.rgb * mix(vec3(0.56, 0.62, 0.75), vec3(1.0), saturate(light));
    return over(vec4(lit, 1.0) * alpha * tint.a, vec4(0.01, 0.025, 0.08, 1.0) * shadow * shaded);
}
