// A dome of six-sided plates that slide over it and light up one by one.
float shine(vec2 at) { return 1.0 - 0.55 * CONTRAST; }

vec3 glow(vec2 at, vec3 color) {
    const float PLATES = 3.6;
    const vec2 STRIDE = vec2(1.0, 1.7320508);
    float radius = length(at);
    vec3 skin = on_dome(at);
    // Plates are centred on two rectangular lattices, one in the gaps of the other.
    vec2 field = spin(skin.xy, turns(0.014)) * PLATES / STRIDE;
    vec2 even = floor(field + 0.5), odd = floor(field) + 0.5;
    vec2 from_even = abs(field - even) * STRIDE, from_odd = abs(field - odd) * STRIDE;
    bool is_even = dot(from_even, from_even) < dot(from_odd, from_odd);
    vec2 within = is_even ? from_even : from_odd;
    float inset = 0.5 - max(within.x, dot(within, 0.5 * STRIDE));

    float away = inset / PLATES * (0.25 + 0.75 * skin.z), slope = 1.0 - skin.z;
    float flash = surge(turns(0.231) + dice(2.0 * (is_even ? even : odd)).x, 0.15);
    float plate = flash * flash * flash * smoothstep(0.0, 0.03 + GRAIN, away);
    float mesh = mix(0.5, 2.1 * stroke(away, 0.018) + 0.9 * plate, resolved(0.5 * skin.z / PLATES));
    float shell = mesh * (1.0 + 1.5 * slope) + 1.2 * slope * slope;
    return burn(color, 0.15 + CONTRAST * (shell * under_dome(radius) + 1.8 * stroke(radius - DOME + 0.02, 0.04)));
}
