#version 330

#moj_import <styles:common.glsl>

// The brightest and darkest of a neighbourhood whose size is a uniform.
void main() {
    int reach = int(InSize.y / OutSize.y) + 1;
    vec3 high = vec3(0.0);
    vec3 low = vec3(1.0);
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            if (abs(x) + abs(y) > reach) continue;
            vec3 color = texture(InSampler, texCoord + vec2(x, y) / InSize).rgb;
            high = max(high, color);
            low = min(low, color);
        }
    }
    fragColor = vec4(mix(low, high, step(0.5, texCoord.x)), 1.0);
}
