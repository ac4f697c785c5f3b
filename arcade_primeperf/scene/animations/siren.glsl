// Two beams, back to back, that whirl and flash in turn. They are red and blue on a light without colour.
float shine(vec2 at) { return 1.0 - 0.7 * CONTRAST; }

vec3 glow(vec2 at, vec3 color) {
    float radius = length(at), facing = spin(at, -turns(0.6)).y / (radius + 0.04);
    float flash = wave(turns(1.2)), colorless = smoothstep(0.7, 1.0, min(min(color.r, color.g), color.b));
    vec2 beams = smoothstep(0.3, 0.95, vec2(facing, -facing)) * (1.6 + 1.4 * vec2(flash, 1.0 - flash));
    vec3 front = mix(color, vec3(1.0, 0.04, 0.03), colorless), back = mix(color, vec3(0.05, 0.22, 1.0), colorless);
    return CONTRAST * (beams.x * front + beams.y * back) + 1.5 * spot(at, 0.12);
}
