#moj_import <minecraft:sample_lightmap.glsl>

uniform sampler2D Sampler2;

vec4 light_at(ivec2 levels) {
    return sample_lightmap(Sampler2, levels);
}
