ingot_add_test(sanitize_test
  SOURCES faults_test.cpp frames_test.cpp screen.cpp ../oracle/random_shader.cpp
  LIBRARIES ingot::ingot)
