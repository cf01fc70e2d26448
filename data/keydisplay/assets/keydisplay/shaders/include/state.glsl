// The layout of the state targets. A texel is a 24-bit integer with red highest, and zero
// throughout is the state with no key held and no click.
#moj_import <keydisplay:keys.glsl>

const ivec2 CLOCK_TEXEL = ivec2(0, 0);
const ivec2 KEYS_TEXEL = ivec2(1, 0);
// Each button has a row: its count, then the time that each click has left, newest first.
const int FIRST_QUEUE_ROW = 1;
const int QUEUE_LENGTH = 99;

uniform sampler2D StateSampler;

int read_state(ivec2 texel) {
    ivec4 bytes = bytes_of(texelFetch(StateSampler, texel, 0));
    return bytes.r << 16 | bytes.g << 8 | bytes.b;
}
