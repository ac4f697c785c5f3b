// Fits an animation to the kind of source that it was not made for.
#if !defined(HAS_GLOOM)
// A light's pattern smoulders in the dark.
vec4 gloom(vec2 at, vec3 color) {
#ifdef HAS_GLOW
    return vec4(0.2 * glow(at, color), 1.0);
#else
    return vec4(0.0, 0.0, 0.0, shine(at));
#endif
}
#elif !defined(HAS_SHINE) && !defined(HAS_GLOW)
// A darkness's shape is lit, and its colours shine.
float shine(vec2 at) { return 0.3 + 0.5 * gloom(at, vec3(1.0)).a; }
vec3 glow(vec2 at, vec3 color) {
    vec4 murk = gloom(at, color);
    return 3.0 * murk.rgb * murk.a;
}
#endif
