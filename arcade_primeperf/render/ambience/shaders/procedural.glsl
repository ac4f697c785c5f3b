// The end of a procedural effect's shader. With no variant it is the direct way: all the work for every pixel.
//   FIELD_ONLY  writes the field to a small target
//   READ_FIELD  finishes the effect from that target
//   TILE        that target holds one tile of a mirrored pattern, not the screen
uniform vec2 origin;
uniform float unit;
uniform vec4 tile;

#ifndef HAS_FOLD
vec2 fold(vec2 at) { return at; }
#endif
#ifndef HAS_FINISH
vec4 finish(vec4 smooth_part, vec2 at) { return smooth_part; }
#endif

#ifdef VERTEX
out vec2 v_at, v_world, v_screen;

void main() {
#if defined(TILE) && defined(FIELD_ONLY)
    v_screen = vec2((0x16 >> gl_VertexID) & 1, (0x34 >> gl_VertexID) & 1);
    v_world = v_at = mix(tile.xy, tile.zw, v_screen);
    gl_Position = vec4(v_screen * 2.0 - 1.0, 0.0, 1.0);
#else
    v_at = origin + quad_offset() / unit;
    v_world = quad.xy + turned(quad_offset(), heading);
    gl_Position = projected(v_world);
    v_screen = gl_Position.xy * 0.5 + 0.5;
#endif
}
#else
uniform sampler2D fields;
in vec2 v_at, v_world, v_screen;
out vec4 color;

void main() {
#if defined(READ_FIELD) && defined(TILE)
    color = textureLod(fields, (fold(v_at) - tile.xy) / (tile.zw - tile.xy), 0.0);
#elif defined(READ_FIELD)
    color = textureLod(fields, v_screen, 0.0);
#else
    color = clamp(field(fold(v_at)), 0.0, 1.0);
#endif
#ifndef FIELD_ONLY
    color = finish(color, v_at) * strength_at(v_world);
#endif
}
#endif
