// Copies boxes of pixels from a texture of the view's size.
#ifdef VERTEX
#include "records.glsl"
#include "boxes.glsl"

void main() { gl_Position = vec4(to_clip(box_corner()), 0.0, 1.0); }
#else
uniform sampler2D source;
uniform vec4 viewport;
out vec4 color;

void main() { color = texelFetch(source, ivec2(gl_FragCoord.xy - viewport.xy), 0); }
#endif
