// Pale veils that rise, waver and thin away, round a heart that wanders.
float haunt(vec2 at) {
    vec2 heart = at - 0.25 * (vec2(wave(turns(0.14)), wave(turns(0.19) + 0.25)) - 0.5);
    return max(1.0 - 2.5 * dot(heart, heart), 0.0);
}

float shine(vec2 at) { return mix(1.0, 0.25 + 0.25 * haunt(at), CONTRAST); }

vec3 glow(vec2 at, vec3 color) {
    float sway = fractal(at * vec2(0.7, 0.9) + drift(vec2(0.07, -0.2)));
    // A veil is a sheet seen edge on: bright at its fold, and trailing away behind.
    float fold = surge(at.x * 2.2 + sway * 2.4 + 0.3 * wave(at.y * 1.1 - turns(0.17)), 0.22);
    float wisp = smoothstep(0.3, 0.7, fractal(at * vec2(1.7, 0.9) + drift(vec2(-0.04, -0.3))));
    float heart = haunt(at), veil = mix(0.3, fold, resolved(0.2)) * wisp;
    return burn(color, 0.15 + 0.5 * heart * heart + 2.1 * CONTRAST * veil);
}
