#version 150

// For the overworld, without night vision, darkness or a boss.
#moj_import <ingot:core/light_levels.glsl>

layout(std140) uniform LightmapInfo {
    float SkyFactor, BlockFactor, NightVisionFactor, DarknessScale;
    float BossOverlayWorldDarkeningFactor, BrightnessFactor;
    vec3 BlockLightTint, SkyLightColor, AmbientColor, NightVisionColor;
};

void main() {
    vec2 light = light_curve(light_levels()) * vec2(BlockFactor, SkyFactor);
    float from_middle = 2.0 * light_levels().x - 1.0;
    vec3 tint = mix(BlockLightTint, vec3(1.0), 0.9 * from_middle * from_middle);
    vec3 color = clamp(tint * light.x + SkyLightColor * light.y + AmbientColor, 0.0, 1.0);
    vec3 peak = vec3(max(color.r, max(color.g, color.b)));
    fragColor = vec4(mix(color, color * brighten(peak) / peak, BrightnessFactor), 1.0);
}
