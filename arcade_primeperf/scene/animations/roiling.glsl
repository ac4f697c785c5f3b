// A black mass that heaves and puts out lobes, smouldering at its edge and in its folds.
vec4 gloom(vec2 at, vec3 color) {
    float heave = fractal(at * 1.2 + drift(vec2(0.15, 0.1)));
    float lobes = fractal(at * 1.6 + vec2(heave, -heave) * 0.9 + drift(vec2(-0.17, 0.13)));
    float depth = 0.66 - length(at) + 0.6 * CONTRAST * (lobes - 0.5);
    float edge = stroke(depth, 0.09), fold = max(1.0 - 9.0 * abs(lobes - heave), 0.0);
    float embers = edge * (0.3 + 1.1 * heave) + 0.45 * fold * fold * smoothstep(0.0, 0.1, depth);
    return vec4(burn(color, CONTRAST * embers), 0.35 + 0.65 * smoothstep(-0.14, 0.0, depth));
}
