// The dirty rectangles, in pixels from the view's corner. Include it after vertex.glsl.
uniform vec4 rectangles[MOST_RECTANGLES];

vec2 to_clip(vec2 pixels) { return pixels / viewport.zw * 2.0 - 1.0; }

// For a pass that is a quad on each rectangle.
vec2 rectangle_corner() {
    vec4 rectangle = rectangles[min(gl_VertexID / 6, MOST_RECTANGLES - 1)];
    return mix(rectangle.xy, rectangle.zw, unindexed_corner() * 0.5 + 0.5);
}
