ingot_add_test(oracle_tests
  SOURCES
    interface_test.cpp
    language_test.cpp
    random_shader.cpp
    random_shader_test.cpp
    rasterizer_test.cpp
    shading.cpp
  LIBRARIES ingot_oracle ingot_glsl_jit)
