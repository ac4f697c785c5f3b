// A token in a ring lies on whole pixels, so that its text does not crawl and a cached copy of it is exact.
// Other art lies where stock arcade puts it.
uniform vec4 lattice;  // pixels for a world unit, across and up, or 0; then where in a pixel the origin lies

const float OFF_TIES = 0.487;  // grids put many tokens on half pixels, where rounding must not waver

vec2 snapped(Instance instance) {
    vec2 corner = (instance.pose.xy - instance.ring_radius) * lattice.xy + lattice.zw;
    bool snaps = instance.ring_radius > 0.0 && lattice.x != 0.0;
    return instance.pose.xy + (snaps ? (floor(corner + OFF_TIES) - corner) / lattice.xy : vec2(0.0));
}

// The pixel at the bottom left of its ring's bounding box.
vec2 ring_corner(Instance instance) {
    vec2 corner = (matrix * vec4(snapped(instance) - instance.ring_radius, instance.pose.z, 1.0)).xy;
    return floor((0.5 + 0.5 * corner) * viewport.zw + 0.5);
}
