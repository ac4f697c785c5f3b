// A mote in a halo. The nearest are out of focus, and are faint discs.
#include "particle.glsl"

Particle particle(uint seed, float depth, float grain) {
    vec4 place = dice(seed), sway = dice(seed), look = dice(seed);
    vec2 wander = vec2(wave(0.04 + 0.08 * sway.x, sway.y), wave(0.04 + 0.08 * sway.z, sway.w));
    wander += 0.25 * vec2(wave(0.2 + 0.2 * sway.z, sway.x), wave(0.2 + 0.2 * sway.x, sway.z));
    float glint = 0.5 + 0.5 * wave(0.15 + 0.35 * look.y, look.z);
    float blur = smoothstep(1.9, 2.8, depth), reach = (0.11 + 0.08 * look.x) * (1.0 - 0.42 * blur);
    float core = 0.2, drawn_core = max(core, FINEST * grain / reach);
    vec3 hue = tint.rgb * mix(vec3(1.0, 0.86, 0.7), vec3(0.95, 1.0, 1.0), look.w);
    vec4 ink = vec4(hue, 0.45) * tint.a * (0.4 + 0.6 * glint * glint);
    vec2 at = (place.xy * 2.0 - 1.0) * 0.13 + 0.14 * wander;
    return Particle(at, vec2(reach), ink, vec4(1.0 / drawn_core, core / drawn_core, blur, 0.0));
}

vec4 shade(vec2 at, vec4 ink, vec4 shape) {
    float halo = dome(at), core = dome(at * shape.x) * shape.y;
    vec4 sharp = ink * (0.6 * halo * halo * halo * halo + core) + vec4(0.9 * ink.a * core);
    return min(mix(sharp, ink * saturate(halo * 3.0) * (0.36 - 0.1 * halo), shape.z), 1.0);
}

#include "particles.glsl"
