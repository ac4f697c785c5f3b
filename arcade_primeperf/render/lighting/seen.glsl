// How far the party sees a place, from 0 to 1, by the layers that the light map is merged from.
float seen_by(vec4 eyes, float lit) { return max(eyes.r * lit, max(eyes.g, eyes.b)); }

#ifdef SEEN_BY_SIGHT
uniform sampler2D sight, illumination, darkness;
uniform vec4 sight_place, illumination_place, darkness_place;  // a corner, and one over the size
uniform float daylit;

#define AT(layer, place) textureLod(layer, (world - place.xy) * place.zw, 0.0)

float seen(vec2 world) {
    vec4 eyes = AT(sight, sight_place);
    float lit = daylit;
#ifdef SEEN_BY_ILLUMINATION
    lit = AT(illumination, illumination_place).a;
#endif
#ifdef SEEN_BY_DARKNESS
    // The rules hide the ground under its soft rim too.
    eyes.rg *= max(1.0 - 6.0 * AT(darkness, darkness_place).a, 0.0);
#endif
    return seen_by(eyes, lit);
}
#endif
