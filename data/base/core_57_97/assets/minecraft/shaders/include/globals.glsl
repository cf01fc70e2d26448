#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_GLOBALS_GLSL
#define MINECRAFT_GLOBALS_GLSL

layout(std140) uniform Globals {
    vec2 ScreenSize;
    float GlintAlpha;
    float GameTime;  // The fraction of a 20-minute day.
    int MenuBlurRadius;
};

#endif
