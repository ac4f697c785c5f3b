// Shifting pastel colours, with motes that twinkle.
vec3 glow(vec2 at, vec3 color) {
    float shift = fractal(at * 1.4 + drift(vec2(0.12, 0.08)));
    vec3 sheen = mix(color, hue(shift * 1.6 + turns(0.06)), 0.2 + 0.7 * INTENSITY);

    vec2 field = spin(at, turns(0.015) + SEED) * 7.0 + shift, cell = floor(field);
    vec3 luck = fract(vec3(0.754, 0.569, 0.317) * (cell.x * cell.y + 3.0 * cell.x + 7.0 * cell.y * cell.y));
    float mote = 1.0 - smoothstep(0.0, 0.14, distance(field - cell, 0.2 + 0.6 * luck.xy));
    return sheen * (0.5 + 0.8 * shift) + 4.0 * mote * mote * wave(turns(0.5) + luck.z);
}
