#version 150

#define NO_UV
#define PASSES_UV2
#moj_import <ingot:core/unlit.vsh>
