uniform vec4 ColorModulator;
