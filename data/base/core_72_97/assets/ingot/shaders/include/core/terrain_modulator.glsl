// Terrain has none.
#define ColorModulator vec4(1.0)
