// For the overworld, without night vision, darkness or a boss.
#moj_import <ingot:core/light_levels.glsl>

vec3 towards_grey(vec3 color) {
    return mix(color, vec3(0.75), 0.04);
}

void main() {
    vec2 light = mix(light_curve(light_levels()), vec2(1.0), AmbientLightFactor);
    float torch = light.x * BlockFactor;
    vec3 warmth = vec3(1.0, (torch * 0.6 + 0.4) * 0.6 + 0.4, torch * torch * 0.6 + 0.4);
    vec3 color = clamp(towards_grey(warmth * torch + SkyLightColor * light.y * SkyFactor), 0.0, 1.0);
    fragColor = vec4(towards_grey(mix(color, brighten(color), BrightnessFactor)), 1.0);
}
