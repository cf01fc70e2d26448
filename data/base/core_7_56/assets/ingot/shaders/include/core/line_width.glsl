uniform float LineWidth;
