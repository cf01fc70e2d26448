ingot_add_test(cli_test
  SOURCES cli_test.cpp diff_test.cpp interrupted_test.cpp limits_test.cpp odd_files_test.cpp
          page_test.cpp profile_test.cpp sanitize_test.cpp suite_test.cpp usage_test.cpp
  LIBRARIES ingot_golden nlohmann_json::nlohmann_json)
target_compile_definitions(cli_test PRIVATE INGOT_COMMAND="$<TARGET_FILE:ingot>"
                                            INGOT_FAULTS_LIBRARY="$<TARGET_FILE:ingot_faults>")
add_dependencies(cli_test ingot ingot_faults)

add_library(ingot_faults MODULE faults/faults.cpp)
ingot_target_defaults(ingot_faults)
target_link_libraries(ingot_faults PRIVATE ${CMAKE_DL_LIBS})
# It is preloaded, so it runs before a sanitizer is ready.
target_compile_options(ingot_faults PRIVATE -fno-sanitize=all)
target_link_options(ingot_faults PRIVATE -fno-sanitize=all)

add_test(NAME Examples.MatchTheirGoldens COMMAND ingot test ${PROJECT_SOURCE_DIR}/data/scenarios)
