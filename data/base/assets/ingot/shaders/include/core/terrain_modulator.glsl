#moj_import <ingot:core/modulator.glsl>
