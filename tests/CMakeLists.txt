find_package(GTest REQUIRED)
include(GoogleTest)

# ingot_add_test(NAME SOURCES files... LIBRARIES targets...)
function(ingot_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  ingot_add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} TBB::tbb GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE INGOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # GoogleTest's macros take longer to optimise than to run.
  ingot_optimize(${name} 1)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

foreach(folder math raster front oracle jit piglit pack post core items world keydisplay raycaster
               voxel scenario gpu judge profile check sanitize cli inspect library fuzz matrix)
  # These use the JIT's parts, so they cannot be built without them.
  if(INGOT_JIT OR NOT folder MATCHES "^(jit|fuzz)$")
    add_subdirectory(${folder})
  endif()
endforeach()
