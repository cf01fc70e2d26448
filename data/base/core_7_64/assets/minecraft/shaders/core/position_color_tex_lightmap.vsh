#version 150

#define PASSES_UV2
#moj_import <ingot:core/unlit.vsh>
