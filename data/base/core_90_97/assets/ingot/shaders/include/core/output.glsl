#moj_import <minecraft:oit.glsl>

#ifdef OIT_ALPHA_ONLY
void ingot_write(vec4 color) {
    executeAlphaOnlyPhase(gl_FragCoord.z, color.a);
}
#else
layout(location = 0) out vec4 fragColor;

void ingot_write(vec4 color) {
#ifdef OIT_ACCUMULATE
    color = sampleColorForAccumulation(color);
#endif
#if defined(HAS_FOG) && !defined(FADES) && defined(OIT_ACCUMULATE)
    color = FOGGED(color, vec4(FogColor.rgb * color.a, FogColor.a));
#elif defined(HAS_FOG) && !defined(FADES)
    color = FOGGED(color, FogColor);
#endif
    fragColor = color;
}
#endif
