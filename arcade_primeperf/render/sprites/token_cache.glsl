// Draws each token as one quad, texel for pixel. It is as plain as copy.glsl, for software GL's 8-bit path.
#ifdef VERTEX
#include "../gl/vertex.glsl"
#include "snap.glsl"
uniform vec2 atlas_size;
out vec2 v_vu;

void main() {
    Instance instance = fetch_instance(vertex_record());
    Cell cell = fetch_cell(vertex_record());
    vec2 corner = ring_corner(instance);
    vec2 at = corner + mix(cell.rect.xy, cell.rect.zw, 0.5 + 0.5 * quad_corner(vertex_corner()));
    at = clamp(at, vec2(0.0), viewport.zw);  // one clipped quad would take its whole draw off that path
    v_vu = ((cell.anchor + at - corner) / atlas_size).yx;
    float depth = (matrix * vec4(instance.pose.xyz, 1.0)).z;  // a camera clips by it
    gl_Position = vec4(at / viewport.zw * 2.0 - 1.0, depth, 1.0);
}
#else
uniform sampler2D source;
in vec2 v_vu;
out vec4 color;

void main() { color = texture(source, v_vu.yx); }
#endif
