// Ripples that spread from the centre, steep in front and trailing behind.
float ripple(float radius) {
    return mix(0.35, surge(turns(0.451) - radius * 4.5, 0.3), smoothstep(0.0, 0.12, radius) * resolved(0.2));
}

float shine(vec2 at) { return 1.0 - 0.6 * CONTRAST * (1.0 - ripple(length(at))); }

vec3 glow(vec2 at, vec3 color) {
    float radius = length(at);
    return burn(color, mix(0.5, ripple(radius) * (1.4 + 1.4 * radius), CONTRAST));
}
