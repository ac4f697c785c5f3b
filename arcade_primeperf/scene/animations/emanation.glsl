// Tendrils that wind out from the centre, with beads of light running along them.
float shine(vec2 at) { return 1.0 - 0.5 * CONTRAST; }

vec3 glow(vec2 at, vec3 color) {
    const float TENDRILS = 10.0;
    float radius = length(at);
    float around = TENDRILS * bearing(at) + 2.0 * turns(0.055) + 0.45 * wave(radius * 2.2 - turns(0.29));
    float across = fract(around) - 0.5, away = across * radius * TAU / TENDRILS;
    // Every other tendril is half a beat behind. A tendril is dark at the border, where that changes.
    float bead = wave(radius * 2.6 - turns(0.6) + 0.5 * floor(around));
    float tendril = stroke(away, 0.03 + 0.045 * bead) * (0.7 + 1.5 * bead) * min(2.5 - 5.0 * abs(across), 1.0);
    tendril = mix(0.3, tendril, resolved(0.6 * radius)) * smoothstep(0.08, 0.3, radius);
    return burn(color, 0.25 + 1.9 * spot(at, 0.27) + CONTRAST * tendril * (0.7 + radius));
}
