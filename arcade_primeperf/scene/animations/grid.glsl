// A lattice of force, with bright knots, that a pulse runs through.
float shine(vec2 at) { return 1.0 - 0.55 * CONTRAST; }

vec3 glow(vec2 at, vec3 color) {
    const float CELLS = 5.0;
    vec2 knot = floor(at * CELLS + 0.5), away = at - knot / CELLS;
    float lines = max(stroke(away.x, 0.02), stroke(away.y, 0.02));
    vec2 halo = 1.0 - 2.0 * CELLS * abs(away);
    halo *= halo;
    float pulse = surge(turns(0.38) - 0.8 * (abs(at.x) + abs(at.y)), 0.2);
    float lattice = (lines + 0.15 * dot(halo, halo) + 0.9 * spot(away, 0.04)) * (0.8 + 1.7 * pulse);
    return burn(color, 0.15 + CONTRAST * mix(0.4, lattice, resolved(0.8 / CELLS)));
}
