// A lighthouse: one beam that sweeps round, clockwise.
float beam(vec2 at) {
    vec2 turned = spin(at, -turns(0.2));
    float ahead = max(turned.y, 0.0);
    return stroke(turned.x, 0.03 + 0.55 * ahead) * smoothstep(-0.03 - GRAIN, 0.05 + GRAIN, turned.y);
}

float shine(vec2 at) { return mix(1.0, 0.15 + 1.2 * beam(at) + 0.5 * spot(at, 0.3), CONTRAST); }

vec3 glow(vec2 at, vec3 color) {
    return burn(color, 0.1 + spot(at, 0.08) + CONTRAST * beam(at) * (1.2 + 3.0 * dot(at, at)));
}
