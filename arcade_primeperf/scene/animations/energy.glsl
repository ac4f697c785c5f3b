// A net of arcs that writhe, and flare where they cross.
float shine(vec2 at) { return 1.0 - 0.5 * CONTRAST; }

vec3 glow(vec2 at, vec3 color) {
    vec2 field = at * 7.0 + TAU * SEED;
    field += 0.8 * sin(field.yx * 0.83 + TAU * vec2(turns(0.19), -turns(0.17)));
    field += 0.25 * sin(vec2(field.x + field.y, field.x - field.y) * 1.9 + TAU * vec2(-turns(0.73), turns(0.61)));
    vec3 away = abs(fract(vec3(field.x, dot(field, vec2(0.5, 0.87)), dot(field, vec2(-0.6, 0.9))) / 4.0) - 0.5) * 0.5;
    float arcs = stroke(away.x, 0.022) + stroke(away.y, 0.022) + stroke(away.z, 0.022);
    vec3 halo = max(1.0 - away * 9.0, 0.0);
    float charge = 0.45 + 0.55 * wave(0.09 * (field.x - field.y) + turns(0.47));
    return burn(color, 0.35 + CONTRAST * charge * (2.0 * arcs + 0.9 * dot(halo, halo)));
}
