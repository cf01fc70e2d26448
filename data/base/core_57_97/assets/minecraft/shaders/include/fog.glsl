#moj_import <ingot:core/version.glsl>
#ifndef MINECRAFT_FOG_GLSL
#define MINECRAFT_FOG_GLSL

layout(std140) uniform Fog {
    vec4 FogColor;
    float FogEnvironmentalStart;
    float FogEnvironmentalEnd;
    float FogRenderDistanceStart;
    float FogRenderDistanceEnd;
    float FogSkyEnd;
    float FogCloudsEnd;
};

// Not a clamp: the game turns fog off with a start that equals its end.
float linear_fog_value(float reach, float start, float end) {
    return reach <= start ? 0.0 : reach >= end ? 1.0 : (reach - start) / (end - start);
}

// The air fogs a sphere around the camera, and the edge of the world a cylinder.
float total_fog_value(float spherical, float cylindrical, float air_start, float air_end,
                      float edge_start, float edge_end) {
    float air = linear_fog_value(spherical, air_start, air_end);
    float edge = linear_fog_value(cylindrical, edge_start, edge_end);
    return max(air, edge);
}

// The fog's alpha is its strength. The colour's alpha is kept.
vec4 apply_fog(vec4 color, float spherical, float cylindrical, float air_start, float air_end,
               float edge_start, float edge_end, vec4 fog) {
    float amount = total_fog_value(spherical, cylindrical, air_start, air_end, edge_start, edge_end);
    color.rgb = mix(color.rgb, fog.rgb, amount * fog.a);
    return color;
}

float fog_spherical_distance(vec3 from_camera) {
    return length(from_camera);
}

float fog_cylindrical_distance(vec3 from_camera) {
    return max(length(from_camera.xz), abs(from_camera.y));
}

#endif
