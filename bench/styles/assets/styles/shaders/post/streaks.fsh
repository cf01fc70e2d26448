#version 330

#moj_import <styles:common.glsl>

// A march over the picture that each pixel ends when it meets something brighter.
void main() {
    vec3 own = texture(InSampler, texCoord).rgb;
    vec2 stride = normalize(vec2(0.3, 0.9) - texCoord) * 3.0 / InSize;
    fragColor = vec4(own, 1.0);
    vec2 at = texCoord;
    for (int i = 0; i < 24; i++) {
        at += stride;
        vec3 met = texture(InSampler, at).rgb;
        if (brightness(met) > brightness(own) + 0.1) {
            fragColor.rgb = mix(own, pow(met, vec3(0.8)), exp(-0.1 * float(i)));
            return;
        }
    }
}
