// A star. Coarser sheets hold fewer and brighter ones, and the brightest have spikes.
#include "particle.glsl"

Particle particle(uint seed, float depth, float grain) {
    vec4 place = dice(seed), look = dice(seed);
    float rank = saturate((depth + 1.2 * look.x * look.x) / 5.0), bright = rank * rank;
    float reach = min((1.7 + 60.0 * bright * rank) * grain, 0.1);
    float core = min((1.5 + 2.2 * bright) * grain, reach);
    float twinkle = 1.0 + 0.22 * wave(0.2 + 0.6 * look.y, look.z);
    vec3 hue = mix(vec3(0.62, 0.76, 1.0), vec3(1.0, 0.78, 0.55), smoothstep(0.3, 1.0, look.w));
    vec4 ink = vec4(hue * min(0.14 + 0.4 * place.z * place.z + 1.5 * rank, 1.0) * twinkle, 0.0);
    vec4 shape = vec4(reach / core, reach / (1.2 * grain), smoothstep(0.5, 0.9, rank), rank);
    return Particle((place.xy * 2.0 - 1.0) * 0.41, vec2(reach), ink, shape);
}

vec4 shade(vec2 at, vec4 ink, vec4 shape) {
    float edge = dome(at), core = dome(at * shape.x), far = dot(at, at) * shape.x * shape.x;
    float halo = shape.w * edge * edge / (1.0 + 0.8 * far);
    vec2 along = max(1.0 - abs(at), 0.0), across = max(1.0 - abs(at.yx) * shape.y, 0.0);
    float spikes = shape.z * edge * dot(along * along, across);
    return min(vec4(ink.rgb * (core * core + halo + 0.8 * spikes) + ink.g * shape.w * core, 0.0), 1.0);
}

#include "particles.glsl"
