#version 150

// Moves each marker's quad onto its key's pixel. Other items are drawn as usual.

#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:fog.glsl>
#moj_import <minecraft:globals.glsl>
#moj_import <minecraft:light.glsl>
#moj_import <minecraft:projection.glsl>
#moj_import <keydisplay:keys.glsl>

uniform sampler2D Sampler0;
uniform sampler2D Sampler2;

in vec3 Position;
in vec4 Color;
in vec2 UV0;
in ivec2 UV2;
in vec3 Normal;

out float sphericalVertexDistance;
out float cylindricalVertexDistance;
out vec4 vertexColor;
out vec2 texCoord0;
// The game's fragment shader declares it, and does not read it.
out vec2 texCoord1;

// Under water the fog starts behind the camera, so 0 would not do.
const float BEFORE_ANY_FOG = -4096.0;

void place_item() {
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
    sphericalVertexDistance = fog_spherical_distance(Position);
    cylindricalVertexDistance = fog_cylindrical_distance(Position);
    vertexColor = minecraft_mix_light(Light0_Direction, Light1_Direction, Normal, Color)
                * texelFetch(Sampler2, UV2 / 16, 0);
}

void place_marker() {
    // Corners run top left, bottom left, bottom right, top right.
    int corner = gl_VertexID & 3;
    ivec2 pixel = ivec2(bytes_of(Color).b + (corner >> 1), corner == 0 || corner == 3 ? 1 : 0);
    gl_Position = vec4(vec2(pixel) * 2.0 / ScreenSize - 1.0, -1.0, 1.0);
    sphericalVertexDistance = BEFORE_ANY_FOG;
    cylindricalVertexDistance = BEFORE_ANY_FOG;
    // Alpha is clamped to 1 before blending, so the pixel gets the texture's colour exactly.
    vertexColor = vec4(1.0, 1.0, 1.0, 2.0);
}

void main() {
    texCoord0 = UV0;
    texCoord1 = vec2(0.0);
    ivec4 texel = bytes_of(textureLod(Sampler0, UV0, 0.0));
    if (texel == ivec4(HELD_RGB, MARKER_ALPHA) || texel == ivec4(RELEASED_RGB, MARKER_ALPHA)) {
        place_marker();
    } else {
        place_item();
    }
}
