// Bakes one period of the very function that runs when noise_texture is off.
#ifdef VERTEX
#include "screen.glsl"
#else
#include "fractal.glsl"
in vec2 v_uv;
out vec4 color;

void main() { color = vec4(fractal(v_uv * NOISE_PERIOD)); }
#endif
