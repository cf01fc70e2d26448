uniform vec2 OutSize;
uniform vec2 InSize;
