add_subdirectory(oracle)
add_subdirectory(gpu)
add_subdirectory(gl)
add_subdirectory(vulkan)
add_subdirectory(judge)
add_subdirectory(golden)
add_subdirectory(export)
add_subdirectory(report)
add_subdirectory(check)

ingot_add_library(ingot_reference backends.cpp)
target_link_libraries(ingot_reference PUBLIC ingot_passes ingot_golden ingot_judge ingot_glsl_jit ingot_oracle
                                             ingot_gl ingot_vulkan ingot_export ingot_report ingot_check)
