ingot_add_test(front_tests
  SOURCES folding_test.cpp front_test.cpp review_test.cpp
  LIBRARIES ingot_glsl_front)
