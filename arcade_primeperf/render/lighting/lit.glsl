// The light map: all the layers in one texel, so that lighting a pixel is one read.
//
// Its colour is what the scene is multiplied by, and its alpha is how much is added. What is added takes
// its hue from the colour, which may pass 1 for that purpose.
const float BRIGHTEST = 1.5;

#if defined(LIT) && defined(VERTEX)
uniform vec4 light_steps;   // on the map, for a pixel across and a pixel up
uniform vec2 light_corner;  // the middle of the view's first pixel
out vec2 v_pixel;  // not noperspective, which llvmpipe gets wrong on clipped triangles
flat out vec4 v_light_steps;  // software GL reads these far faster than uniforms
flat out vec2 v_light_corner;

void place_in_light(vec2 from_view_corner) {
    v_pixel = from_view_corner;
    v_light_steps = light_steps;
    v_light_corner = light_corner;
}
#elif defined(LIT)
in vec2 v_pixel;
flat in vec4 v_light_steps;
flat in vec2 v_light_corner;
uniform sampler2D light_map;
uniform vec3 ambient;

// By whole pixels, since an interpolated place would round differently on each mesh that covers it.
void read_light(out vec3 keep, out vec3 add) {
#if LIT == 0
    keep = ambient;
    add = vec3(0.0);
#else
    vec4 light = textureLod(light_map, v_light_corner + mat2(v_light_steps) * floor(v_pixel), 0.0);
    keep = min(light.rgb * BRIGHTEST, 1.0);
    vec3 tint = light.rgb - 0.8 * min(min(light.r, light.g), light.b);
    add = tint * (light.a / (max(max(tint.r, tint.g), tint.b) + 0.004));
#endif
}
#endif
