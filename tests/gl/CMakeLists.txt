ingot_add_test(ingot_gl_test
  SOURCES
    agreement.cpp
    built_ins_test.cpp
    frames.cpp
    gl_backend_test.cpp
    pipeline_test.cpp
    sampling_test.cpp
    workloads_test.cpp
  LIBRARIES ingot::ingot ingot_workloads)
# They only describe frames, and optimising them would double their time to compile.
target_compile_options(ingot_gl_test PRIVATE -O0)
