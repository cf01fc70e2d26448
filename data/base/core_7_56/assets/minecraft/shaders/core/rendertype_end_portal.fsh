#version 150

#moj_import <ingot:core/end_portal.fsh>
