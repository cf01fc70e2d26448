#version 150

// Copies the scene to the screen, without the markers and with the keys drawn over it.

#moj_import <keydisplay:state.glsl>

uniform sampler2D SceneSampler;
// The panel with every key released and, to its right, held. Under them is a row of glyphs for
// each of the two: the ten digits, then the unit.
uniform sampler2D SheetSampler;

layout(std140) uniform SamplerInfo {
    vec2 OutSize;
};

in vec2 texCoord;
out vec4 fragColor;

// A cell is one texel of the sheet, and grows by a pixel for each time that this fits the window.
const vec2 WINDOW_PER_SCALE = vec2(320.0, 240.0);

// In cells, with y down.
const float MARGIN = 6.0;
const ivec2 PANEL_SIZE = ivec2(72, 94);
const int KEY_PITCH = 24;
const int BUTTONS_TOP = 62;
const int BUTTON_PITCH = 36;
const int KEY_TRAVEL = 2;
// In a released button, for two digits.
const ivec2 RATE_CORNER = ivec2(4, 17);
const int GLYPH_SIZE = 8;
const int RATE_GLYPHS = 4;

int key_at(ivec2 cell) {
    int letter = cell.x < KEY_PITCH ? LEFT : cell.x < 2 * KEY_PITCH ? BACK : RIGHT;
    int button = cell.x < BUTTON_PITCH ? ATTACK : USE;
    int upper = cell.y < KEY_PITCH ? FORWARD : letter;
    int lower = cell.y < BUTTONS_TOP ? JUMP : button;
    return cell.y < 2 * KEY_PITCH ? upper : lower;
}

vec3 paint(vec3 behind, ivec2 sheet_texel) {
    vec4 ink = texelFetch(SheetSampler, sheet_texel, 0);
    return mix(behind, ink.rgb, ink.a);
}

// Two digits and the unit; or one digit, moved left to stay in the middle.
vec3 paint_rate(vec3 behind, ivec2 cell, int held) {
    bool is_left = cell.x < BUTTON_PITCH;
    int left_count = read_state(ivec2(0, FIRST_QUEUE_ROW + ATTACK));
    int right_count = read_state(ivec2(0, FIRST_QUEUE_ROW + USE));
    int tens = is_left ? left_count / 10 : right_count / 10;
    int ones = (is_left ? left_count : right_count) - tens * 10;

    ivec2 at = cell - RATE_CORNER - ivec2(is_left ? 0 : BUTTON_PITCH, BUTTONS_TOP);
    at += ivec2(tens == 0 ? GLYPH_SIZE / 2 : 0, -held * KEY_TRAVEL);
    int first_column = tens == 0 ? GLYPH_SIZE : 0;
    if (at.x < first_column || at.x >= RATE_GLYPHS * GLYPH_SIZE || at.y < 0 || at.y >= GLYPH_SIZE) {
        return behind;
    }
    int glyph_shift = at.x < GLYPH_SIZE ? tens : at.x < 2 * GLYPH_SIZE ? ones - 1 : 8;
    return paint(behind, at + ivec2(glyph_shift * GLYPH_SIZE, PANEL_SIZE.y + held * GLYPH_SIZE));
}

vec3 paint_panel(vec3 behind, ivec2 cell) {
    int held = read_state(KEYS_TEXEL) >> key_at(cell) & 1;
    return paint_rate(paint(behind, cell + ivec2(held * PANEL_SIZE.x, 0)), cell, held);
}

void main() {
    // Pixel centres are half a pixel from every edge below, so rounding decides nothing.
    vec2 pixel = texCoord * OutSize;
    vec2 fits = (OutSize + 0.5) / WINDOW_PER_SCALE;
    float scale = max(floor(min(fits.x, fits.y)), 1.0);
    vec2 cell = vec2(pixel.x, OutSize.y - pixel.y) * (1.0 / scale) - MARGIN;

    vec3 color = texture(SceneSampler, texCoord).rgb;
    if (cell.x < float(PANEL_SIZE.x)) {
        if (pixel.x < float(KEY_COUNT) && pixel.y < 1.0) {
            color = textureLod(SceneSampler, vec2(texCoord.x, 1.5 / OutSize.y), 0.0).rgb;
        }
        if (cell.x > 0.0 && cell.y > 0.0 && cell.y < float(PANEL_SIZE.y)) {
            color = paint_panel(color, ivec2(cell));
        }
    }
    fragColor = vec4(color, 1.0);
}
