// Puts all the light layers onto the scene in one pass. Each layer multiplies and adds, so together they
// come to `scene * keep + add`, which blending does without a copy of the scene.
#ifdef VERTEX
#include "screen.glsl"
#else
uniform sampler2D background, illumination, coloration, darkness;
uniform vec3 ambient;
in vec2 v_uv;
layout(location = 0, index = 0) out vec4 add;
layout(location = 0, index = 1) out vec4 keep;

// A layer at full size needs no filtering, which is half the cost of a read.
#define READ(layer, scaled) (scaled == 1 ? textureLod(layer, v_uv, 0.0) : texelFetch(layer, ivec2(v_uv * vec2(textureSize(layer, 0))), 0))

void main() {
    vec3 light = ambient, added = vec3(0.0);
#ifdef ILLUMINATION
    light += (1.0 - ambient) * READ(illumination, ILLUMINATION).rgb;
#endif
#ifdef COLORATION
    // Mostly through the map's own colours, which keeps its contrast; a plain add would be a flat veil.
    vec3 color = READ(coloration, COLORATION).rgb;
    light = min(light + 0.8 * color, 1.0);
    added = 0.4 * color;
#endif
#ifdef BACKGROUND
    vec4 adjusted = READ(background, BACKGROUND);
    added += adjusted.rgb * light;
    light *= 1.0 - adjusted.a;
#endif
#ifdef DARKNESS
    vec4 gloom = READ(darkness, DARKNESS);
    added = added * (1.0 - gloom.a) + gloom.rgb;
    light *= 1.0 - gloom.a;
#endif
    add = vec4(added, 0.0);
    keep = vec4(light, 1.0);
}
#endif
