// A bubble of light: a bright rim, a highlight, and a film that slides over its skin.
float shine(vec2 at) { return mix(1.0, 0.35 + 0.2 * under_dome(length(at)), CONTRAST); }

vec3 glow(vec2 at, vec3 color) {
    float radius = length(at);
    vec3 skin = on_dome(at);
    float film = fractal(skin.xy * vec2(0.5, 0.9) + drift(vec2(0.16, 0.07)));
    float slope = 1.0 - skin.z, sheen = wave(2.2 * film + skin.z);
    float shell = sheen * sheen * (0.45 + 2.0 * slope) + 3.4 * slope * slope + 1.6 * spot(at - vec2(-0.27, 0.33), 0.18);
    return burn(color, 0.2 + CONTRAST * (shell * under_dome(radius) + 2.0 * stroke(radius - DOME + 0.02, 0.04)));
}
