#version 150

#moj_import <ingot:post_screen.vsh>
