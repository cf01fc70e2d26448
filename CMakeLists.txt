cmake_minimum_required(VERSION 3.25)
project(Ingot VERSION 0.1.0 LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  # Only the rasterizer gains from -O3, and asks for it.
  string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()
option(INGOT_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(INGOT_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/InstructionSet.cmake)
include(cmake/Scenarios.cmake)
include(cmake/Targets.cmake)

add_subdirectory(raster)
add_subdirectory(passes)
add_subdirectory(glsl)
add_subdirectory(reference)

add_library(ingot_library INTERFACE)
target_link_libraries(ingot_library INTERFACE ingot_reference ingot_profile)
add_library(ingot::ingot ALIAS ingot_library)

add_subdirectory(cli)

if(INGOT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tools/art)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
