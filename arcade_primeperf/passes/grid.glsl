// One thin quad per line in view, so the pixels between the lines cost nothing.
uniform vec4 lines;  // the first line's x and y, the cell size, and the line's half width
uniform vec4 ink;

#ifdef VERTEX
#define DIRECT
#include "records.glsl"
uniform vec4 extent;
uniform int columns;
out vec3 v_at;  // across this line; x from the first column; 1 on a row

void main() {
    bool is_row = vertex_row() >= columns;
    vec2 corner = quad_corner(vertex_corner());
    float across = corner.x * (lines.w + pixel);
    vec2 world = mix(extent.xy, extent.zw, corner.y * 0.5 + 0.5);
    if (is_row) world.y = lines.y + float(vertex_row() - columns) * lines.z + across;
    else world.x = lines.x + float(vertex_row()) * lines.z + across;
    v_at = vec3(across, world.x - lines.x, is_row);
    gl_Position = matrix * vec4(world, 0.0, 1.0);
}
#else
uniform float pixel;
in vec3 v_at;
out vec4 color;

float covered(float across) { return clamp(0.5 + (lines.w - abs(across)) / pixel, 0.0, 1.0); }

void main() {
    // A row leaves out what a column has covered, or every crossing would be a darker dot.
    float column = v_at.z * covered(v_at.y - lines.z * round(v_at.y / lines.z));
    color = vec4(ink.rgb, ink.a * max(covered(v_at.x) - column, 0.0));
}
#endif
