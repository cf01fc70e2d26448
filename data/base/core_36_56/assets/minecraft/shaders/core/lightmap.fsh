#version 150

uniform float AmbientLightFactor, SkyFactor, BlockFactor, BrightnessFactor;
uniform vec3 SkyLightColor;

#moj_import <ingot:core/warm_lightmap.fsh>
