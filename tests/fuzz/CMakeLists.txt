set(sources
  chains.cpp
  glsl_mutator.cpp
  imports.cpp
  json_mutator.cpp
  libfuzzer.cpp
  lowering.cpp
  models.cpp
  mutator.cpp
  scenarios.cpp
  target.cpp)
set(libraries ingot_passes ingot_glsl_ir ingot_glsl_jit ingot_oracle nlohmann_json::nlohmann_json)

ingot_add_test(fuzz_test SOURCES ${sources} fuzz_test.cpp LIBRARIES ${libraries})
ingot_optimize(fuzz_test 0)

# Only in the build of scripts/fuzz.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  ingot_add_executable(ingot_fuzzer ${sources})
  target_link_libraries(ingot_fuzzer PRIVATE ${libraries} TBB::tbb)
  target_compile_definitions(ingot_fuzzer PRIVATE INGOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_options(ingot_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
