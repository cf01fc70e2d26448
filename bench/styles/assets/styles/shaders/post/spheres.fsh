#version 330

#moj_import <styles:common.glsl>

// Rays bounced among an array of structures.
struct Ball {
    vec3 centre;
    float radius;
    vec3 tint;
};

void main() {
    Ball balls[5];
    for (int i = 0; i < 5; i++) {
        float turn = 1.3 * float(i) + OutSize.x / OutSize.y;
        balls[i] = Ball(vec3(2.0 * cos(turn), sin(2.0 * turn), 6.0 + 2.0 * sin(turn)), 0.9, 0.6 + 0.4 * cos(turn + vec3(0, 2, 4)));
    }
    vec3 from = vec3(0.0);
    vec3 ray = normalize(vec3((texCoord - 0.5) * vec2(1.1, 0.62), 1.0));
    vec3 carried = vec3(1.0);
    for (int bounce = 0; bounce < 4; bounce++) {
        int hit = -1;
        float nearest = 1e9;
        for (int i = 0; i < 5; i++) {
            vec3 to = balls[i].centre - from;
            float along = dot(to, ray);
            float depth = balls[i].radius * balls[i].radius - dot(to, to) + along * along;
            if (depth > 0.0 && along > 0.0 && along - sqrt(depth) < nearest) {
                nearest = along - sqrt(depth);
                hit = i;
            }
        }
        if (hit < 0) break;
        from += ray * nearest;
        ray = reflect(ray, normalize(from - balls[hit].centre));
        carried *= balls[hit].tint;
    }
    fragColor = vec4(carried * texture(InSampler, 0.5 + 0.5 * ray.xy).rgb, 1.0);
}
