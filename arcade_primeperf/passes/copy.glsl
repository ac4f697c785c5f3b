// Copies boxes of pixels from a texture of the view's size.
#ifdef VERTEX
#define DIRECT
#include "records.glsl"

void main() {
    vec4 box = vec4(direct[vertex_row()]);
    gl_Position = vec4(mix(box.xy, box.zw, quad_corner(vertex_corner()) * 0.5 + 0.5) / viewport.zw * 2.0 - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D source;
uniform vec4 viewport;
out vec4 color;

void main() { color = texelFetch(source, ivec2(gl_FragCoord.xy - viewport.xy), 0); }
#endif
