ingot_add_test(voxel_test
  SOURCES
    backends_test.cpp
    float_goldens_test.cpp
    post_test.cpp
    stages_test.cpp
    terrain_test.cpp
  LIBRARIES ingot::ingot PkgConfig::ingot_openexr)
# They only describe frames and check small images.
target_compile_options(voxel_test PRIVATE -O0)

add_subdirectory(world)
