// A pinwheel of every colour.
float shine(vec2 at) { return 1.0 - 0.55 * CONTRAST; }

vec3 glow(vec2 at, vec3 color) {
    float radius = length(at);
    vec3 swirl = spectrum(color, 2.0 * bearing(at) + 1.9 * radius - turns(0.231));
    return mix(color, swirl, smoothstep(0.0, 0.14, radius)) * (1.0 + 0.6 * radius);
}
