#version 150

#moj_import <ingot:dialect.glsl>
#moj_import <ingot:core/transforms.glsl>
#moj_import <ingot:core/globals.glsl>
#moj_import <ingot:core/fog_outputs.glsl>
#moj_import <ingot:core/line_width.glsl>

LOCATION(0) in vec3 Position;
LOCATION(1) in vec4 Color;
// Along the line.
LOCATION(5) in vec3 Normal;

LOCATION(2) out vec4 vertexColor;

// A little nearer than it is, to stay in front of the faces that it borders.
vec4 ingot_to_clip(vec3 position) {
    return ProjMat * vec4((ModelViewMat * vec4(position, 1.0)).xyz * (255.0 / 256.0), 1.0);
}

// Each end of a line is two vertices, which move to either side of it.
void main() {
    vec4 here = ingot_to_clip(Position);
    vec4 ahead = ingot_to_clip(Position + Normal);
    vec2 along = normalize((ahead.xy / ahead.w - here.xy / here.w) * ScreenSize);
    bool turns_left = (gl_VertexID % 2 == 0) == (along.y <= 0.0);
    vec2 across = vec2(-along.y, along.x) * (turns_left ? LineWidth : -LineWidth) / ScreenSize;
    gl_Position = vec4(here.xy + across * here.w, here.zw);
    ingot_measure_fog(Position);
    vertexColor = Color;
}
