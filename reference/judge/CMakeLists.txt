ingot_add_library(ingot_judge
  envelope.cpp
  focus.cpp
  judge_backend.cpp
  judge_capture.cpp
  judgement.cpp
  replay.cpp
  sampling_plan.cpp
  sequence.cpp
  sieve.cpp
  texel_values.cpp
  varied_draw.cpp)
target_link_libraries(ingot_judge PUBLIC ingot_passes PRIVATE ingot_glsl_jit)
# For their plain loops over texels, which g++ 12 vectorises only at this level.
ingot_optimize(ingot_judge 3)
