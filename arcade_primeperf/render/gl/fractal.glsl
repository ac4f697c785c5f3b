// Fractal noise from 0 to 1, with features about one unit wide. It repeats every NOISE_PERIOD.
const float NOISE_PERIOD = 8.0;

#ifdef BAKED_NOISE
uniform sampler2D noise_texture;

float fractal(vec2 at) { return textureLod(noise_texture, at / NOISE_PERIOD, 0.0).r; }
#else
// Integer hashing gives the same noise on every GPU, which sin() does not.
float slope_at(vec2 cell, vec2 offset, float period) {
    uvec2 wrapped = uvec2(ivec2(cell) & (int(period) - 1));
    uint hash = (wrapped.x + 131u * wrapped.y + 977u * uint(period)) * 0x9E3779B1u;
    hash = (hash ^ (hash >> 15)) * 0x85EBCA6Bu;
    return dot(vec2((hash >> 8) & 255u, hash >> 24) / 127.5 - 1.0, offset);
}

float octave(vec2 at, float period) {
    vec2 cell = floor(at), within = at - cell;
    vec2 ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    const vec2 X = vec2(1.0, 0.0), Y = vec2(0.0, 1.0);
    return mix(mix(slope_at(cell, within, period), slope_at(cell + X, within - X, period), ease.x),
               mix(slope_at(cell + Y, within - Y, period), slope_at(cell + 1.0, within - 1.0, period), ease.x),
               ease.y);
}

float fractal(vec2 at) {
    float sum = 0.0, frequency = 1.0;
    for (int i = 0; i < 4; i++) {
        sum += octave(at * frequency + 0.37 * float(i), NOISE_PERIOD * frequency) / frequency;
        frequency *= 2.0;
    }
    return clamp(0.5 + 0.75 * sum, 0.0, 1.0);
}
#endif
