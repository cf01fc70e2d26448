ingot_add_test(ingot_judge_test
  SOURCES
    ../gpu/frames.cpp
    drivers_test.cpp
    faults.cpp
    faults_test.cpp
    native/ripple.cpp
    native_test.cpp
    pond.cpp
    verdicts_test.cpp
  LIBRARIES ingot::ingot ingot_workloads)
# They only describe frames, and optimising them would double their time to compile.
target_compile_options(ingot_judge_test PRIVATE -O0)
