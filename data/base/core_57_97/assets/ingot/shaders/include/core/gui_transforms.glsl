// The GUI is drawn before packs are loaded, so its shaders take nothing from a pack's includes.
#moj_import <ingot:core/transforms_block.glsl>
#moj_import <ingot:core/projection_block.glsl>
