#version 150

layout(std140) uniform LightmapInfo {
    float AmbientLightFactor, SkyFactor, BlockFactor;
    float NightVisionFactor, DarknessScale, DarkenWorldFactor, BrightnessFactor;
    vec3 SkyLightColor;
};

#moj_import <ingot:core/warm_lightmap.fsh>
