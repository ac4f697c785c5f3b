// Patches of soot that drift over the light, hide the ground and are lined with its glow.
float soot(vec2 at) {
    // Both layers need this, so it churns by a sine and not by a second noise.
    vec2 churn = 0.16 * sin(at.yx * 6.0 + TAU * vec2(turns(0.14), -turns(0.19)));
    return fractal(at * 1.9 + churn + drift(vec2(-0.17, -0.1)));
}

float shine(vec2 at) { return 1.0 - CONTRAST * smoothstep(0.36, 0.66, soot(at)); }

vec3 glow(vec2 at, vec3 color) {
    float thickness = soot(at), lining = smoothstep(0.25, 0.46, thickness) - smoothstep(0.42, 0.7, thickness);
    return color * (0.12 + 1.1 * CONTRAST * lining);
}
