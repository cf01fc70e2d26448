#moj_import <minecraft:projection.glsl>
#moj_import <ingot:sampler_info.glsl>

in vec4 Position;

// Places this corner of the unit quad, and returns its coordinate on the output.
vec2 place_vertex() {
    vec4 pixel = vec4(Position.xy * OutSize, 0.0, 1.0);
    gl_Position = vec4((ProjMat * pixel).xy, 0.2, 1.0);
    return Position.xy;
}
