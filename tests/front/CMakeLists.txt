ingot_add_test(front_tests SOURCES front_test.cpp LIBRARIES ingot_glsl_front)
