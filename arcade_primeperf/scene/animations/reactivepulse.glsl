// Swells with the level that the game sets, and lights one ring after another, as a meter does.
float swell(float radius) {
    float front = 0.14 + 0.74 * LEVEL;
    return 1.0 - smoothstep(front - 0.1, front + 0.1, radius);
}

float shine(vec2 at) { return mix(1.0, 0.2 + swell(length(at)) * (0.35 + 0.3 * LEVEL), CONTRAST); }

vec3 glow(vec2 at, vec3 color) {
    float radius = length(at), body = swell(radius);
    float rings = mix(0.4, wave(radius * 8.0), resolved(0.125));
    float meter = body * rings * (0.5 + 2.4 * radius) + 4.0 * body * (1.0 - body) * rings;
    return burn(color, 0.1 + spot(at, 0.25) * (0.5 + 1.5 * LEVEL) + CONTRAST * meter);
}
