// A texel holds four samples of the signal, a quarter of a texel apart.

uniform vec2 InSize;

const float line_microseconds = 52.6;
const float carrier_megahertz = 3.59754545;
const float signal_low = -1.1183;
const float signal_range = 3.2366;

float carrier_phase(vec2 at) {
    return radians(360.0) * carrier_megahertz * line_microseconds * (at.x + at.y * InSize.y + 0.5);
}
