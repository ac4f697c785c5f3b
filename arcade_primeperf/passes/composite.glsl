// Lights what is already drawn. That is `scene * keep + add`, which blending does without a copy of it.
#include "lit.glsl"
#ifdef VERTEX
#include "records.glsl"
#include "boxes.glsl"
uniform vec4 pixel_steps;
uniform vec2 view_corner;
out vec4 v_at;  // on the light map, and in the view

void main() {
    vec2 at = box_corner();
    v_at = vec4(on_light_map(view_corner + mat2(pixel_steps) * at), at / viewport.zw);
    gl_Position = vec4(to_clip(at), 0.0, 1.0);
}
#else
uniform sampler2D background;
in vec4 v_at;
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 kept;

void main() {
    vec3 keep, add;
    read_light(v_at.xy, keep, add);
#ifdef BACKGROUND
    vec4 adjusted = textureLod(background, v_at.zw, 0.0);
    add += adjusted.rgb * keep;
    keep *= 1.0 - adjusted.a;
#endif
    added = vec4(add, 0.0);
    kept = vec4(keep, 1.0);
}
#endif
