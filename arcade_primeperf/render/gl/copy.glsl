// Draws a texture, or with FLAT one colour, on rectangles. Software GL has an 8-bit path for a shader this
// plain, which is three times as fast. Mesa 26 takes it only if the coordinates are swizzled, hence `v_vu`.
#ifdef VERTEX
#include "vertex.glsl"
#include "rectangles.glsl"
uniform vec4 uv_steps;   // for a pixel across and a pixel up
uniform vec2 uv_corner;  // at the view's corner
out vec2 v_vu;

void main() {
    vec2 at = rectangle_corner();
    v_vu = (uv_corner + mat2(uv_steps) * at).yx;
    gl_Position = vec4(to_clip(at), 0.0, 1.0);
}
#else
uniform sampler2D source;
uniform vec4 flat_color;
in vec2 v_vu;
out vec4 color;

void main() {
#ifdef FLAT
    color = flat_color;
#else
    color = texture(source, v_vu.yx);
#endif
#ifdef UNBIASED
    color.a = max(color.a - HAZE_BIAS, 0.0);
#endif
}
#endif
