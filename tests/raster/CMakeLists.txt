ingot_add_test(raster_test
  SOURCES loop_timer_test.cpp pipeline_test.cpp random_draws_test.cpp
          sampler_test.cpp test_stages.cpp
  LIBRARIES ingot_oracle)
