#ifndef MINECRAFT_OIT_GLSL
#define MINECRAFT_OIT_GLSL

// Ingot blends translucent things directly and never defines OIT, so no phase of it runs.
void executeAlphaOnlyPhase(float depth, float alpha) {}

#endif
