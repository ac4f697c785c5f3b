// Fronts and cyclones. The sky is cut into squares, and some hold a cyclone.
#include "sky.glsl"

uniform float storms;

const float SQUARE = 2.0;

struct Storm {
    vec2 from_eye;  // in radii
    float strength;
    vec4 chance;
};

Storm storm_at(vec2 at) {
    // Every other row is shifted, so that the storms do not line up.
    at.x += 0.5 * SQUARE * mod(floor(at.y / SQUARE), 2.0);
    vec2 square = floor(at / SQUARE);
    uint seed = seed_of(ivec2(square) & 31) + 5u;
    vec4 place = dice(seed);
    float radius = 0.32 + 0.16 * place.z;
    vec2 from_eye = (at / SQUARE - square - 0.5 - (place.xy * 2.0 - 1.0) * (0.5 - radius)) / radius;
    return Storm(from_eye, saturate((storms * 1.1 - place.w) * 10.0), dice(seed));
}

// Above 0 there is cloud.
float height_at(vec2 at, vec2 bend) {
    Storm storm = storm_at(at);
    float out_from_eye = length(storm.from_eye);
    float twist = -2.6 * log(out_from_eye + 0.12) + TAU * (storm.chance.x + beat(0.012));
    vec2 wound = turned(storm.from_eye, bearing(twist));
    float arms = 2.0 * wound.x * wound.y / (out_from_eye * out_from_eye + 0.03);
    float cyclone = 0.34 - 0.5 * out_from_eye + 0.15 * arms * smoothstep(0.1, 0.45, out_from_eye);
    cyclone += 0.42 * noise(wound + 8.0 * storm.chance.yz, vec2(15.0, 5.0), vec2(0.0));
    cyclone -= 0.4 * (1.0 - smoothstep(0.0, 0.09, out_from_eye));
    float fronts = noise((at + bend) * vec2(1.0, 2.0), vec2(5.0, 2.0), vec2(0.008, 0.0)) + 0.7 * (cover - 0.55);
    return mix(fronts, cyclone, storm.strength * (1.0 - smoothstep(0.6, 1.0, out_from_eye)));
}

vec4 field(vec2 at) {
    vec2 bend = 0.6 * vec2(noise(at, vec2(4.0, 3.0), vec2(0.0, 0.008)), noise(at, vec2(-3.0, 4.0), vec2(0.0)));
    float puffs = noise(at + 0.2 * bend, vec2(53.0, 27.0), vec2(0.03, 0.016));
    float height = height_at(at, bend), sunward = height_at(at + 0.04 * SUN, bend);
    float light = 0.74 + 1.7 * (height - sunward) + 0.35 * puffs + 0.35 * height;
    float alpha = smoothstep(-0.05, 0.2, height + 0.24 * puffs);
    vec4 sky = cloud_and_shadow(alpha, light, smoothstep(-0.05, 0.16, sunward + 0.1 * puffs));

    Storm storm = storm_at(at);
    float turn = beat(0.16 + 0.1 * storm.chance.w) * 3.0, moment = fract(turn);
    vec2 strike = storm.from_eye - 0.3 * bearing(TAU * (storm.chance.y + 0.38 * floor(turn)));
    float flash = saturate(1.0 - moment * 5.0) * (0.6 + 0.4 * sin(moment * 120.0)) * storm.strength;
    float glow = saturate(1.0 - length(strike) * 4.5 + puffs);
    return sky + vec4(0.3, 0.32, 0.5, 0.0) * flash * glow * glow * alpha * tint.a;
}

#include "procedural.glsl"
