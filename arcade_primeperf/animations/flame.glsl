// Tongues that stream outwards from a hot heart.
vec3 glow(vec2 at, vec3 color) {
    float radius = length(at);
    // Once round the light is a whole number of noise periods, so there is no seam.
    vec2 polar = vec2(bearing(at) * NOISE_PERIOD * 2.0, radius * 3.0);
    float lick = fractal(at * 3.5 + drift(vec2(0.3, -0.5))) - 0.5;
    float tongues = fractal(polar + vec2(lick * 1.6, 0.0) + drift(vec2(0.1, -1.5)));
    float heat = 1.0 - radius * 1.7 + (tongues - 0.5) * (0.5 + 2.0 * INTENSITY) * smoothstep(0.0, 0.25, radius);
    return color * (0.35 + 0.85 * smoothstep(0.0, 0.7, heat)) + vec3(0.5, 0.55, 0.25) * smoothstep(0.55, 1.1, heat);
}
