#version 330
#extension GL_ARB_separate_shader_objects : require
// The pickaxe, the fade, health, keys, a map, messages and the end screens. Here y runs down.
#include <raycaster:grid.glsl>
#include <raycaster:shading.glsl>

uniform sampler2D CanvasSampler;

layout(location = 0) out vec4 fragColor;

// In the atlas: the left, top, width and height of the first of a series.
const ivec4 PICKAXES = ivec4(0, 224, 128, 112);
const ivec4 ICONS = ivec4(0, 336, 16, 16);
const ivec4 LINES = ivec4(0, 352, 256, 12);
const ivec4 TITLES = ivec4(256, 352, 256, 32);

const int FULL_HEART = 0;
const int EMPTY_HEART = 1;
const int KEY_ICON = 2;
const int CROSSHAIR = 3;
// Lines that follow the messages. After these comes one for each phase from WON on.
const int CONTROLS = 7;
const int UNLOCK_PROMPT = 8;
const int BREAK_PROMPT = 9;

const vec3 PLAIN = vec3(1.0);
const int MAP_RADIUS = 30;

ivec2 pixel;
vec3 color;

bool is_within(ivec2 point, ivec2 size) {
    return point.x >= 0 && point.y >= 0 && point.x < size.x && point.y < size.y;
}

void paint(ivec2 texel, vec3 tint, vec3 light) {
    vec4 found = atlas(texel);
    if (!is_clear(found)) color = lit(found, tint, light);
}

void draw_icon(int icon, ivec2 point, vec3 tint) {
    paint(ICONS.xy + ivec2(icon * ICONS.z, 0) + (point & 15), tint, PLAIN);
}

// Entry `number` of LINES or TITLES.
void draw_text(ivec4 series, int number, int top, vec3 tint) {
    ivec2 point = pixel - ivec2((canvas_size().x - series.z) / 2, top);
    if (!is_within(point, series.zw)) return;
    paint(series.xy + ivec2(0, number * series.w) + point, tint, PLAIN);
}

void draw_pickaxe() {
    float stride = variable(STRIDE) * 6.2831853;
    ivec2 sway = ivec2(vec2(sin(stride) * 6.0, abs(cos(stride)) * 5.0));
    ivec2 point = pixel - (ivec2(canvas_size().x / 2 + 8, canvas_size().y - PICKAXES.w) + sway);
    if (!is_within(point, PICKAXES.zw)) return;
    int frame = min(int(ceil(variable(SWING) * 10.0)), 3);
    vec3 light = light_at(player_position(), 1.0) * 0.85;
    paint(PICKAXES.xy + ivec2(frame * PICKAXES.z, 0) + point, PLAIN, light);
}

void draw_health() {
    ivec2 point = pixel - ivec2(6, canvas_size().y - 22);
    if (!is_within(point, ivec2(16 * FULL_HEALTH, 16))) return;
    draw_icon(point.x >> 4 < whole_variable(HEALTH) ? FULL_HEART : EMPTY_HEART, point, PLAIN);
}

// Eight to a row, through the list of held slots, so that no pixel scans the inventory.
void draw_keys() {
    ivec2 point = pixel - 6;
    int entry = (point.y >> 4) * 8 + (point.x >> 4);
    if (!is_within(point, ivec2(128, 64)) || entry >= whole_variable(KEYS_HELD)) return;
    draw_icon(KEY_ICON, point, load_color(int(load(entry, HELD_SLOTS)), INVENTORY).rgb);
}

// Round, with the way ahead at the top.
void draw_map() {
    vec2 offset = vec2(pixel - ivec2(canvas_size().x - MAP_RADIUS - 7, MAP_RADIUS + 6));
    float squared = dot(offset, offset);
    if (squared > 930.0) return;
    vec2 forward = direction_of(variable(HEADING));
    vec2 away = (right_of(forward) * offset.x - forward * offset.y) * 0.3;
    vec4 cell = cell_at(cell_of(player_position() + away));
    int kind = bytes_of(cell).a;
    vec3 ink = kind < WALL ? vec3(0.3, 0.3, 0.36) + cell.rgb * 0.3 : vec3(0.05, 0.05, 0.08);
    if (kind == DOOR || kind == EXIT) ink = cell.rgb;
    if (kind == CRACKED_WALL) ink = vec3(0.55, 0.4, 0.2);
    color = mix(color, ink, 0.85);
    if (squared > 812.0) color = squared > 870.0 ? vec3(0.08, 0.06, 0.05) : vec3(0.72, 0.56, 0.28);
    if (offset.y <= 2.0 && abs(offset.x) * 2.0 <= offset.y + 3.0) color = PLAIN;
}

void draw_guidance() {
    ivec2 middle = canvas_size() / 2;
    ivec2 point = pixel - (middle - 8);
    if (is_within(point, ICONS.zw)) draw_icon(CROSSHAIR, point, PLAIN);

    int aim = load_bytes(AIM_CELL, VARIABLES).a;
    int message = variable(MESSAGE_TIME) > 0.0 ? whole_variable(MESSAGE) : NOTHING;
    int prompt = message == WELCOME ? CONTROLS : NOTHING;
    if (aim == DOOR) prompt = UNLOCK_PROMPT;
    if (aim == CRACKED_WALL) prompt = BREAK_PROMPT;
    int top = canvas_size().y / 5;
    draw_text(LINES, message, top, load_color(MESSAGE_COLOR, VARIABLES).rgb);
    draw_text(LINES, prompt, top + LINES.w, vec3(0.9, 0.75, 0.4));
}

void draw_ending(int phase) {
    float progress = min(variable(PHASE_TIME) * 2.0, 1.0);
    vec3 veil = phase == WON ? vec3(0.1, 0.3, 0.36) : vec3(0.25, 0.0, 0.02);
    color = phase >= NO_START ? vec3(0.1, 0.1, 0.16) : mix(color, veil, progress * 0.7);
    int middle = canvas_size().y / 2;
    draw_text(TITLES, min(phase, NO_START) - WON, middle - TITLES.w, PLAIN);
    draw_text(LINES, BREAK_PROMPT + phase, middle + 6, PLAIN);
}

void main() {
    pixel = ivec2(int(gl_FragCoord.x), canvas_size().y - 1 - int(gl_FragCoord.y));
    color = texelFetch(CanvasSampler, ivec2(gl_FragCoord.xy), 0).rgb;
    int phase = whole_variable(PHASE);
    if (phase == PLAYING) draw_pickaxe();

    // The edges are a little dark, and red after a scratch.
    vec2 outward = (gl_FragCoord.xy - canvas_center()) * (1.0 / canvas_center());
    float edge = dot(outward, outward);
    color *= (1.0 - edge * 0.16) * smoothstep(0.0, 1.0, variable(FADE));
    color = mix(color, vec3(0.8, 0.02, 0.02), variable(HURT) * (0.25 + edge * 0.7));

    if (phase == PLAYING) {
        draw_health();
        draw_keys();
        draw_map();
        draw_guidance();
    } else {
        draw_ending(phase);
    }
    fragColor = vec4(color, 1.0);
}
