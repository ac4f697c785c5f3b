// The light map: all the layers in one texel, so that lighting a pixel is one read.
//
// Its colour is what the scene is multiplied by, and its alpha is how much is added. What is added takes
// its hue from the colour, which may pass 1 for that purpose.
const float BRIGHTEST = 1.5;  // as in light_map.py

#if defined(LIT) && !defined(VERTEX)
uniform sampler2D light_map;
uniform vec4 light_steps;   // for a pixel across and a pixel up
uniform vec2 light_corner;  // of the framebuffer
uniform vec3 ambient;

// Not from an interpolated place, which would round differently on each mesh that covers the pixel.
void read_light(out vec3 keep, out vec3 add) {
#if LIT == 0
    keep = ambient;
    add = vec3(0.0);
#else
    vec4 light = textureLod(light_map, light_corner + mat2(light_steps) * gl_FragCoord.xy, 0.0);
    keep = min(light.rgb * BRIGHTEST, 1.0);
    vec3 tint = light.rgb - 0.8 * min(min(light.r, light.g), light.b);
    add = tint * (light.a / (max(max(tint.r, tint.g), tint.b) + 0.004));
#endif
}
#endif
