// Puts back what was there before, wherever the party does not see.
#ifdef VERTEX
#include "../gl/vertex.glsl"
#include "../gl/rectangles.glsl"
uniform vec4 world_steps, uv_steps;    // for a pixel across and a pixel up
uniform vec2 world_corner, uv_corner;  // at the view's corner
out vec2 v_world, v_uv;

void main() {
    vec2 at = rectangle_corner();
    v_world = world_corner + mat2(world_steps) * at;
    v_uv = uv_corner + mat2(uv_steps) * at;
    gl_Position = vec4(to_clip(at), 0.0, 1.0);
}
#else
#include "seen.glsl"
uniform sampler2D before;
in vec2 v_world, v_uv;
layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 coverage;

void main() {
    coverage = vec4(1.0 - seen(v_world));
    color = texelFetch(before, ivec2(v_uv * vec2(textureSize(before, 0))), 0) * coverage;
}
#endif
