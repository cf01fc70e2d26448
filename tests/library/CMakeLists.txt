ingot_add_test(library_test SOURCES example_test.cpp LIBRARIES ingot::ingot)
