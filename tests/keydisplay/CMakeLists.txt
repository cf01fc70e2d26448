ingot_add_test(keydisplay_tests SOURCES keydisplay_test.cpp LIBRARIES ingot::ingot)
