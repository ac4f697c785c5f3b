// The parts of the view that need drawing, in pixels from its corner. It follows records.glsl.
uniform vec4 boxes[192];

vec2 to_clip(vec2 pixels) { return pixels / viewport.zw * 2.0 - 1.0; }

// For a pass that is a quad on each box.
vec2 box_corner() {
    vec4 box = boxes[min(gl_VertexID / 6, 191)];
    return mix(box.xy, box.zw, listed_corner() * 0.5 + 0.5);
}
