// The start of a vertex shader that fetches its own records. There are no vertex buffers: an index holds a
// record's number, a kind and a corner. A DIRECT variant has no indices, and its records are uniforms.
uniform mat4 matrix;
uniform vec4 viewport;
uniform float pixel;   // world units
uniform float pixel_ratio;  // pixels in a point
uniform float fringe;  // pixels by which a mesh must pass an antialiased edge

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);  // clipped away

vec4 unpack(uint color) { return vec4((uvec4(color) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0; }

const int QUAD[6] = QUAD_CORNERS;

// An octagon's corners are numbered anticlockwise from the bottom left, and its even ones make a quad.
vec2 quad_corner(int corner) { return vec2(((corner + 2) >> 2) & 1, corner >> 2) * 2.0 - 1.0; }
vec2 unindexed_corner() { return quad_corner(QUAD[gl_VertexID % 6]); }

#ifdef DIRECT
uniform uvec4 direct[DIRECT_TEXELS];
int vertex_record() { return gl_VertexID / 6; }
int vertex_corner() { return QUAD[gl_VertexID % 6]; }
#else
int vertex_record() { return gl_VertexID >> RECORD_SHIFT; }
int vertex_kind() { return (gl_VertexID & ((1 << RECORD_SHIFT) - 1)) >> KIND_SHIFT; }
int vertex_corner() { return gl_VertexID & ((1 << KIND_SHIFT) - 1); }
#endif

#pragma records
