// Banks of mist that curl round one another.
float shine(vec2 at) { return 1.0 - 0.3 * CONTRAST; }

vec3 glow(vec2 at, vec3 color) {
    float curl = fractal(at * 0.9 + drift(vec2(0.11, 0.05)));
    float mist = fractal(at * 1.5 + spin(vec2(0.55, 0.0), curl * 1.1) + drift(vec2(-0.07, -0.09)));
    return color * mix(0.7, 2.0 * smoothstep(0.3, 0.8, mist), CONTRAST);
}
