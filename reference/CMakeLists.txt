add_subdirectory(oracle)
add_subdirectory(gl)
add_subdirectory(golden)

add_library(ingot_reference INTERFACE)
target_link_libraries(ingot_reference INTERFACE ingot_passes)
