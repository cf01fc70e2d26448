uniform vec2 InScale;
uniform vec2 InOffset;
uniform float InRotation;  // Degrees, anticlockwise.
