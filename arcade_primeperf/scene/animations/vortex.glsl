// Ragged arms that wind in to a dark eye.
float shine(vec2 at) { return 1.0 - CONTRAST * (0.45 + 0.4 * spot(at, 0.25)); }

vec3 glow(vec2 at, vec3 color) {
    float radius = length(at), depth = sqrt(radius);
    float around = bearing(at) + 1.1 * depth;
    float streaks = fractal(vec2(around * NOISE_PERIOD, depth * 2.0) + drift(vec2(0.9, 0.5)));
    float arms = wave(3.0 * around + turns(0.339));
    float spray = smoothstep(0.42 - 3.0 * GRAIN, 0.95 + 3.0 * GRAIN, 0.22 * arms + streaks) * smoothstep(0.04, 0.25, radius);
    spray = mix(0.3 * min(4.0 * radius, 1.0), spray, resolved(0.1 + 0.3 * radius));
    return burn(color, mix(0.5, spray * (1.7 + radius), CONTRAST));
}
