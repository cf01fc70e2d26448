#version 150

// From colour to a composite signal.

#moj_import <ingot:neighbours.glsl>
#moj_import <ingot:composite_video.glsl>

void main() {
    const mat3 to_yiq = mat3(0.299, 0.587, 0.114, 0.595716, -0.274453, -0.321263,
                             0.211456, -0.522591, 0.31135);
    for (int i = 0; i < 4; ++i) {
        vec2 offset = vec2(0.25 * float(i), 0.0);
        float phase = carrier_phase(texCoord + offset * oneTexel);
        float signal = dot(near(offset).rgb * to_yiq, vec3(1.0, cos(phase), sin(phase)));
        fragColor[i] = (signal - signal_low) / signal_range;
    }
}
