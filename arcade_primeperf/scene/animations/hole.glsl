// A black hole: nothing inside a thin bright ring, and outside it a disc of matter that spirals in.
vec4 gloom(vec2 at, vec3 color) {
    const float HORIZON = 0.24;
    float radius = length(at), depth = sqrt(radius);
    float streaks = fractal(vec2((bearing(at) + 1.1 * depth) * NOISE_PERIOD, depth * 3.0) + drift(vec2(0.5, 0.6)));
    float near = 1.0 - smoothstep(0.1, 0.85, radius);
    float disc = near * near * (0.25 + 2.0 * smoothstep(0.35, 0.8, streaks)) * smoothstep(HORIZON - 0.02, HORIZON + 0.08, radius);
    return vec4(burn(color, CONTRAST * (disc + 1.5 * stroke(radius - HORIZON, 0.035))), 1.0);
}
