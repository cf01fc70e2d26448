ingot_add_test(voxel_world_test
  SOURCES blocks_test.cpp meshes_test.cpp
  LIBRARIES ingot_passes)
