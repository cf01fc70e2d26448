#moj_import <ingot:dialect.glsl>
#moj_import <minecraft:matrix.glsl>
#moj_import <ingot:core/globals.glsl>
#moj_import <ingot:core/output.glsl>

uniform sampler2D Sampler0;
uniform sampler2D Sampler1;
#ifndef PORTAL_LAYERS
uniform int EndPortalLayers;
#define PORTAL_LAYERS EndPortalLayers
#endif

LOCATION(0) in vec4 texProj0;

// Layers of stars, fixed to the screen, that each drift their own way.
void main() {
    vec2 screen = texProj0.xy / texProj0.w;
    vec3 color = texture(Sampler0, screen).rgb * 0.1;
    for (int i = 1; i <= PORTAL_LAYERS; ++i) {
        float layer = float(i);
        vec2 place = mat2_rotate_z(layer * 2.4) * screen * (4.5 - layer / 4.0);
        color += texture(Sampler1, place + vec2(0.0, GameTime * layer)).rgb * vec3(0.1, 0.2, 0.2);
    }
    ingot_write(vec4(color, 1.0));
}
