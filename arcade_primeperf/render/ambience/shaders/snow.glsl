// A flake that sways and tumbles.
#include "particle.glsl"

Particle particle(uint seed, float depth, float grain) {
    vec4 place = dice(seed), sway = dice(seed), look = dice(seed);
    vec2 swing = vec2(wave(0.12 + 0.2 * sway.x, sway.y), 0.6 * wave(0.1 + 0.15 * sway.z, sway.w));
    float radius = 0.05 + 0.05 * look.x * look.x, drawn = max(radius, FINEST * grain);
    float blur = saturate(depth / 3.0), strength = (0.75 + 0.25 * look.y) * (1.0 - 0.3 * blur * blur);
    vec2 tumble = bearing(TAU * (beat(0.5 * look.z - 0.25) + look.w));
    vec4 shape = vec4(tumble, mix(2.2, 1.1, blur), 0.5 * place.z * (1.0 - 0.6 * blur));
    vec2 at = (place.xy * 2.0 - 1.0) * 0.26 + 0.13 * swing;
    return Particle(at, vec2(drawn), solid(tint) * strength * radius / drawn, shape);
}

vec4 shade(vec2 at, vec4 ink, vec4 shape) {
    float body = dome(turned(at, shape.xy) * vec2(1.0, 1.0 + shape.w));
    return ink * min(body * body * shape.z, 1.0);
}

#include "particles.glsl"
