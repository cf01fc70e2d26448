// Places this corner of a triangle that covers the output, and returns its coordinate there.
vec2 place_vertex() {
    vec2 corner = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    return corner;
}
