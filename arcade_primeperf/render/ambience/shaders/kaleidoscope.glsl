// Two layers of cut glass, turning between three mirrors. Rosettes are one unit apart.
#include "field.glsl"

uniform vec3 palette[3];

const float ROOT_3 = 1.7320508;

// Into the triangle between the mirrors, whose sharpest corner is a rosette's centre.
#define HAS_FOLD
vec2 fold(vec2 at) {
    const vec2 PERIOD = vec2(1.0, ROOT_3), STEEP = vec2(-0.5 * ROOT_3, 0.5), SHALLOW = vec2(-0.5, 0.5 * ROOT_3);
    at = abs(fract(at / PERIOD + 0.5) - 0.5) * PERIOD;
    at = dot(at, PERIOD) > 1.0 ? 0.5 * PERIOD - at : at;
    at -= 2.0 * max(dot(at, STEEP), 0.0) * STEEP;
    return at - 2.0 * max(dot(at, SHALLOW), 0.0) * SHALLOW;
}

vec3 hue(float turn) {
    vec3 share = max(1.0 - abs(fract(turn - vec3(0.0, 1.0, 2.0) / 3.0 + 0.5) - 0.5) * 3.0, 0.0);
    share = smoothstep(0.15, 0.85, share);
    return palette[0] * share.x + palette[1] * share.y + palette[2] * share.z;
}

// A shard's colour, and the distance to its edge. Each shard's say fades out before the next one's begins.
vec4 shards(vec2 at, float soft, float shift) {
    vec2 home = floor(at);
    float nearest = 9.0, second = 9.0;
    vec4 chance = vec4(0.0);
    vec2 towards = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 cell = home + vec2(i % 3 - 1, i / 3 - 1);
        uint seed = seed_of(ivec2(cell) & 15);
        vec4 thrown = dice(seed);
        vec2 offset = cell + 0.5 + 0.36 * sin(TAU * (beat(0.035) + thrown.xy)) - at;
        float away = length(offset);
        second = min(second, max(away, nearest));
        if (away < nearest) {
            nearest = away;
            chance = thrown;
            towards = offset;
        }
    }
    float facet = 0.75 + 0.55 * dot(towards, bearing(TAU * (chance.x + beat(0.05))));
    return vec4(hue(0.55 * chance.z + shift) * facet * (0.45 + 0.85 * chance.w), second - nearest);
}

vec4 field(vec2 at) {
    float out_from_centre = length(at), soft = max(2.0 * grain, 0.003);
    vec2 bowed = at * (1.25 - 0.55 * out_from_centre) + 0.012 * sin(at.yx * 26.0);
    float shift = 1.1 * out_from_centre - beat(0.02);
    vec4 large = shards(turned(bowed, bearing(TAU * beat(0.004))) * 10.0 + 16.0 * beat(0.003), soft, shift);
    vec4 small = shards(turned(bowed, bearing(-TAU * beat(0.005))) * 24.0 - 16.0 * beat(0.005), soft, shift + 0.1);
    float streaks = noise(at, vec2(70.0, 30.0), vec2(0.05, 0.03));

    float inner = smoothstep(0.0, 40.0 * soft, small.a);
    vec3 glass = large.rgb * (0.8 + 0.9 * streaks) + (0.4 * small.rgb - 0.1) * inner;
    glass *= 0.55 + 0.75 * smoothstep(0.0, 0.5, large.a);
    glass += hue(shift + 0.3) * 0.012 / (0.012 + 3.0 * out_from_centre * out_from_centre);
    vec3 lead = mix(palette[2], vec3(1.0), 0.45) * (0.62 + 0.3 * wave(0.12, -2.5 * out_from_centre));
    glass *= smoothstep(0.0, 0.1 + 16.0 * soft, large.a);
    return vec4(mix(lead, glass, smoothstep(0.0, 26.0 * soft, large.a)), 1.0);
}

#include "procedural.glsl"
