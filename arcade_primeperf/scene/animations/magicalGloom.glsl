// A night of its own, veined with cold fire that sinks to the centre, and pricked with dying sparks.
vec4 gloom(vec2 at, vec3 color) {
    float radius = length(at);
    float mist = fractal(at * 1.5 + drift(vec2(0.08, -0.06)));
    float veins = wave(radius * 2.0 + mist * 1.5 + turns(0.14));
    veins *= veins;
    veins *= veins * smoothstep(0.1, 0.6, radius);
    float sparks = motes(spin(at, -turns(0.012)), 4.5, turns(0.2));
    return vec4(burn(color, 0.1 + CONTRAST * (veins * (0.2 + mist) + 3.0 * sparks)), 1.0);
}
