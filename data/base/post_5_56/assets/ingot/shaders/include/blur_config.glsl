uniform vec2 BlurDir;
uniform float Radius;
