ingot_add_test(post_test
  SOURCES effect_runner.cpp effects_test.cpp generations_test.cpp
  LIBRARIES ingot::ingot)
