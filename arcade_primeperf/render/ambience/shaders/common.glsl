// Time, chance and the region. Every colour here is premultiplied, so one with no alpha is added light.
uniform mat4 matrix;
uniform float pixel;  // world units
uniform float opacity;
uniform vec4 quad;  // its centre and half size
uniform vec2 heading;

const float TAU = 6.2831853;

// All motion comes round in LOOP_SECONDS, and rates are rounded so that it does so without a seam.
uniform float cycle;  // from 0 to 1

float beat(float per_second) { return fract(cycle * round(per_second * LOOP_SECONDS)); }

float wave(float per_second, float phase) { return sin(TAU * (beat(per_second) + phase)); }

vec2 turned(vec2 at, vec2 by) { return vec2(at.x * by.x - at.y * by.y, at.x * by.y + at.y * by.x); }

vec2 bearing(float angle) { return vec2(cos(angle), sin(angle)); }

float saturate(float value) { return clamp(value, 0.0, 1.0); }

vec4 over(vec4 upper, vec4 lower) { return upper + lower * (1.0 - upper.a); }

uint scramble(uint seed) {
    seed = (seed ^ (seed >> 16)) * 0x9E3779B1u;
    seed = (seed ^ (seed >> 15)) * 0x85EBCA6Bu;
    return seed ^ (seed >> 13);
}

uint seed_of(ivec2 cell) { return scramble(uint(cell.x) * 0x2545F491u + scramble(uint(cell.y) + 77u)); }

// Four numbers between 0 and 1. Each call moves the seed on.
vec4 dice(inout uint seed) {
    seed = scramble(seed + 0x632BE5ABu);
    return (vec4((uvec4(seed) >> uvec4(0u, 8u, 16u, 24u)) & 255u) + 0.5) / 256.0;
}

#ifdef VERTEX
// From the quad's centre to this vertex, along the quad's own axes.
vec2 quad_offset() { return (vec2((0x16 >> gl_VertexID) & 1, (0x34 >> gl_VertexID) & 1) * 2.0 - 1.0) * quad.zw; }

vec4 projected(vec2 world) { return matrix * vec4(world, 0.0, 1.0); }
#endif

#ifdef REGION
uniform sampler2D region;
uniform vec4 region_place;
uniform vec2 region_edge;  // the distance that a full texel stands for, and the softness

float strength_at(vec2 world) {
    float inside = textureLod(region, (world - region_place.xy) * region_place.zw, 0.0).r * 2.0 - 1.0;
    return opacity * smoothstep(0.0, max(region_edge.y, min(pixel, region_edge.x)), inside * region_edge.x);
}
#else
float strength_at(vec2 world) { return opacity; }
#endif
