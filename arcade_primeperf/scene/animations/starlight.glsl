// A four-pointed star in a shimmer of fine rays, with lesser stars twinkling round it.
float shine(vec2 at) { return 1.0 - 0.5 * CONTRAST; }

vec3 glow(vec2 at, vec3 color) {
    float radius = length(at);
    float shimmer = fractal(vec2(bearing(at) * NOISE_PERIOD * 2.0, radius * 0.2) + drift(vec2(0.06, -0.3)));
    float rays = smoothstep(0.4, 0.8, shimmer) * smoothstep(0.05, 0.3, radius) * resolved(0.35 * radius);
    vec2 sky = spin(at, turns(0.012)), arm = abs(sky);
    float taper = max(1.0 - radius * (0.9 + 0.5 * shimmer * smoothstep(0.1, 0.3, radius)), 0.0);
    float points = stroke(min(arm.x, arm.y), 0.008 + 0.04 * taper * taper) * taper;
    float stars = motes(sky, 5.0, turns(0.331));
    return burn(color, 0.15 + 1.6 * spot(at, 0.15) + 0.6 * spot(at, 0.5) + CONTRAST * (1.2 * rays + 3.5 * points + 6.0 * stars));
}
