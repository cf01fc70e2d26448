#moj_import <minecraft:light.glsl>

#define IS_SHADED

uniform vec3 Light0_Direction;
uniform vec3 Light1_Direction;
