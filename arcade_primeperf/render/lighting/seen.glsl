// How far the party sees a point of the world, from 0 to 1. It reads the layers that the light map is merged from.
#ifdef SEEN_BY_SIGHT
uniform sampler2D sight, illumination;
uniform vec4 sight_place, illumination_place;  // a corner, and one over the size
uniform float daylit;

float seen(vec2 world) {
    vec4 eyes = textureLod(sight, (world - sight_place.xy) * sight_place.zw, 0.0);
    float lit = daylit;
#ifdef SEEN_BY_ILLUMINATION
    lit = textureLod(illumination, (world - illumination_place.xy) * illumination_place.zw, 0.0).a;
#endif
    return max(eyes.r * lit, eyes.g);
}
#endif
