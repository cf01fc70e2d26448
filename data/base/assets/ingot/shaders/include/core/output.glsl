out vec4 fragColor;

void ingot_write(vec4 color) {
#if defined(HAS_FOG) && !defined(FADES)
    color = FOGGED(color, FogColor);
#endif
    fragColor = color;
}
