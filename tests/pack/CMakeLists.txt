ingot_add_test(pack_tests
  SOURCES chain_test.cpp files_test.cpp pack_stack_test.cpp shader_test.cpp untidy_packs_test.cpp
  LIBRARIES ingot_passes PkgConfig::ingot_pack_libraries)
