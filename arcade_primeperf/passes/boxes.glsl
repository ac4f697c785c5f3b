// The parts of the view that need drawing, in pixels from its corner. It follows records.glsl.
uniform vec4 boxes[192];

vec2 to_clip(vec2 pixels) { return pixels / viewport.zw * 2.0 - 1.0; }

// For a pass that is a quad on each box.
vec2 box_corner() {
    const int CORNERS[6] = int[](0, 2, 4, 0, 4, 6);
    vec4 box = boxes[gl_VertexID / 6];
    return mix(box.xy, box.zw, quad_corner(CORNERS[gl_VertexID % 6]) * 0.5 + 0.5);
}
