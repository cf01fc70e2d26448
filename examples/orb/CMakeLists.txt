# A project outside Ingot, with native stages of its own and a golden test. Copy it to start yours.
cmake_minimum_required(VERSION 3.25)
project(Orb LANGUAGES CXX)

set(INGOT_GIT_URL "" CACHE STRING "Build Ingot from this repository, in place of the installed one")
if(INGOT_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Ingot GIT_REPOSITORY "${INGOT_GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Ingot)
else()
  find_package(Ingot 0.1 REQUIRED)
endif()

add_executable(orb_test orb.cpp orb_test.cpp)
target_link_libraries(orb_test PRIVATE ingot::ingot)

enable_testing()
add_test(NAME orb COMMAND orb_test ${PROJECT_SOURCE_DIR}/goldens)
if(INGOT_JIT)
  add_test(NAME orb_in_a_glsl_sky COMMAND orb_test ${PROJECT_SOURCE_DIR}/goldens glsl)
endif()
ingot_add_scenario_tests(scenarios)
