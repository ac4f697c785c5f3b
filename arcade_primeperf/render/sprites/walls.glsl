// A wall is one quad: an outlined line with a dot at each end.
#ifdef VERTEX
#include "../gl/vertex.glsl"
uniform vec4 tint;
out vec2 v_at;           // pixels from the middle, along and across
flat out vec4 v_shape;   // pixels: half length, half width, dot radius, outline
flat out vec4 v_color;

void main() {
    Line line = fetch_line(vertex_record());
    vec4 ends = vec4(line.x0, line.y0, line.x1, line.y1);
    vec2 run = ends.zw - ends.xy;
    float span = length(run);
    vec2 along = span > 0.0 ? run / span : vec2(1.0, 0.0);

    // Never under a point wide, so that walls stay readable when zoomed far out.
    float width = max(line.thickness / pixel, pixel_ratio) * line.emphasis;
    v_shape = vec4(0.5 * span / pixel, 0.5 * width, DOT_RADIUS * width, OUTLINE * width);
    float reach = v_shape.z + v_shape.w + fringe;
    v_at = quad_corner(vertex_corner()) * vec2(v_shape.x + reach, reach);
    v_color = line.color * tint;
    vec2 world = 0.5 * (ends.xy + ends.zw) + (along * v_at.x + vec2(-along.y, along.x) * v_at.y) * pixel;
    gl_Position = v_color.a == 0.0 ? NOWHERE : matrix * vec4(world, 0.0, 1.0);
}
#else
in vec2 v_at;
flat in vec4 v_shape;
flat in vec4 v_color;
out vec4 color;

void main() {
    float past_end = abs(v_at.x) - v_shape.x;
    float outside = min(max(abs(v_at.y) - v_shape.y, past_end), length(vec2(past_end, v_at.y)) - v_shape.z);
    vec2 covered = clamp(0.5 - vec2(outside, outside - v_shape.w), 0.0, 1.0);
    if (covered.y == 0.0) discard;
    color = vec4(v_color.rgb * covered.x / covered.y, v_color.a * covered.y);
}
#endif
