ingot_add_test(inspect_test SOURCES guide_test.cpp inspect_test.cpp trace_test.cpp view_test.cpp
                             LIBRARIES ingot::ingot)
target_compile_definitions(inspect_test PRIVATE INGOT_COMMAND="$<TARGET_FILE:ingot>")
add_dependencies(inspect_test ingot)
