// Tongues that stream outwards from a hot heart.
vec3 glow(vec2 at, vec3 color) {
    float radius = length(at);
    float lick = fractal(at * 1.2 + drift(vec2(0.25, -0.4))) - 0.5;
    // Once round the light is a whole number of noise periods, so there is no seam.
    vec2 polar = vec2(bearing(at) * NOISE_PERIOD * 2.0 + lick * 1.5, radius * 1.2);
    float tongues = (fractal(polar + drift(vec2(0.1, -1.0))) - 0.5) * smoothstep(0.03, 0.35, radius);
    float heat = 1.0 - radius * 2.0 + 1.4 * tongues * CONTRAST * resolved(0.5 * radius);
    return color * (0.15 + 1.3 * color * smoothstep(-0.15, 0.15, heat)) + 0.8 * color * smoothstep(0.15, 0.5, heat)
         + 0.8 * smoothstep(0.5, 1.0, heat);
}
