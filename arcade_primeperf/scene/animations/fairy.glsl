// Shifting pastel colours, with motes that twinkle.
float shine(vec2 at) { return 1.0 - 0.45 * CONTRAST; }

vec3 glow(vec2 at, vec3 color) {
    float shift = fractal(at * 1.1 + drift(vec2(0.12, 0.08)));
    vec3 sheen = mix(color, hue(shift * 1.0 + turns(0.06)), 0.55 * CONTRAST);
    float dust = motes(spin(at, turns(0.02)) + 0.08 * shift, 5.5, turns(0.5));
    return sheen * (0.2 + 1.1 * shift) + (sheen + 0.7) * 5.0 * CONTRAST * dust;
}
