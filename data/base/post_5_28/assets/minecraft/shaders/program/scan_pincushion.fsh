#version 150

// The scan lines and rounded corners of a tube.

uniform sampler2D DiffuseSampler;
uniform vec2 InSize;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    const float bulge = 0.02;
    vec2 from_middle = texCoord * 2.0 - 1.0;
    vec2 on_tube = texCoord + from_middle * bulge * (dot(from_middle, from_middle) - 0.1);
    vec3 color = texture(DiffuseSampler, texCoord).rgb;
    if (on_tube != clamp(on_tube, 0.0, 1.0)) discard;

    float beam = sin(radians(45.0) * on_tube.y * InSize.y);
    color *= 0.6 + 0.4 * beam * beam;
    fragColor = vec4(pow(mix(vec3(0.05), vec3(1.0), color), vec3(0.8)), 1.0);
}
