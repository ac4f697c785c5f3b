// The end of a particle shader. With TRIANGLES each particle is one; without, each pixel finds its own
// on each of SHEETS.
uniform vec4 sheet_places[SHEETS];  // the quad's centre from the first cell's corner; a cell's width; strength
uniform ivec4 sheet_cells[SHEETS];  // the first cell's x and y; columns; how many cells the sheets before have
uniform vec4 lattice;               // its heading; a cell's height; how far the zoom has gone to the next sheet

Particle particle_in(int sheet, ivec2 cell) {
    uint seed = seed_of((sheet_cells[sheet].xy + cell) & (CELL_NUMBERS - 1));
    float is_there = step(dice(seed).x, density);
    Particle one = particle(seed, max(float(sheet) - lattice.w, 0.0), pixel * pixel_ratio / sheet_places[sheet].z);
    vec2 pitch = vec2(1.0, lattice.z);
    one.reach = min(one.reach, 0.5 * pitch - abs(one.at));
    one.at += (vec2(cell) + 0.5) * pitch;
    one.ink *= is_there * sheet_places[sheet].w;
    return one;
}

#if defined(VERTEX) && defined(TRIANGLES)
out vec2 v_at, v_world;
flat out vec4 v_ink, v_shape;

void main() {
    int number = gl_VertexID / 3, corner = gl_VertexID - 3 * number, sheet = 0;
    for (int next = 1; next < SHEETS; next++) sheet += int(number >= sheet_cells[next].w);
    number -= sheet_cells[sheet].w;
    int row = number / sheet_cells[sheet].z;
    Particle one = particle_in(sheet, ivec2(number - row * sheet_cells[sheet].z, row));
    v_at = corner == 2 ? vec2(0.0, 2.0) : vec2(corner == 0 ? -1.7321 : 1.7321, -1.0);  // encloses the unit circle
    // Half a pixel more, or multisampling would dim the pixels that its sides cross.
    v_at *= 1.0 + 0.5 * pixel / (sheet_places[sheet].z * one.reach);
    v_ink = one.ink;
    v_shape = one.shape;
    vec2 offset = one.at - sheet_places[sheet].xy + v_at * one.reach * float(one.ink != vec4(0.0));
    v_world = quad.xy + turned(offset * sheet_places[sheet].z, lattice.xy);
    gl_Position = projected(v_world);
}
#elif defined(TRIANGLES)
in vec2 v_at, v_world;
flat in vec4 v_ink, v_shape;
out vec4 color;

void main() { color = shade(v_at, v_ink, v_shape) * strength_at(v_world); }
#elif defined(VERTEX)
out vec2 v_offset, v_world;

void main() {
    v_offset = turned(quad_offset(), lattice.xy * vec2(1.0, -1.0));
    v_world = quad.xy + quad_offset();
    gl_Position = projected(v_world);
}
#else
in vec2 v_offset, v_world;
out vec4 color;

void main() {
    float strength = strength_at(v_world);
    color = vec4(0.0);
    for (int sheet = 0; sheet < SHEETS; sheet++) {
        vec2 at = sheet_places[sheet].xy + v_offset / sheet_places[sheet].z;
        Particle one = particle_in(sheet, ivec2(floor(at / vec2(1.0, lattice.z))));
        color = over(shade((at - one.at) / one.reach, one.ink, one.shape) * strength, color);
    }
}
#endif
