// Merges the light layers, sight and explored ground into the light map that lit.glsl reads.
// Each that is present is defined as 1 if its texels are not the map's own, and as 0 if they are.
#ifdef VERTEX
#include "../gl/screen.glsl"
#else
#include "seen.glsl"
uniform sampler2D illumination, coloration, darkness, sight, explored;
uniform vec4 to_illumination, to_coloration, to_darkness, to_sight, to_explored;
uniform vec3 ambient;
uniform float daylit;  // 1 if the ambient light is enough to see by
in vec2 v_uv;
out vec4 merged;

#define READ(layer, to, other) (other == 1 ? textureLod(layer, to.xy + v_uv * to.zw, 0.0) : texelFetch(layer, ivec2(gl_FragCoord.xy), 0))
const vec3 DARKVISION = vec3(0.46, 0.49, 0.55);
const vec3 REMEMBERED = vec3(0.29, 0.3, 0.35);  // at night
const vec3 SEEN = vec3(0.36, 0.37, 0.42);       // the least light on what is in sight
// The game master's view: the least light on what the party sees, and the tints of the rest.
const vec3 SEEN_LIFTED = vec3(0.72), EXPLORED = vec3(0.8), UNEXPLORED = vec3(0.62, 0.6, 0.8);
const float GROUND = 0.35;  // a typical map's brightness

float peak(vec3 color) { return max(max(color.r, color.g), max(color.b, 1e-4)); }

void main() {
    vec3 light = ambient, added = vec3(0.0);
    float lit = daylit;
#ifdef ILLUMINATION
    vec4 shone = READ(illumination, to_illumination, ILLUMINATION);
    light += (1.0 - ambient) * shone.rgb;
    lit = max(lit, shone.a);
#endif
#ifdef SIGHT
    vec4 eyes = READ(sight, to_sight, SIGHT);
    float seen = seen_by(eyes, lit);
#ifdef GAME_MASTER
    light = max(light, SEEN_LIFTED * seen);
#else
    light = max(light, max(SEEN, DARKVISION * eyes.g));
#endif
#endif
#ifdef COLORATION
    // Mostly through the map's own colours, which keeps its contrast; a plain add would be a flat haze.
    vec3 color = READ(coloration, to_coloration, COLORATION).rgb;
    // Only as far as every channel has room, since clipping one would change the hue.
    vec3 room = (1.0 - light) / max(color, 1e-4) + step(color, vec3(1e-4));
    light += color * min(0.8, min(min(room.r, room.g), room.b));
    added = 0.4 * color;
#endif
#ifdef DARKNESS
    vec4 gloom = READ(darkness, to_darkness, DARKNESS);
#ifdef GAME_MASTER
    gloom.a *= 0.45;
#endif
    light = light * (1.0 - gloom.a) + gloom.rgb;
    added = added * (1.0 - gloom.a) + 0.65 * gloom.rgb;
#endif
#ifdef SIGHT
    light = max(light, DARKVISION * eyes.b);
#endif
    // The light and haze that give typical ground the colour `ground * light + added`.
    float haze = min(peak(added) / peak(light), 1.0) * step(2e-4, peak(added));
    merged = vec4((GROUND * light + added) / (GROUND + haze), haze + HAZE_BIAS * sign(haze));
#ifdef SIGHT
    float known = textureLod(explored, to_explored.xy + v_uv * to_explored.zw, 0.0).r;
#ifdef GAME_MASTER
    merged.rgb *= mix(mix(UNEXPLORED, EXPLORED, known), vec3(1.0), seen);
#else
    merged = mix(vec4(max(0.36 * ambient, REMEMBERED) * known, 0.0), merged, seen);
#endif
#endif
}
#endif
