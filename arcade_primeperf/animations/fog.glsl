// Banks of mist that curl round one another.
vec3 glow(vec2 at, vec3 color) {
    vec2 curl = vec2(fractal(at * 1.3 + drift(vec2(0.11, 0.05))), fractal(at * 1.3 + 3.1 + drift(vec2(-0.07, 0.1))));
    float mist = fractal(at * 1.8 + curl * 2.2 + drift(vec2(0.05, -0.09)));
    return color * mix(0.7, 1.7 * smoothstep(0.25, 0.8, mist), min(0.3 + 1.2 * INTENSITY, 1.0));
}
