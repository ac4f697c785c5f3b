// A record is a flat triangle, whose first corner has a colour of its own, or a smooth line with round ends.
#ifdef VERTEX
#include "../gl/vertex.glsl"
uniform vec4 placement;  // a shift, and the cosine and sine of a turn
out vec2 v_at;           // pixels from a line's middle, along and across
flat out vec2 v_line;    // pixels: half length, half width
out vec4 v_color;
out vec2 v_world;

void main() {
    Shape shape = fetch_shape(vertex_record());
    vec4 ends = shape.ends;
    vec2 third = shape.third, local;
    int corner = vertex_corner();
    v_color = corner == 0 ? shape.first_color : shape.color;
    if (shape.is_line != 0) {
        vec2 run = ends.zw - ends.xy;
        float span = length(run);
        vec2 along = span > 0.0 ? run / span : vec2(1.0, 0.0);
        v_line = 0.5 * vec2(span / pixel, third.x / pixel + third.y * pixel_ratio);
        v_at = quad_corner(corner) * (vec2(v_line.x, 0.0) + v_line.y + 0.5);
        local = 0.5 * (ends.xy + ends.zw) + (along * v_at.x + vec2(-along.y, along.x) * v_at.y) * pixel;
    } else {
        v_line = vec2(1.0);
        v_at = vec2(0.0);
        local = corner == 0 ? ends.xy : corner == 2 ? ends.zw : third;
    }
    v_world = mat2(placement.zw, -placement.w, placement.z) * local + placement.xy;
    gl_Position = matrix * vec4(v_world, 0.0, 1.0);
}
#else
#include "../lighting/seen.glsl"
in vec2 v_at, v_world;
flat in vec2 v_line;
in vec4 v_color;
out vec4 color;

void main() {
    float outside = length(vec2(max(abs(v_at.x) - v_line.x, 0.0), v_at.y)) - v_line.y;
    color = vec4(v_color.rgb, v_color.a * clamp(0.5 - outside, 0.0, 1.0));
#ifdef SEEN_BY_SIGHT
    color.a *= seen(v_world);
#endif
}
#endif
