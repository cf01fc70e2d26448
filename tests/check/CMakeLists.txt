ingot_add_test(check_test SOURCES check_test.cpp corpus_test.cpp finding_test.cpp speed_test.cpp
                          LIBRARIES ingot::ingot PkgConfig::ingot_pack_libraries)
