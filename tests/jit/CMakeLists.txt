ingot_add_test(jit_test
  SOURCES bounds_test.cpp jit_test.cpp primitives_test.cpp screen_pass_test.cpp
  LIBRARIES ingot_glsl_jit ingot_glsl_ir ingot_oracle)
