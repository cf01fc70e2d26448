// Lays five premultiplied layers over the opaque scene, far to near. At equal depths they go in the
// order declared here.

uniform sampler2D TranslucentSampler;
uniform sampler2D TranslucentDepthSampler;
uniform sampler2D ItemEntitySampler;
uniform sampler2D ItemEntityDepthSampler;
uniform sampler2D ParticlesSampler;
uniform sampler2D ParticlesDepthSampler;
uniform sampler2D WeatherSampler;
uniform sampler2D WeatherDepthSampler;
uniform sampler2D CloudsSampler;
uniform sampler2D CloudsDepthSampler;

in vec2 texCoord;

struct Layer {
    vec4 color;
    float depth;
};

// No input has mipmaps, and an explicit level is defined inside a branch.
vec4 read(sampler2D image) {
    return textureLod(image, texCoord, 0.0);
}

// Greater is farther.
float read_depth(sampler2D depths) {
#ifdef REVERSED_DEPTH
    return -read(depths).r;
#else
    return read(depths).r;
#endif
}

// One that is empty or behind the scene becomes clear, which changes nothing wherever it sorts.
Layer read_layer(sampler2D colors, sampler2D depths, float scene_depth) {
    vec4 color = read(colors);
    float depth = read_depth(depths);
    return Layer(color.a > 0.0 && depth <= scene_depth ? color : vec4(0.0), depth);
}

void put_far_first(inout Layer first, inout Layer second) {
    bool swap = second.depth > first.depth;
    Layer old_first = first;
    first = Layer(swap ? second.color : first.color, swap ? second.depth : first.depth);
    second = Layer(swap ? old_first.color : second.color, swap ? old_first.depth : second.depth);
}

vec3 cover(vec3 behind, Layer layer) {
    return behind * (1.0 - layer.color.a) + layer.color.rgb;
}

vec3 cover_with_layers(vec3 scene, float scene_depth) {
    Layer a = read_layer(TranslucentSampler, TranslucentDepthSampler, scene_depth);
    Layer b = read_layer(ItemEntitySampler, ItemEntityDepthSampler, scene_depth);
    Layer c = read_layer(ParticlesSampler, ParticlesDepthSampler, scene_depth);
    Layer d = read_layer(WeatherSampler, WeatherDepthSampler, scene_depth);
    Layer e = read_layer(CloudsSampler, CloudsDepthSampler, scene_depth);

    // A sorting network needs no indexing. It exchanges only neighbours, so ties keep their order.
    put_far_first(a, b);
    put_far_first(b, c); put_far_first(a, b);
    put_far_first(c, d); put_far_first(b, c); put_far_first(a, b);
    put_far_first(d, e); put_far_first(c, d); put_far_first(b, c); put_far_first(a, b);

    return cover(cover(cover(cover(cover(scene, a), b), c), d), e);
}

vec4 combine_layers(sampler2D scene, sampler2D scene_depths) {
    vec3 color = read(scene).rgb;
    float alphas = read(TranslucentSampler).a + read(ItemEntitySampler).a +
                   read(ParticlesSampler).a + read(WeatherSampler).a + read(CloudsSampler).a;
    // Most pixels have no layer at all.
    if (alphas > 0.0) color = cover_with_layers(color, read_depth(scene_depths));
    return vec4(color, 1.0);
}
