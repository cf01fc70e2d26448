#version 150

// Makes this frame's state from the last one's, the markers and the clock.

#moj_import <minecraft:globals.glsl>
#moj_import <keydisplay:state.glsl>

uniform sampler2D MarkersSampler;

layout(std140) uniform SamplerInfo {
    vec2 OutSize;
};

in vec2 texCoord;
out vec4 fragColor;

// Time is in steps of 2^-24 of GameTime's 1,200 seconds, so it wraps as a 24-bit integer does.
const int CLOCK_MASK = 0xffffff;
// A second is 13,981.01 steps, and GameTime's rounding moves an interval by up to 2.4.
const int CLICK_LIFETIME = 13978;
// A server sets a client's clock back when it lags. Up to 4.7 seconds back is taken for that.
const int LONGEST_FRAME = CLOCK_MASK - 0xffff;

int read_keys() {
    int last_column = textureSize(MarkersSampler, 0).x - 1;
    int keys = 0;
    for (int key = 0; key < KEY_COUNT; ++key) {
        ivec4 marker = bytes_of(texelFetch(MarkersSampler, ivec2(min(key, last_column), 0), 0));
        keys |= key <= last_column && marker == ivec4(HELD_RGB, 255) ? 1 << key : 0;
    }
    return keys;
}

// A binary search, since a queue is sorted.
int count_survivors(int row, int elapsed) {
    int count = 0;
    for (int stride = 64; stride > 0; stride >>= 1) {
        int probe = min(count + stride, QUEUE_LENGTH);
        count = read_state(ivec2(probe, row)) > elapsed ? probe : count;
    }
    return count;
}

// A click moves the others along by one, so a full queue loses its oldest.
int next_in_queue(ivec2 texel, int clicks, int elapsed) {
    int count = min(count_survivors(texel.y, elapsed) + clicks, QUEUE_LENGTH);
    int source = max(texel.x - clicks, 0);
    int time_left = max(read_state(ivec2(source, texel.y)) - elapsed, 0);
    return texel.x == 0 ? count : source == 0 ? CLICK_LIFETIME : time_left;
}

void main() {
    int now = int(GameTime * 16777216.0) & CLOCK_MASK;
    int advance = (now - read_state(CLOCK_TEXEL)) & CLOCK_MASK;
    int elapsed = advance > LONGEST_FRAME ? 0 : advance;
    int keys = read_keys();
    int newly_held = keys & ~read_state(KEYS_TEXEL);

    ivec2 texel = ivec2(texCoord * OutSize);
    int button = max(texel.y - FIRST_QUEUE_ROW, 0);
    int queued = next_in_queue(texel, newly_held >> button & 1, elapsed);
    int header = texel.x == CLOCK_TEXEL.x ? now : texel.x == KEYS_TEXEL.x ? keys : 0;
    int value = texel.y < FIRST_QUEUE_ROW ? header : queued;
    fragColor = vec4(vec3(ivec3(value >> 16, value >> 8, value) & 255) / 255.0, 1.0);
}
