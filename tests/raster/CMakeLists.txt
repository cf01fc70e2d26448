ingot_add_test(raster_test
  SOURCES pipeline_test.cpp random_draws_test.cpp
          sampler_test.cpp test_stages.cpp
  LIBRARIES ingot_oracle)
