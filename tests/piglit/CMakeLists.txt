ingot_add_test(piglit_tests
  SOURCES
    eligible.cpp
    piglit_test.cpp
    runner.cpp
    shader_test.cpp
    textures.cpp
    uniforms.cpp
  LIBRARIES ingot_oracle ingot_glsl_front ingot_glsl_jit)
target_compile_definitions(piglit_tests
  PRIVATE INGOT_PIGLIT_FOLDER="${PROJECT_BINARY_DIR}/piglit")
