// The whole light passes through every colour.
float shine(vec2 at) { return 1.0 - 0.45 * CONTRAST; }

vec3 glow(vec2 at, vec3 color) { return spectrum(color, turns(0.111)); }
