ingot_add_test(items_tests
  SOURCES atlas_test.cpp items_test.cpp
  LIBRARIES ingot_passes PkgConfig::ingot_pack_libraries)
