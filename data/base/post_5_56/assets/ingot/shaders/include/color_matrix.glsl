// Each row weighs the input's channels for one channel of the output.
uniform vec3 RedMatrix;
uniform vec3 GreenMatrix;
uniform vec3 BlueMatrix;
uniform vec3 ColorScale = vec3(1.0);
uniform vec3 Offset = vec3(0.0);
uniform vec3 Gray = vec3(0.3, 0.59, 0.11);
uniform float Saturation = 1.8;

vec4 convolve(vec3 color) {
    vec3 mixed = color * mat3(RedMatrix, GreenMatrix, BlueMatrix) * ColorScale + Offset;
    float grey = dot(mixed, Gray);
    return vec4(grey + (mixed - grey) * Saturation, 1.0);
}
