// Copies rectangles from a texture of the view's size. Software GL has a fast path for a shader this plain.
#ifdef VERTEX
#include "vertex.glsl"
#include "rectangles.glsl"
uniform float flip;  // -1 if both textures are stored top row first
out vec2 v_uv;

void main() {
    gl_Position = vec4(to_clip(rectangle_corner()) * vec2(1.0, flip), 0.0, 1.0);
    v_uv = gl_Position.xy * 0.5 + 0.5;
}
#else
uniform sampler2D source;
in vec2 v_uv;
out vec4 color;

void main() { color = texture(source, v_uv); }
#endif
