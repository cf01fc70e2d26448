// Moves a colour away from the grey of its own brightness.
vec3 boost_saturation(vec3 color, float gain) {
    float grey = dot(color, vec3(0.3, 0.59, 0.11));
    return grey + (color - grey) * gain;
}
