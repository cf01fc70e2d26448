cmake_minimum_required(VERSION 3.25)
# LLVM's CMake package needs C.
project(Ingot VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Renders game frames on the CPU, to the same bits on every machine")

option(INGOT_JIT "Compile GLSL to machine code, with LLVM" ON)
option(INGOT_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(INGOT_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

include(cmake/BuildType.cmake)
include(cmake/InstructionSet.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Scenarios.cmake)

add_subdirectory(raster)
add_subdirectory(passes)
add_subdirectory(glsl)
add_subdirectory(reference)
include(cmake/Library.cmake)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(cli)
  include(cmake/Install.cmake)
  include(cmake/Package.cmake)
else()
  # A parent project builds the command only if it uses it.
  add_subdirectory(cli EXCLUDE_FROM_ALL)
endif()

if(INGOT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tools/art)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
