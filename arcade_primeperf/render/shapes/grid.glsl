// One thin quad per line or hexagon's side, so the pixels between the lines cost nothing.
// Positions are in cells, with a cell's centre at (0, 0). Hexagons have pointy tops here.
#ifdef VERTEX
#define VARYING flat out
#else
#define VARYING flat in
#endif
// Copies of the uniforms, since software GL reads these far faster.
VARYING vec4 v_start, v_extent, v_to_cells, v_ink;
VARYING vec3 v_line;
VARYING int v_side;

const int ANY_SIDE = -1;

#ifdef VERTEX
#include "../gl/vertex.glsl"
#include "../gl/rectangles.glsl"
uniform vec2 start;   // the pixel of (0, 0)
uniform vec4 extent;  // what to cover
uniform vec3 line;    // half its width and a cell's width, in pixels; how sharp its edge is
uniform vec4 to_pixels, to_cells, ink;
uniform int columns;  // 0 for a quad on each rectangle instead

void main() {
    int quad = gl_VertexID / 6;
    vec2 corner = unindexed_corner();
    v_start = vec4(start, flip < 0.0 ? vec2(-1.0, viewport.w) : vec2(1.0, 0.0));
    v_extent = extent, v_to_cells = to_cells, v_ink = ink, v_line = line;
    // Only as far as there is ink or, with MSAA, to the corners of those pixels.
    float reach = (line.x + 0.5 / line.z + (fringe > 0.5 ? 0.75 : 0.05)) / line.y;
    vec2 at = mix(extent.xy - reach, extent.zw + reach, corner * 0.5 + 0.5);
    v_side = ANY_SIDE;
    if (columns > 0) {
#ifdef HEXAGONS
        v_side = quad % 3;
        int row = quad / 3 / columns - 1, column = quad / 3 % columns - 1;
        vec2 normal = v_side == 0 ? vec2(1.0, 0.0) : vec2(1.5 - float(v_side), STRIDE);
        at = vec2(float(column) - 0.5 * float(row & 1), float(row) * STRIDE)
            + normal * (0.5 + corner.x * reach)
            + vec2(-normal.y, normal.x) * corner.y * (STRIDE / 3.0 + 1.0 / line.y);
#else
        v_side = int(quad >= columns);
        if (v_side == 0) at.x = float(quad) - 0.5 + corner.x * reach;
        else at.y = float(quad - columns) - 0.5 + corner.y * reach;
#endif
    }
    vec2 on_screen = start + to_pixels.xy * at.x + to_pixels.zw * at.y;
    gl_Position = vec4(to_clip(columns > 0 ? on_screen - viewport.xy : rectangle_corner()), 0.0, 1.0);
}
#else
out vec4 color;

void main() {
    // Not from a varying: quads that overlap must agree exactly on whose pixel this is.
    vec2 on_screen = vec2(gl_FragCoord.x, v_start.w + v_start.z * gl_FragCoord.y) - v_start.xy;
    vec2 at = v_to_cells.xy * on_screen.x + v_to_cells.zw * on_screen.y;
#ifdef HEXAGONS
    const vec2 PERIOD = vec2(1.0, 2.0 * STRIDE);
    vec2 even = (fract(at / PERIOD + 0.5) - 0.5) * PERIOD, odd = even - sign(even) * 0.5 * PERIOD;
    vec2 within = dot(even, even) <= dot(odd, odd) ? even : odd;
    vec2 toward = vec2(abs(within.x), dot(abs(within), vec2(0.5, STRIDE)));
    int side = toward.x >= toward.y ? 0 : within.x * within.y > 0.0 ? 1 : 2;
#else
    vec2 toward = abs(fract(at + 0.5) - 0.5);
    int side = int(toward.x < toward.y);
#endif
    vec2 beyond = max(v_extent.xy - at, at - v_extent.zw);
    float gap = max(0.5 - max(toward.x, toward.y), max(beyond.x, beyond.y)) * v_line.y;
    // Only the nearest line inks a pixel, or every joint would be a darker dot.
    float owned = float(v_side == side || v_side == ANY_SIDE);
    color = vec4(v_ink.rgb, v_ink.a * owned * clamp(0.5 + (v_line.x - gap) * v_line.z, 0.0, 1.0));
}
#endif
