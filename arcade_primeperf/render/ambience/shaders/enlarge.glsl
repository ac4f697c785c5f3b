// Upsamples effects that were drawn at a low resolution.
#define READ_FIELD
#include "common.glsl"
#include "procedural.glsl"
