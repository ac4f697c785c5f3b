// One step of a blur, over an area of the target: SHRINK averages squares, and without it this is a Gaussian.
#ifdef VERTEX
#include "../render/gl/vertex.glsl"
uniform vec4 area;  // left, bottom, right and top, from 0 to 1
out vec2 v_uv;

void main() {
    v_uv = mix(area.xy, area.zw, unindexed_corner() * 0.5 + 0.5);
    gl_Position = vec4(v_uv * 2.0 - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D source;
uniform vec2 stride;
in vec2 v_uv;
out vec4 color;

vec4 either_side(vec2 offset) {
    return textureLod(source, v_uv + offset, 0.0) + textureLod(source, v_uv - offset, 0.0);
}

void main() {
#ifdef SHRINK
    color = 0.25 * (either_side(stride) + either_side(stride * vec2(1.0, -1.0)));
#else
    // Thirteen texels with a deviation of 2.5, two to a read.
    color = 0.161 * textureLod(source, v_uv, 0.0) + 0.2655 * either_side(1.44 * stride)
          + 0.1231 * either_side(3.364 * stride) + 0.0309 * either_side(5.293 * stride);
#endif
}
#endif
