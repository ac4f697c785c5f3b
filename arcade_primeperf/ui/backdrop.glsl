// A rounded panel with a faint rim. With BLURRED it lies on a blurred copy of what was behind it.
uniform vec4 panel;  // its centre and half size

#ifdef VERTEX
#include "../render/gl/vertex.glsl"
out vec2 v_at, v_screen;

void main() {
    v_at = unindexed_corner() * (panel.zw + pixel);
    gl_Position = matrix * vec4(panel.xy + v_at, 0.0, 1.0);
    v_screen = gl_Position.xy * 0.5 + 0.5;
}
#else
uniform sampler2D blurred;
uniform vec4 fill;
uniform float radius, pixel, pixel_ratio;
in vec2 v_at, v_screen;
out vec4 color;

void main() {
    vec2 past = abs(v_at) - panel.zw + radius;
    float inside = (radius - length(max(past, 0.0)) - min(max(past.x, past.y), 0.0)) / pixel;
    color = vec4(mix(fill.rgb, vec3(1.0), 0.14 * clamp(0.5 + pixel_ratio - inside, 0.0, 1.0)), fill.a);
#ifdef BLURRED
    color = vec4(mix(textureLod(blurred, v_screen, 0.0).rgb, color.rgb, color.a), 1.0);
#endif
    color.a *= clamp(inside + 0.5, 0.0, 1.0);
}
#endif
