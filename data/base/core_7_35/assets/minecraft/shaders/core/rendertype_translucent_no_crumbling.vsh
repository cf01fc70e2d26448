#version 150

#define HAS_NORMAL
#define PASSES_UV2
#moj_import <ingot:core/unlit.vsh>
