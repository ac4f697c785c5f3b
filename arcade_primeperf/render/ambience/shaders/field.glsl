// The start of a procedural effect's shader. It then defines `vec4 field(vec2 at)` and includes procedural.glsl.
//
// Python wraps `at` every 64 units, so noise is read only at whole eighths of it.
#include "common.glsl"
#include "../../gl/fractal.glsl"

uniform float grain;  // a pixel of the screen, in the units of `at`

// Noise about 0, turned and scaled by `eighths` as by a complex number, and sliding at `flow` a second.
float noise(vec2 at, vec2 eighths, vec2 flow) {
    vec2 slid = NOISE_PERIOD * vec2(beat(flow.x / NOISE_PERIOD), beat(flow.y / NOISE_PERIOD));
    // From far away fine noise would only sparkle, so it fades as its features shrink to a few pixels.
    float resolved = saturate(1.25 - length(eighths) * grain * 1.2);
    return (fractal(turned(at, eighths / 8.0) + slid + 0.31 * eighths) - 0.5) * resolved;
}
