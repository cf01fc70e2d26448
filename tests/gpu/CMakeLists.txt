ingot_add_test(ingot_gpu_test
  SOURCES
    agreement.cpp
    backend_test.cpp
    built_ins_test.cpp
    drivers_test.cpp
    frames.cpp
    pipeline_test.cpp
    sampling_test.cpp
    shaders_test.cpp
    workloads_test.cpp
    ../oracle/random_shader.cpp
  LIBRARIES ingot::ingot ingot_workloads)
# They only describe frames, and optimising them would double their time to compile.
target_compile_options(ingot_gpu_test PRIVATE -O0)
