#moj_import <ingot:sampler_info.glsl>

uniform mat4 ProjMat;

in vec4 Position;

// Places this corner of the unit quad, and returns its coordinate on the output.
vec2 place_vertex() {
    gl_Position = vec4((ProjMat * vec4(Position.xy * OutSize, 0.0, 1.0)).xy, 0.2, 1.0);
    return Position.xy;
}
