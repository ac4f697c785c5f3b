// Reading records: from a table or, in a DIRECT variant, from the uniforms of this one call.

uniform mat4 matrix;
uniform vec4 viewport;
uniform float pixel;  // world units
uniform float fringe;  // pixels by which a mesh must pass a smoothed edge

uvec4 record(usampler2D table, int texels, int row, int texel) {
    return texelFetch(table, ivec2((row & 127) * texels + texel, row >> 7), 0);
}

vec4 floats(uvec4 words) { return uintBitsToFloat(words); }

vec4 unpack(uint color) { return vec4((uvec4(color) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0; }

const int QUAD[6] = int[](0, 2, 4, 0, 4, 6);

// An index is row << 5 | kind << 3 | corner.
#ifdef DIRECT
uniform uvec4 direct[64];
int vertex_row() { return gl_VertexID / 6; }
int vertex_kind() { return 0; }
int vertex_corner() { return QUAD[gl_VertexID % 6]; }
#define OWN_RECORD(table, texels, texel) direct[vertex_row() * texels + texel]
#else
int vertex_row() { return gl_VertexID >> 5; }
int vertex_kind() { return (gl_VertexID >> 3) & 3; }
int vertex_corner() { return gl_VertexID & 7; }
#define OWN_RECORD(table, texels, texel) record(table, texels, vertex_row(), texel)
#endif

// Anticlockwise from the bottom left. An odd corner of an octagon falls on the even one before it.
vec2 quad_corner(int corner) { return vec2(((corner + 2) >> 2) & 1, corner >> 2) * 2.0 - 1.0; }

// The same, for quads drawn without indices.
vec2 listed_corner() { return quad_corner(QUAD[gl_VertexID % 6]); }

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);
