#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_GLOBALS_GLSL
#define MINECRAFT_GLOBALS_GLSL

layout(std140) uniform Globals {
    ivec3 CameraBlockPos;
    float GlintAlpha;
    vec3 CameraOffset;  // That block's corner minus the camera's position.
    float GameTime;     // The fraction of a 20-minute day.
    vec2 ScreenSize;
    int MenuBlurRadius;
    int UseRgss;
};

#endif
