add_subdirectory(front)
add_subdirectory(jit)

add_library(ingot_glsl INTERFACE)
target_link_libraries(ingot_glsl INTERFACE ingot_raster)
