// The light map: all the layers in one texel. Its colour is the light, and its alpha is haze, which that light
// also falls on. A lit pixel is `light * (scene + haze)`, which keeps the light's hue and is one blend.
#if defined(LIT) && defined(VERTEX)
uniform vec4 light_steps;   // on the map, for a pixel across and a pixel up
uniform vec2 light_corner;  // at the view's corner
out vec2 v_pixel;  // not noperspective, which llvmpipe gets wrong on clipped triangles
flat out vec4 v_light_steps;  // software GL reads these far faster than uniforms
flat out vec2 v_light_corner;

void place_in_light(vec2 from_view_corner) {
    v_pixel = from_view_corner;
    v_light_steps = light_steps;
    v_light_corner = light_corner + mat2(light_steps) * vec2(0.5);
}
#elif defined(LIT)
in vec2 v_pixel;
flat in vec4 v_light_steps;
flat in vec2 v_light_corner;
uniform sampler2D light_map;
uniform vec3 ambient;

// By whole pixels, since an interpolated place would round differently on each mesh that covers it.
vec3 lit(vec3 scene) {
#if LIT == 0
    return ambient * scene;
#else
    vec4 light = textureLod(light_map, v_light_corner + mat2(v_light_steps) * floor(v_pixel), 0.0);
    return min(light.rgb * (scene + max(light.a - HAZE_BIAS, 0.0)), 1.0);
#endif
}
#endif
