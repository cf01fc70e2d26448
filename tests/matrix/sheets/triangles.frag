// The same colour to a target of each precision.
in vec4 tint;
noperspective in float stripe;
flat in float shade;
layout(location = 0) out vec4 colors[3];

void main() {
  vec4 color = tint + vec4(stripe, shade, gl_FragCoord.w, gl_FrontFacing) * 0.1;
  colors[0] = colors[1] = colors[2] = color;
}
