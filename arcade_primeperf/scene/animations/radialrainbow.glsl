// Rings of every colour, spreading outwards with red in front.
float shine(vec2 at) { return 1.0 - 0.55 * CONTRAST; }

vec3 glow(vec2 at, vec3 color) {
    float radius = length(at);
    return spectrum(color, turns(0.231) - 2.0 * radius) * (1.0 + 0.6 * radius);
}
