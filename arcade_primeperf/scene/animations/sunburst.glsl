// A sun's disc, whose long and short rays swell in turn.
float shine(vec2 at) { return 1.0 - 0.35 * CONTRAST * smoothstep(0.1, 0.4, length(at)); }

// `away` is in turns of the gap between two rays.
float ray(float away, float radius, float span) {
    float half_width = 0.065 * (1.0 - radius / span), blur = 0.012 + 0.9 * GRAIN;
    return 1.0 - smoothstep(half_width - blur, half_width + blur, away * radius * TAU / 12.0);
}

vec3 glow(vec2 at, vec3 color) {
    float radius = length(at), beat = wave(turns(0.38));
    float away = abs(fract(12.0 * bearing(at) - turns(0.14)) - 0.5);
    float rays = max(ray(away, radius, 0.8 + 0.25 * beat), 0.7 * ray(0.5 - away, radius, 0.72 - 0.22 * beat));
    float burst = surge(turns(0.38) - radius * 0.8, 0.25);
    rays = mix(max(0.8 - radius, 0.0), rays, resolved(0.3 * radius + 0.05));
    rays *= smoothstep(0.14, 0.28, radius) * (1.0 + radius + 0.7 * burst);
    return burn(color, 0.3 + 1.8 * (1.0 - smoothstep(0.1, 0.26 + 0.03 * beat, radius)) + CONTRAST * rays);
}
