#version 330

#moj_import <styles:common.glsl>

// A divergent walk through a grid of hashed cells.
void main() {
    vec3 ray = normalize(vec3(texCoord.x - 0.43, 0.6 * texCoord.y - 0.47, 0.8));
    ivec3 cell = ivec3(0, 6, 0);
    ivec3 stride = ivec3(sign(ray));
    vec3 across = abs(1.0 / ray);
    vec3 next = 0.5 * across;
    fragColor = texture(InSampler, texCoord);
    for (int i = 0; i < 48; i++) {
        int axis = next.x < next.y ? (next.x < next.z ? 0 : 2) : (next.y < next.z ? 1 : 2);
        next[axis] += across[axis];
        cell[axis] += stride[axis];
        float height = unit_hash(cell.xz);
        if (float(cell.y) < 5.0 * height * height) {
            fragColor.rgb = vec3(0.4 + 0.6 * height, 0.8, 0.5) * (1.0 - 0.2 * float(axis));
            break;
        }
    }
}
