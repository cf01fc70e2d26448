#moj_import <ingot:rotscale_config.glsl>

vec2 rotate_and_scale(vec2 point) {
    float angle = radians(InRotation);
    vec2 turned = point * cos(angle) + vec2(-point.y, point.x) * sin(angle);
    return turned * InScale + InOffset;
}
