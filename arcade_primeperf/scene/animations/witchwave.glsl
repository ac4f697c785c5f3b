// Crooked rings that creep outwards, each with a shadow in the opposite colour.
float shine(vec2 at) { return 1.0 - 0.55 * CONTRAST; }

vec3 glow(vec2 at, vec3 color) {
    float radius = length(at);
    float warp = fractal(at * 1.3 + drift(vec2(0.13, -0.1))) - 0.5;
    float ring = radius * 3.4 + warp * min(0.5 + 3.0 * radius, 1.5) - turns(0.3);
    float crest = wave(ring), trough = 1.0 - crest;
    crest *= crest;
    trough *= trough;
    vec3 rings = burn(color, 1.8 * crest * crest) + 0.9 * (1.0 - color) * trough * trough;
    return mix(0.5 * color, rings * (0.8 + radius), CONTRAST * resolved(0.2));
}
