// What the core and post stages agree on.

// Key k has pixel (k, 0) of the item layer and bit k of the state. items/markers.json gives k as
// the blue byte of each marker's tint.
const int ATTACK = 0;
const int USE = 1;
const int FORWARD = 2;
const int LEFT = 3;
const int BACK = 4;
const int RIGHT = 5;
const int JUMP = 6;
const int KEY_COUNT = 7;

// The colours of textures/item/released.png and held.png.
const ivec3 RELEASED_RGB = ivec3(11, 37, 59);
const ivec3 HELD_RGB = ivec3(83, 37, 59);
const int MARKER_ALPHA = 233;

// Colours are compared as bytes, so that no result hangs on the last bit of a float.
ivec4 bytes_of(vec4 color) {
    return ivec4(color * 255.0 + 0.5);
}
