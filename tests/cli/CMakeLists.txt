ingot_add_test(cli_test SOURCES cli_test.cpp diff_test.cpp limits_test.cpp page_test.cpp profile_test.cpp sanitize_test.cpp suite_test.cpp usage_test.cpp
                         LIBRARIES ingot_golden nlohmann_json::nlohmann_json)
target_compile_definitions(cli_test PRIVATE INGOT_COMMAND="$<TARGET_FILE:ingot>")
add_dependencies(cli_test ingot)

add_test(NAME Examples.MatchTheirGoldens COMMAND ingot test ${PROJECT_SOURCE_DIR}/data/scenarios)
