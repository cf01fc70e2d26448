#moj_import <ingot:dialect.glsl>
#moj_import <minecraft:fog.glsl>
#moj_import <ingot:core/transforms.glsl>

layout(std140) uniform CloudInfo {
    vec4 CloudColor;
    vec3 CloudOffset;
    vec3 CellSize;
};

// Three bytes a face: half its cell's x, half its z, and a byte with the side in bits 0 to 2,
// "seen from within" in bit 4, "as bright as a top" in bit 5, and the last bits of z and x in 6, 7.
uniform isamplerBuffer CloudFaces;

LOCATION(0) out float vertexDistance;
LOCATION(1) out vec4 vertexColor;

// Down, up, north, south, west and east. Each octal digit is a corner, with x in its lowest bit.
const int INGOT_CORNERS[6] = int[6](00451, 03762, 01320, 04675, 00264, 05731);
const float INGOT_SHADES[6] = float[6](0.7, 1.0, 0.8, 0.8, 0.9, 0.9);

void main() {
    int first = (gl_VertexID >> 2) * 3;
    int flags = texelFetch(CloudFaces, first + 2).x;
    int side = min(flags & 7, 5);
    int turn = (gl_VertexID & 3) ^ ((flags >> 4 & 1) * 3);
    int corner = INGOT_CORNERS[side] >> (3 * turn);
    int x = texelFetch(CloudFaces, first).x * 2 + (flags >> 7 & 1);
    int z = texelFetch(CloudFaces, first + 1).x * 2 + (flags >> 6 & 1);
    vec3 position = vec3(x + (corner & 1), corner >> 1 & 1, z + (corner >> 2 & 1)) * CellSize + CloudOffset;

    gl_Position = ProjMat * ModelViewMat * vec4(position, 1.0);
    vertexDistance = fog_spherical_distance(position);
    vertexColor = vec4(vec3((flags & 32) != 0 ? 1.0 : INGOT_SHADES[side]), FACE_ALPHA) * CloudColor;
}
