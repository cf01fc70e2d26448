ingot_add_library(ingot_inspect
  chosen_frame.cpp
  inspection.cpp
  inspection_report.cpp
  line_recorder.cpp
  pixel_draw.cpp
  stage_index.cpp
  texels.cpp
  trace.cpp
  trace_report.cpp)
target_link_libraries(ingot_inspect PUBLIC ingot_golden ingot_report
                                    PRIVATE ingot_glsl_front ingot_glsl_jit ingot_oracle)
# It follows one pixel, or compares rows with memcmp.
ingot_optimize(ingot_inspect 1)
