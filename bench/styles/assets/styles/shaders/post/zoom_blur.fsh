#version 330

#moj_import <styles:common.glsl>

// Bilinear reads that are not in step with the screen.
void main() {
    vec2 stride = (vec2(0.4, 0.6) - texCoord) / 200.0;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 12; i++) sum += texture(InSampler, texCoord + stride * float(i)).rgb;
    fragColor = vec4(sum / 12.0, 1.0);
}
