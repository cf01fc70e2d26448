#define LIGHT_AT(levels) texelFetch(Sampler2, (levels) / 16, 0)
