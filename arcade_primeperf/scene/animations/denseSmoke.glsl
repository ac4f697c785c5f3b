// Thick billows, lit from above on one side, that fray at the edge.
vec4 gloom(vec2 at, vec3 color) {
    float roll = fractal(at * 1.2 + drift(vec2(0.07, 0.11)));
    vec2 cloud = at * 1.7 + 0.6 * roll + drift(vec2(-0.09, -0.14));
    float billow = fractal(cloud), lit = 0.5 + 3.0 * (billow - fractal(cloud + vec2(-0.09, 0.12)));
    float shade = mix(0.3, clamp(lit, 0.0, 1.0) * billow * 1.3, CONTRAST);
    float thickness = 1.9 - 1.5 * length(at) + 2.2 * CONTRAST * (billow - 0.5);
    return vec4(color * (0.02 + 0.75 * shade), smoothstep(0.2, 1.0, thickness));
}
