#moj_import <minecraft:globals.glsl>
