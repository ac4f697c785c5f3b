// The light map: all the layers in one texel, so that lighting a pixel is one read.
//
// Its colour is what the scene is multiplied by, and its alpha is how much is added. What is added takes
// its hue from the colour, which may pass 1 for that purpose.
const float BRIGHTEST = 1.5;  // as in light_map.py

#if defined(VERTEX)
uniform vec4 to_light_map;

vec2 on_light_map(vec2 world) { return (world - to_light_map.xy) * to_light_map.zw; }
#elif defined(LIT)
uniform sampler2D light_map;
uniform vec3 ambient;

void read_light(vec2 uv, out vec3 keep, out vec3 add) {
#if LIT == 0
    keep = ambient;
    add = vec3(0.0);
#else
    vec4 light = textureLod(light_map, uv, 0.0);
    keep = min(light.rgb * BRIGHTEST, 1.0);
    vec3 tint = light.rgb - 0.8 * min(min(light.r, light.g), light.b);
    add = tint * (light.a / (max(max(tint.r, tint.g), tint.b) + 0.004));
#endif
}
#endif
