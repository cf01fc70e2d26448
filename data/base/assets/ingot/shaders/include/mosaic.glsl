#moj_import <ingot:sampler_info.glsl>
#moj_import <ingot:saturation.glsl>

// Square cells of `side` texels, with `steps` steps from black to white.
vec4 mosaic(sampler2D image, vec2 at, float side, float steps, float saturation) {
    // A cell's corner lies between texels. This keeps rounding from choosing the one outside it.
    const float inset_texels = 1.0 / 1024.0;
    vec2 cell = floor(at * (InSize / side));
    vec3 color = texture(image, (cell * side + inset_texels) / InSize).rgb;
    return vec4(boost_saturation(floor(color * steps) / steps, saturation), 1.0);
}
