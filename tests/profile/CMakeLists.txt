ingot_add_test(ingot_profile_test
  SOURCES ../gpu/frames.cpp counters_test.cpp native/stripes.cpp report_test.cpp
  LIBRARIES ingot::ingot)
# They only describe frames, and optimising them would double their time to compile.
target_compile_options(ingot_profile_test PRIVATE -O0)
