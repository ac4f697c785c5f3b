// Puts veils that were drawn small onto the screen.
#define READ_FIELD
#include "common.glsl"
#include "veil.glsl"
