// Lights what is already drawn. That is `scene * keep + add`, which blending does without a copy of it.
#include "lit.glsl"
#ifdef VERTEX
#include "records.glsl"
#include "boxes.glsl"

void main() { gl_Position = vec4(to_clip(box_corner()), 0.0, 1.0); }
#else
uniform sampler2D background;
uniform vec4 viewport;
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 kept;

void main() {
    vec3 keep, add;
    read_light(keep, add);
#ifdef BACKGROUND
    vec4 adjusted = textureLod(background, (gl_FragCoord.xy - viewport.xy) / viewport.zw, 0.0);
    add += adjusted.rgb * keep;
    keep *= 1.0 - adjusted.a;
#endif
    added = vec4(add, 0.0);
    kept = vec4(keep, 1.0);
}
#endif
