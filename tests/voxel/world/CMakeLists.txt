ingot_add_test(voxel_world_test
  SOURCES blocks_test.cpp frames_test.cpp meshes_test.cpp
  LIBRARIES ingot::ingot)
