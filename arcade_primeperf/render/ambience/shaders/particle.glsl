// The start of a particle shader. It then defines these two and includes particles.glsl:
//   Particle particle(uint seed, float depth, float grain)
//   vec4 shade(vec2 at, vec4 ink, vec4 shape)    `at` is over the reach; nothing outside the unit circle
// Lengths are in cell widths, and `grain` is a point. `depth` is 0 on the finest sheet and 1 on the next.
#include "common.glsl"

uniform vec4 tint;
uniform float density;
uniform float pixel_ratio;  // pixels in a point

struct Particle {
    vec2 at;  // from the cell's centre
    vec2 reach;
    vec4 ink;
    vec4 shape;
};

// A dot finer than this many points would flicker as it moved, so it is widened and dimmed.
const float FINEST = 1.5;

vec4 solid(vec4 color) { return vec4(color.rgb, 1.0) * color.a; }

// 1 at the centre, and 0 from the unit circle outwards.
float dome(vec2 at) { return max(1.0 - dot(at, at), 0.0); }
