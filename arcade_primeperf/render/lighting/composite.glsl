// Lights what is already drawn. That is `scene * keep + add`, which blending does without a copy of it.
#include "lit.glsl"
#ifdef VERTEX
#include "../gl/vertex.glsl"
#include "../gl/rectangles.glsl"

void main() {
    vec2 at = rectangle_corner();
    place_in_light(at);
    gl_Position = vec4(to_clip(at), 0.0, 1.0);
}
#else
uniform sampler2D background;
uniform vec4 viewport;
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 multiplier;

void main() {
    vec3 keep, add;
    read_light(keep, add);
#ifdef BACKGROUND
    vec4 adjusted = textureLod(background, (floor(v_pixel) + 0.5) / viewport.zw, 0.0);
    add += adjusted.rgb * keep;
    keep *= 1.0 - adjusted.a;
#endif
    added = vec4(add, 0.0);
    multiplier = vec4(keep, 1.0);
}
#endif
