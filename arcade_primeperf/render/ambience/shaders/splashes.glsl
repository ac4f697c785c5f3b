// Rings that spread from where a drop landed. Each one falls somewhere new in its cell.
#include "particle.glsl"

Particle particle(uint seed, float depth, float grain) {
    vec4 clock = dice(seed);
    float drops = round((1.1 + 0.6 * clock.x) * LOOP_SECONDS), count = cycle * drops + clock.y;
    seed += uint(count) % uint(drops);
    vec4 place = dice(seed);
    float age = fract(count), reach = 0.13 + 0.09 * place.z, left = 1.0 - age;
    float line = 0.085, drawn_line = min(max(line, 1.2 * grain / reach), 0.3);
    float radius = (1.0 - left * left) * (1.0 - drawn_line);
    vec4 ink = solid(tint) * 0.85 * left * sqrt(left * line / drawn_line) * saturate(age * 20.0);
    return Particle((place.xy * 2.0 - 1.0) * 0.27, vec2(reach), ink, vec4(radius, 1.0 / drawn_line, 0.0, 0.0));
}

vec4 shade(vec2 at, vec4 ink, vec4 shape) {
    vec2 rings = max(1.0 - abs(length(at) - shape.x * vec2(1.0, 0.5)) * shape.y, 0.0);
    return ink * min(rings.x + 0.5 * rings.y, 1.0);
}

#include "particles.glsl"
