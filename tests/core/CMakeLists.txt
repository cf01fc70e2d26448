ingot_add_test(core_test
  SOURCES core_fixture.cpp dialect_test.cpp frame_test.cpp generations_test.cpp stages_test.cpp
          transform_test.cpp
  LIBRARIES ingot::ingot)
# They only describe frames, and optimising them would double their time to compile.
target_compile_options(core_test PRIVATE -O0)
