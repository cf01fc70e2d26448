ingot_add_test(world_test SOURCES content_test.cpp terrain_test.cpp LIBRARIES ingot_passes)
add_dependencies(world_test ingot_paint)
target_compile_definitions(world_test PRIVATE INGOT_PAINTER="$<TARGET_FILE:ingot_paint>")
